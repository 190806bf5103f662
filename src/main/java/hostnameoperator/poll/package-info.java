/** Fetches what plans need: again and again for the operator, and once for a command. */
@NullMarked
package hostnameoperator.poll;

import org.jspecify.annotations.NullMarked;
