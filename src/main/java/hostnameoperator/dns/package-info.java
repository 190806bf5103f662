/** Looking hostnames up. Nothing here connects to what it finds. */
@NullMarked
package hostnameoperator.dns;

import org.jspecify.annotations.NullMarked;
