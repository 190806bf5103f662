/** HostnamePolicies: which apply to a hostname, and the blocks and allow-lists that follow. */
@NullMarked
package hostnameoperator.policy;

import org.jspecify.annotations.NullMarked;
