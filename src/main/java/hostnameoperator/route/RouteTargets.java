package hostnameoperator.route;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.migration.MigrationPlanner;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out which routes a resolved hostname should have, and where each attaches. */
public record RouteTargets(Ownership ownership, ProviderHost.Declaration declared) {

    /** Our routes in the lease's namespace, unless they are being deleted. */
    public List<Route> existing() {
        return Kind.ROUTES.stream()
                .flatMap(kind -> ours(kind).stream())
                .filter(route -> !route.meta().deleting())
                .toList();
    }

    /** A route of the former mode carries the traffic until it is replaced, so it is kept up to date as well. */
    public List<RouteTarget> targets() {
        List<Kind> wanted = wantedKinds();
        return Stream.concat(
                        wanted.stream().map(kind -> target(kind, false)),
                        Kind.ROUTES.stream()
                                .filter(kind -> !wanted.contains(kind))
                                .filter(kind ->
                                        (ours(kind).isPresent() && config().deletesOtherKinds()) || movesAlong(kind))
                                .map(kind -> target(kind, true)))
                .toList();
    }

    /** An Ingress whose nginx annotations hold up a migration is needed in the new lease too. */
    private boolean movesAlong(Kind kind) {
        return (ours(kind).isEmpty() && remembered(kind).isPresent())
                || (kind == Kind.INGRESS
                        && (config().deletesOtherKinds()
                                || formerRoute(Kind.HTTP_ROUTE).isEmpty())
                        && formerRoute(kind)
                                .filter(RouteTargets::holdsUpMigration)
                                .isPresent());
    }

    private static boolean holdsUpMigration(Route ingress) {
        return !MigrationPlanner.lossAccepted(ingress)
                && Stream.concat(
                                StaffSettings.of(ingress).annotations().keySet().stream(),
                                ingress.annotationsFromTheSpec().stream())
                        .anyMatch(key -> key.startsWith("nginx.ingress.kubernetes.io/"));
    }

    /** A webhook may make the former route go first, so its annotations are remembered until the new one exists. */
    private Optional<Map<String, String>> inherited(Kind kind) {
        return formerRoute(kind)
                .map(route -> StaffSettings.of(route).annotations())
                .or(() -> remembered(kind));
    }

    private Optional<Map<String, String>> remembered(Kind kind) {
        return Optional.ofNullable(ownership.state().inherited().get(ref(kind)))
                .or(() -> Optional.ofNullable(
                                ownership.snapshot().tenure().recorded().move())
                        .filter(move -> kind == Kind.INGRESS
                                && move.namespace().equals(declared.lease().namespace()))
                        .map(HostnameRecord.Move::annotations));
    }

    /** The latest route in another lease of the same owner. Another owner inherits nothing. */
    private Optional<Route> formerRoute(Kind kind) {
        return ownership.snapshot().routes().stream()
                .filter(route -> route.ref().kind() == kind && ownership.mayDelete(route))
                .filter(route -> route.lease()
                        .filter(lease -> lease.owner().equals(declared.lease().owner()))
                        .filter(lease -> !lease.equals(declared.lease()))
                        .isPresent())
                .max(Comparator.comparing(Route::meta, Meta.OLDEST_FIRST));
    }

    /** While the HostnameOperator is not accepted, a hostname keeps the kinds of route that it has. */
    private List<Kind> wantedKinds() {
        List<Kind> present = Kind.ROUTES.stream()
                .filter(kind -> !config().accepted()
                        && ours(kind).or(() -> predecessor(kind)).isPresent())
                .toList();
        return present.isEmpty() ? config().mode().kinds() : present;
    }

    private RouteTarget target(Kind kind, boolean outgoing) {
        Ref ref = ref(kind);
        Optional<ConditionResult> conflict = ownership.snapshot().route(ref).flatMap(this::conflict);
        if (conflict.isPresent()) {
            return new RouteTarget(ref, null, null, conflict.get(), false, outgoing, null);
        }
        Route route = ours(kind).orElse(null);
        ParentRef wanted = config().parentRef(kind);
        if (route == null) {
            ParentRef parent = config().accepted()
                    ? wanted
                    : predecessor(kind).flatMap(Route::parentRef).orElse(wanted);
            return new RouteTarget(
                    ref, null, parent, null, false, outgoing, inherited(kind).orElse(null));
        }
        boolean pinned = config().accepted() && wouldStopServing(route, wanted);
        ParentRef parent = pinned || !config().accepted() ? route.parentRef().orElse(null) : wanted;
        return new RouteTarget(ref, route, parent, null, pinned, outgoing, null);
    }

    private Optional<ConditionResult> conflict(Route existing) {
        if (!ownership.mayChange(existing)) {
            return Optional.of(ConditionResult.ofFalse(
                    RouteReason.ROUTE_CONFLICT,
                    existing.ref() + " exists and is not ours, so it is not changed. "
                            + "Delete it, or give it the lease's labels."));
        }
        return existing.meta().deleting()
                ? Optional.of(ConditionResult.ofFalse(
                        RouteReason.ROUTE_CONFLICT,
                        existing.ref() + " is being deleted. It is created again once its finalizers are removed."))
                : Optional.empty();
    }

    private boolean wouldStopServing(Route route, ParentRef parent) {
        return route.everAdmitted()
                && !route.parentRef().equals(Optional.of(parent))
                && ownership.snapshot().parents().exists(parent).isFalse();
    }

    private Ref ref(Kind kind) {
        return new Ref(kind, declared.lease().namespace(), declared.hostname());
    }

    private Optional<Route> ours(Kind kind) {
        return ownership.snapshot().route(ref(kind)).filter(ownership::mayChange);
    }

    /** The route in the lease that this hostname is moving from. */
    private Optional<Route> predecessor(Kind kind) {
        return ownership.snapshot().routes().stream()
                .filter(route -> route.ref().kind() == kind && ownership.mayDelete(route))
                .findFirst();
    }

    private RoutingConfig config() {
        return ownership.snapshot().config();
    }
}
