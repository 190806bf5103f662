/** Takes the inputs of a hostname, and runs the step of each feature on them. */
@NullMarked
package hostnameoperator.plan;

import org.jspecify.annotations.NullMarked;
