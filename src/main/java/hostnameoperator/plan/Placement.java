package hostnameoperator.plan;

import hostnameoperator.model.Ref;
import hostnameoperator.model.Verdict;
import hostnameoperator.route.NginxOption;
import hostnameoperator.route.Route;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One route that a resolved hostname should have: the writes that it needs, and how it stands.
 *
 * @param route the route, if it exists and is ours
 * @param pinned whether it stays on its class or Gateway because the one that it should move to is missing
 */
record Placement(
        Ref ref,
        @Nullable Route route,
        List<Action> actions,
        Verdict routed,
        Verdict admitted,
        Verdict options,
        Set<NginxOption> unenforced,
        boolean pinned) {

    /** Whether it is what the policy asks for, and a proxy has taken it up. */
    boolean serving() {
        return routed.holds() && admitted.holds() && !pinned;
    }
}
