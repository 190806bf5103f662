/** What is stored about a hostname in its HostnameRecord. */
@NullMarked
package hostnameoperator.plan.record;

import org.jspecify.annotations.NullMarked;
