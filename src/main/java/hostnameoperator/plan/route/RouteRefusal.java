package hostnameoperator.plan.route;

import hostnameoperator.api.ConditionResult;

/**
 * A decision that a declared hostname may have no route.
 *
 * @param routed the {@code Routed} condition
 * @param certain whether the routes that exist are to be deleted
 */
public record RouteRefusal(ConditionResult routed, boolean certain) {}
