/** The typed settings, each declared once. */
@NullMarked
package hostnameoperator.config;

import org.jspecify.annotations.NullMarked;
