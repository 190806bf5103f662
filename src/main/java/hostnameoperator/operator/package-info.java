/** HostnameOperators: which applies to a hostname, and the configuration that follows. */
@NullMarked
package hostnameoperator.operator;

import org.jspecify.annotations.NullMarked;
