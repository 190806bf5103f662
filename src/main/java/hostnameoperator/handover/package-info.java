/** Hands routes to the Go operator, or to another Gateway implementation. */
@NullMarked
package hostnameoperator.handover;

import org.jspecify.annotations.NullMarked;
