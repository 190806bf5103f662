/** What a proxy's package implements, and what it is given. */
@NullMarked
package hostnameoperator.proxy.spi;

import org.jspecify.annotations.NullMarked;
