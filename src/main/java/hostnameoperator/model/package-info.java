/** Records and their validation. */
@NullMarked
package hostnameoperator.model;

import org.jspecify.annotations.NullMarked;
