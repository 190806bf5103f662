/** Finds the API server and proves who we are: kubeconfigs, tokens, certificates and proxies. */
@NullMarked
package hostnameoperator.kube.auth;

import org.jspecify.annotations.NullMarked;
