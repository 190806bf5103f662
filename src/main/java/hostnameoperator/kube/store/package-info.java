/** Keeps the objects of each watched kind in memory. It knows no feature. */
@NullMarked
package hostnameoperator.kube.store;

import org.jspecify.annotations.NullMarked;
