/** The hostnames that are the provider's own. */
@NullMarked
package hostnameoperator.reservation;

import org.jspecify.annotations.NullMarked;
