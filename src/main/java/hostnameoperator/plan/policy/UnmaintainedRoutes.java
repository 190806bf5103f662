package hostnameoperator.plan.policy;

import hostnameoperator.plan.Action;
import hostnameoperator.plan.Ownership;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.WriteGate;
import hostnameoperator.plan.route.Removal;
import hostnameoperator.plan.route.Route;
import hostnameoperator.resource.Kind;

/** Keeps the allow-list on the routes that no planner writes: a former lease's, or an unresolved hostname's. */
public record UnmaintainedRoutes(Ownership ownership, WriteGate gate, PlanDraft draft) {
    public void close() {
        ownership.snapshot().routes().stream()
                .filter(route ->
                        draft.routePlans().stream().noneMatch(plan -> plan.ref().equals(route.ref())))
                .filter(route -> draft.takenDown(route.ref()).isEmpty())
                .forEach(this::close);
    }

    /**
     * A restore may bring a route before anything shows that it is ours. Closing it loses nothing, as a delete would.
     */
    private void close(Route route) {
        if (route.ref().kind() == Kind.HTTP_ROUTE
                && Ownership.wellFormed(route)
                && AllowList.hasLapsed(route, ownership)
                && gate.request(route.ref()).isEmpty()) {
            route.edited(AllowList.close())
                    .ifPresent(json -> draft.addAction(new Action.Update(route.document(), json)));
        } else if (ownership.mayDelete(route)
                && AllowList.isViolatedBy(route, ownership)
                && AllowListPlanner.mayRemove(route, ownership, draft, Removal.Type.POLICY)) {
            draft.takeDown(route.ref(), AllowListPlanner.NOT_IN_FORCE);
        }
    }
}
