/** The command line. */
@NullMarked
package hostnameoperator.cli;

import org.jspecify.annotations.NullMarked;
