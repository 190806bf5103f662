/** Writes and deletes Ingresses and HTTPRoutes, as the verdicts and the deletion guard allow. */
@NullMarked
package hostnameoperator.route;

import org.jspecify.annotations.NullMarked;
