/** The DNS check and the ownership check, with their look-ups. */
@NullMarked
package hostnameoperator.dns;

import org.jspecify.annotations.NullMarked;
