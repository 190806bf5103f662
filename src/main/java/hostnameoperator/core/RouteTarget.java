package hostnameoperator.core;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Ref;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One route that a resolved hostname should have, or still has.
 *
 * @param current the route, if it exists and is ours
 * @param parent the class or Gateway that it will attach to. It is null for a route that has none and keeps it so.
 * @param conflict the {@code Routed} condition, if another object has the route's name
 * @param pinned whether it stays on its class or Gateway, because the one that it should move to is missing
 * @param outgoing whether it is of the former mode, and only waits for its replacement
 * @param inherited the annotations that staff added to the route which this one replaces. It is null unless the route
 *     is yet to be created, after a move between two leases of one owner.
 */
public record RouteTarget(
        Ref ref,
        @Nullable Route current,
        @Nullable ParentRef parent,
        @Nullable ConditionResult conflict,
        boolean pinned,
        boolean outgoing,
        @Nullable Map<String, String> inherited) {

    public Map<String, String> inheritedAnnotations() {
        return inherited == null ? Map.of() : inherited;
    }
}
