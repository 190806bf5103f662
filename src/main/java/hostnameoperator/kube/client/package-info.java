/** Sends requests to the API server. */
@NullMarked
package hostnameoperator.kube.client;

import org.jspecify.annotations.NullMarked;
