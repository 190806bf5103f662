/** What the plan command prints. */
@NullMarked
package hostnameoperator.preview;

import org.jspecify.annotations.NullMarked;
