package hostnameoperator.policy;

import hostnameoperator.cluster.Route;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.Removal;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Ruling;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import hostnameoperator.core.WriteGate;
import hostnameoperator.resource.Kind;
import java.util.List;

/** Keeps the allow-list on the routes that no step writes: a former lease's, or an unresolved hostname's. */
public record UnmaintainedRoutes(Ownership ownership, PlanContext context, WriteGate gate) {
    public Ruling judge(List<RouteTarget> maintained, Verdicts earlier) {
        var effects = new Effects.Builder(context);
        Verdicts verdicts = Verdicts.NONE;
        for (Route route : ownership.snapshot().routes()) {
            if (maintained.stream().noneMatch(target -> target.ref().equals(route.ref()))
                    && !(earlier.strictest(route.ref()) instanceof Verdict.TakeDown)) {
                verdicts = verdicts.and(route.ref(), judge(route, effects));
            }
        }
        return new Ruling(verdicts, effects.build());
    }

    /**
     * A restore may bring a route before anything shows that it is ours. Closing it loses nothing, as a delete would.
     */
    private Verdict judge(Route route, Effects.Builder effects) {
        if (route.ref().kind() == Kind.HTTP_ROUTE
                && Ownership.wellFormed(route)
                && AllowList.hasLapsed(route, ownership)
                && gate.request(route.ref()).isEmpty()) {
            return AllowList.close();
        }
        return ownership.mayDelete(route)
                        && AllowList.isViolatedBy(route, ownership)
                        && AllowListPlanner.mayRemove(route, ownership, effects, Removal.Type.POLICY)
                ? new Verdict.TakeDown(AllowListPlanner.NOT_IN_FORCE)
                : Verdict.SERVE;
    }
}
