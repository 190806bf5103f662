/** What a plan means for bindings, conditions, history and Events. */
@NullMarked
package hostnameoperator.status;

import org.jspecify.annotations.NullMarked;
