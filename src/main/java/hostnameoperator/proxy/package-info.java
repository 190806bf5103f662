/** The registry of proxies, and the step that lets each enforce a hostname's settings. */
@NullMarked
package hostnameoperator.proxy;

import org.jspecify.annotations.NullMarked;
