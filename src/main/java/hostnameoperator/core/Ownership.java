package hostnameoperator.core;

import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.Optional;

/** Decides which routes we may change, and which we may delete. */
public record Ownership(Snapshot snapshot, ReconcileState state) {

    /** Whether an object that has the name we need is ours. */
    public boolean mayChange(Route route) {
        return route.lease().isPresent() || knownAsOurs(route);
    }

    /**
     * Stricter than {@link #mayChange}, so that a wrong manifest namespace or a second installation deletes nothing.
     */
    public boolean mayDelete(Route route) {
        String namespace = route.ref().namespace();
        return wellFormed(route)
                && (knownAsOurs(route)
                        || state.declaredIn().contains(namespace)
                        || snapshot.manifest(namespace).isPresent()
                        || snapshot.claims().stream()
                                .anyMatch(host -> host.hostname() != null
                                        && route.lease()
                                                .orElseThrow()
                                                .provider()
                                                .equals(host.provider())));
    }

    /** Whether it has our labels, is in the namespace that they hash to, and serves no other hostname. */
    public static boolean wellFormed(Route route) {
        return route.lease()
                        .filter(lease -> lease.namespace().equals(route.ref().namespace()))
                        .isPresent()
                && route.servesOnlyItsName();
    }

    /** The routes to list in the binding. */
    public List<Meta> ours() {
        Optional<String> declaredIn =
                snapshot.declaration().map(declared -> declared.lease().namespace());
        return snapshot.routes().stream()
                .filter(route -> knownAsOurs(route)
                        || mayDelete(route)
                        || (mayChange(route)
                                && declaredIn.equals(Optional.of(route.ref().namespace()))))
                .map(Route::meta)
                .toList();
    }

    /** Whether we have seen this very object to be ours, and not only one like it. */
    private boolean knownAsOurs(Route route) {
        return wasAdopted(route) || HoldLabel.isFrom(route, snapshot.flags().manifestNamespace());
    }

    /** Whether a binding or an earlier plan lists it. Unlike a label, neither comes back with a restored route. */
    public boolean wasAdopted(Route route) {
        return snapshot.isBound(route)
                || state.routeUids().contains(route.meta().uid());
    }
}
