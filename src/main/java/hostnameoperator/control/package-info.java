/** The queue, the workers and their life cycle. */
@NullMarked
package hostnameoperator.control;

import org.jspecify.annotations.NullMarked;
