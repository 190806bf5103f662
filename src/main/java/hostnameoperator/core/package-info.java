/** What every step of a plan takes and returns. It knows no feature. */
@NullMarked
package hostnameoperator.core;

import org.jspecify.annotations.NullMarked;
