/** What the check command finds out about a cluster. */
@NullMarked
package hostnameoperator.check;

import org.jspecify.annotations.NullMarked;
