/** NGINX Gateway Fabric. */
@NullMarked
package hostnameoperator.proxy.nginx;

import org.jspecify.annotations.NullMarked;
