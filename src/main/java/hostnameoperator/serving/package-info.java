/** Whether a site answers: the chain from the proxy to the pods, and the probe. */
@NullMarked
package hostnameoperator.serving;

import org.jspecify.annotations.NullMarked;
