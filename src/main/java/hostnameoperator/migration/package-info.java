/** Holds a change of mode back while it would lose something. */
@NullMarked
package hostnameoperator.migration;

import org.jspecify.annotations.NullMarked;
