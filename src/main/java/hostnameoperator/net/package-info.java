/** Hostnames and IP addresses as values. Nothing here uses the network. */
@NullMarked
package hostnameoperator.net;

import org.jspecify.annotations.NullMarked;
