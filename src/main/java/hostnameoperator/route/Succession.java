package hostnameoperator.route;

import hostnameoperator.cluster.RouteEdit;
import java.util.Optional;

/**
 * The routes that replace a former lease's or a former mode's, and what the old ones wait for.
 *
 * @param blocked whether a change of mode waits for staff
 * @param oldRouteNeededUntil keeps the route of the former mode. It completes the sentence "It stays until ...".
 * @param drain the edit to the former lease's HTTPRoute before that is deleted
 */
public record Succession(
        RoutePlans routes, boolean blocked, Optional<String> oldRouteNeededUntil, Optional<RouteEdit> drain) {}
