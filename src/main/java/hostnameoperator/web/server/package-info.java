/** What Open Liberty itself loads, outside the application. */
@NullMarked
package hostnameoperator.web.server;

import org.jspecify.annotations.NullMarked;
