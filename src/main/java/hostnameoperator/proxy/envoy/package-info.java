/** Envoy Gateway. */
@NullMarked
package hostnameoperator.proxy.envoy;

import org.jspecify.annotations.NullMarked;
