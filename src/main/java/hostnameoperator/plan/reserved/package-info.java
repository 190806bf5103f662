/** Hostnames that are the provider's own, and that no tenant may take. */
@NullMarked
package hostnameoperator.plan.reserved;

import org.jspecify.annotations.NullMarked;
