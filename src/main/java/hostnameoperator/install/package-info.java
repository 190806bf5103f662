/** Our own installation: how it replaces the Go operator, hands back to it, and upgrades its CRDs. */
@NullMarked
package hostnameoperator.install;

import org.jspecify.annotations.NullMarked;
