package hostnameoperator.route;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.Action;
import hostnameoperator.core.HoldLabel;
import hostnameoperator.core.Removal;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.WriteGate;
import java.util.List;
import java.util.Optional;

/** Applies the deletion guard's decision to one route. {@code removal} is what the guard has been asked about it. */
record GuardedRoute(Snapshot snapshot, Route route, Optional<Removal> removal) {
    /** What the removal waits for, unless the guard has cleared it or was not asked. */
    Optional<PendingDeletion> pending() {
        return removal.filter(unused -> !HoldLabel.isCleared(route, snapshot))
                .map(asked -> cause().map(cause -> new PendingDeletion(
                                route.meta(),
                                asked.why(),
                                "It is held until staff release it, because " + cause.phrase() + ".",
                                null,
                                true))
                        .orElse(new PendingDeletion(
                                route.meta(), asked.why(), "It stays until a mass deletion is ruled out.", null)));
    }

    /** Adds the label to a route that is held, and removes it from one that is wanted again. */
    Optional<Action> relabel(WriteGate gate, Verdict verdict) {
        Optional<DeletionHolds.Cause> cause = removal.flatMap(unused -> cause());
        if (cause.isPresent() && HoldLabel.cause(route, snapshot).isEmpty()) {
            // A policy overrides a suspension, so its hold must be there to release.
            boolean byPolicy =
                    removal.get().type() == Removal.Type.POLICY || removal.get().type() == Removal.Type.CLOSURE;
            return update(
                    HoldLabel.add(cause.get(), snapshot),
                    byPolicy ? gate.request(route.ref()) : gate.routeDelete(route.ref()));
        }
        boolean wanted = !(verdict instanceof Verdict.Refuse)
                && route.lease().equals(snapshot.declaration().map(ProviderHost.Declaration::lease));
        return removal.isEmpty() && HoldLabel.isOn(route) && wanted
                ? update(HoldLabel::remove, gate.routeDelete(route.ref()))
                : Optional.empty();
    }

    private Optional<DeletionHolds.Cause> cause() {
        DeletionHolds holds = snapshot.deletionHolds();
        return HoldLabel.cause(route, snapshot)
                .or(() -> Optional.ofNullable(holds.held().get(route.ref()))
                        .filter(unused ->
                                HoldLabel.basis(snapshot).equals(holds.bases().get(route.ref()))));
    }

    /** The label stands in for a delete, so a pause does not stop it. */
    private Optional<Action> update(RouteEdit edit, Optional<WriteGate.Hold> obstacle) {
        return obstacle.isPresent()
                ? Optional.empty()
                : route.edited(List.of(edit)).map(json -> new Action.Update(route.document(), json));
    }
}
