/** Any other Gateway. */
@NullMarked
package hostnameoperator.proxy.standard;

import org.jspecify.annotations.NullMarked;
