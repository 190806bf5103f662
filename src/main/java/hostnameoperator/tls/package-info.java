/** Certificates and ListenerSets, and the queue of orders. */
@NullMarked
package hostnameoperator.tls;

import org.jspecify.annotations.NullMarked;
