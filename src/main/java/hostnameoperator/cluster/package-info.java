/** The Kubernetes objects that several features read, and the view that gives them. */
@NullMarked
package hostnameoperator.cluster;

import org.jspecify.annotations.NullMarked;
