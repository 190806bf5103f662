/** The status page, the API, health checks and metrics. Nothing here changes the cluster. */
@NullMarked
package hostnameoperator.web;

import org.jspecify.annotations.NullMarked;
