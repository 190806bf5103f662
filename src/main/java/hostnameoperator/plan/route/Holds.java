package hostnameoperator.plan.route;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.plan.Action;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.Snapshot;
import hostnameoperator.plan.WriteGate;
import java.util.List;
import java.util.Optional;

/** Applies the deletion guard's decisions to one hostname's routes, and keeps their labels up to date. */
final class Holds {
    private final Snapshot snapshot;
    private final WriteGate gate;
    private final PlanDraft draft;

    Holds(Snapshot snapshot, WriteGate gate, PlanDraft draft) {
        this.snapshot = snapshot;
        this.gate = gate;
        this.draft = draft;
    }

    /** What a route's removal waits for, unless the guard has cleared it or was not asked. */
    Optional<PendingDeletion> of(Route route) {
        return removalOf(route)
                .filter(removal -> !draft.askGuard(route, snapshot, removal.type(), removal.why()))
                .map(removal -> cause(route)
                        .map(cause -> new PendingDeletion(
                                route.meta(),
                                removal.why(),
                                "It is held until staff release it, because " + cause.phrase() + ".",
                                null,
                                true))
                        .orElse(new PendingDeletion(
                                route.meta(), removal.why(), "It stays until a mass deletion is ruled out.", null)));
    }

    Optional<Removal> removalOf(Route route) {
        return draft.removals().stream()
                .filter(removal -> removal.route().equals(route.ref()))
                .findFirst();
    }

    /** Adds the label to a route that is held, and removes it from one that is wanted again. */
    void label(Route route) {
        Optional<Removal> removal = removalOf(route);
        Optional<DeletionHolds.Cause> cause = removal.flatMap(unused -> cause(route));
        if (cause.isPresent() && HoldLabel.cause(route, snapshot).isEmpty()) {
            // A policy overrides a suspension, so its hold must be there to release.
            boolean byPolicy =
                    removal.get().type() == Removal.Type.POLICY || removal.get().type() == Removal.Type.CLOSURE;
            relabel(
                    route,
                    HoldLabel.add(cause.get(), snapshot),
                    byPolicy ? gate.request(route.ref()) : gate.routeDelete(route.ref()));
        } else if (removal.isEmpty() && HoldLabel.isOn(route) && isWanted(route)) {
            relabel(route, HoldLabel::remove, gate.routeDelete(route.ref()));
        }
    }

    private boolean isWanted(Route route) {
        return draft.refusal().isEmpty()
                && route.lease().equals(snapshot.declaration().map(ProviderHost.Declaration::lease));
    }

    private Optional<DeletionHolds.Cause> cause(Route route) {
        return HoldLabel.cause(route, snapshot)
                .or(() -> Optional.ofNullable(snapshot.deletionHolds().held().get(route.ref()))
                        .filter(unused -> HoldLabel.basis(snapshot)
                                .equals(snapshot.deletionHolds().bases().get(route.ref()))));
    }

    /** The label stands in for a delete, so a pause does not stop it. It waits for other writes to the route. */
    private void relabel(Route route, RouteEdit edit, Optional<WriteGate.Hold> hold) {
        if (hold.isEmpty()
                && draft.routePlans().stream().allMatch(plan -> plan.actions().isEmpty())
                && draft.actions().stream().noneMatch(action -> action.target().equals(route.ref()))) {
            route.edited(List.of(edit)).ifPresent(json -> draft.addAction(new Action.Update(route.document(), json)));
        }
    }
}
