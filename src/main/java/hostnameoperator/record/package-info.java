/** What must outlast the ProviderHost and the binding of a hostname. */
@NullMarked
package hostnameoperator.record;

import org.jspecify.annotations.NullMarked;
