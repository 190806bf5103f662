/** Options and policies as annotations of ingress-nginx. */
@NullMarked
package hostnameoperator.proxy.ingressnginx;

import org.jspecify.annotations.NullMarked;
