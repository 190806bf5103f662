/** From a snapshot to actions and conditions, with no I/O, clock or threads. */
@NullMarked
package hostnameoperator.plan;

import org.jspecify.annotations.NullMarked;
