package hostnameoperator.tls;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.TlsReason;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.resource.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Plans the ListenerSets of an HTTPRoute, and the route's references to them.
 *
 * <p>A listener with no route answers 404. So the route names a ListenerSet before that exists, and until it is gone.
 * When the placement changes, both ListenerSets exist for a moment. The Gateway serves the older one, and deleting that
 * hands over in one step. Where a Gateway would drop the route meanwhile, a {@link HandoverRoute} serves.
 */
record ListenerPlanner(TlsState tls) {

    /** Returns the edits to the HTTPRoute. */
    List<RouteEdit> plan(TlsWrites writes) {
        List<RouteEdit> edits = new ArrayList<>();
        List<Location> listening = tls.enabled() ? listening() : List.of();
        Optional<Location> replaced =
                standIn().filter(old -> old.listenerSet().isPresent() && listening.contains(wanted()));
        boolean mayCreate = new HandoverRoute(tls, writes).plan(replaced);
        for (Location location : tls.locations()) {
            RouteTls edit = onRoute(location, listening.contains(location));
            edits.add(route -> edit.shapeHttpRoute(route, location.hostname(), location.namespace()));
            if (listening.contains(location)) {
                if (mayCreate || location.listenerSet().isPresent()) {
                    write(location, writes);
                }
            } else {
                location.listenerSet()
                        .ifPresent(found -> whyUnwanted(location).ifPresent(why -> writes.delete(found, why)));
            }
        }
        if (!listening.isEmpty()) {
            tls.inputs()
                    .solverRoutes()
                    .forEach(route -> route.copyFor(listening).ifPresent(writes::add));
        }
        return edits;
    }

    private Location wanted() {
        return tls.wanted(Kind.HTTP_ROUTE);
    }

    /** The locations that should have a ListenerSet now. */
    private List<Location> listening() {
        if (tls.gateway().isEmpty()) {
            return List.of();
        }
        return Stream.concat(Stream.of(wanted()), standIn().filter(unused -> !canTakeOver()).stream())
                .filter(location ->
                        tls.isServable(location) && obstacle(location).isEmpty())
                .toList();
    }

    /** The location of an earlier placement or mode, which serves until the wanted one can. */
    Optional<Location> standIn() {
        Location wanted = wanted();
        List<Location> others =
                tls.locations().stream().filter(other -> !other.equals(wanted)).toList();
        boolean unable = !tls.isServable(wanted)
                || obstacle(wanted).isPresent()
                || (wanted.listenerRefusal().isPresent() && !wanted.waitsForOlderListener());
        return others.stream()
                .filter(other -> other.listenerSet().isPresent())
                .findFirst()
                .or(() -> others.stream()
                        .filter(other -> unable
                                && tls.isServable(other)
                                && obstacle(other).isEmpty())
                        .findFirst());
    }

    /** The location that serves the HTTPRoute's HTTPS, or is the first that will. */
    Location active() {
        return standIn().filter(unused -> !wanted().listens()).orElseGet(this::wanted);
    }

    private boolean canTakeOver() {
        Location wanted = wanted();
        return tls.isValid(wanted)
                && tls.httpRoute()
                        .filter(route -> wanted.isUsedBy(route) && !route.awaitsGateway())
                        .isPresent()
                && (wanted.listens() || wanted.waitsForOlderListener());
    }

    private Optional<String> whyUnwanted(Location location) {
        if (tls.host().routes().isEmpty()
                || tls.httpRoute().flatMap(tls.host().gate()::paused).isPresent()) {
            return Optional.empty();
        }
        if (!tls.enabled()) {
            return Optional.of("tls is off");
        }
        if (tls.hasBlindSpot()) {
            return Optional.empty();
        }
        if (tls.otherListener().isPresent()) {
            return tls.otherListener().map(other -> other + " has a listener for the hostname");
        }
        if (tls.gateway().isEmpty()) {
            return Optional.of("the hostname has no HTTPRoute")
                    .filter(unused -> !location.inLease() && !tls.isUsed(location));
        }
        return Optional.of("the ListenerSet in " + wanted().namespace() + " takes over")
                .filter(unused -> !location.equals(wanted()) && canTakeOver());
    }

    /** A new route gets its reference even while writes to ListenerSets are held, or a move would interrupt HTTPS. */
    private RouteTls onRoute(Location location, boolean listening) {
        if (tls.host().gate().tlsConfigUnknown().isPresent()
                || tls.capabilities().hidden(Kind.LISTENER_SET)) {
            return tls.httpRoute().isEmpty() && tls.isUsed(location) && !location.inLease()
                    ? RouteTls.ADD
                    : RouteTls.KEEP;
        }
        if (listening || (tls.enabled() && tls.httpRoute().isEmpty() && location.listens())) {
            return RouteTls.ADD;
        }
        return location.listenerSet().isPresent()
                        || (tls.enabled()
                                && location.equals(wanted())
                                && tls.otherListener().isEmpty())
                ? RouteTls.KEEP
                : RouteTls.REMOVE;
    }

    private void write(Location location, TlsWrites writes) {
        ResolvedHostname host = tls.host();
        tls.httpRoute()
                .filter(location::isUsedBy)
                .ifPresent(route -> route.parentRef().ifPresent(parent -> {
                    int port = host.snapshot()
                            .parents()
                            .gateway(parent)
                            .map(Gateway::httpsPort)
                            .orElse(Gateway.HTTPS);
                    writes.put(
                            location.ref(Kind.LISTENER_SET),
                            location.listenerSet(),
                            TlsResource.listenerSet(host, location, route, parent.ref(), port));
                }));
    }

    /** Why no ListenerSet can be created there. */
    Optional<ConditionResult> obstacle(Location location) {
        return tls.gateway()
                .flatMap(tls.host().snapshot().parents()::gateway)
                .flatMap(gateway ->
                        notAllowed(gateway, gateway.meta().namespace().equals(location.namespace())))
                .or(() -> tls.refusal(location.ref(Kind.LISTENER_SET))
                        .filter(result -> result.hasReason(CommonReason.UNSUPPORTED)))
                .or(() -> location.foreign(Kind.LISTENER_SET)
                        .map(other -> other.meta().ref())
                        .or(tls::otherListener)
                        .map(other -> ConditionResult.unknown(
                                TlsReason.NOT_MANAGED, other + " is not ours, so it is not changed.")));
    }

    /** Why the Gateway does not serve the ListenerSet there. */
    Optional<ConditionResult> problem(Location location) {
        return obstacle(location)
                .or(() -> tls.refusal(location.ref(Kind.LISTENER_SET)))
                .or(() -> {
                    if (location.listens()) {
                        return Optional.empty();
                    }
                    return Optional.of(location.listenerRefusal()
                            .map(refusal -> refusal.reason().equals("NotAllowed")
                                    ? notAllowed("The Gateway does not allow the ListenerSet in " + location.namespace()
                                            + ".")
                                    : ConditionResult.ofFalse(
                                            CommonReason.REFUSED,
                                            "The Gateway does not serve the ListenerSet (%s): %s"
                                                    .formatted(refusal.reason(), refusal.message())))
                            .orElse(ConditionResult.unknown(
                                    CommonReason.AWAITING_CONTROLLER,
                                    "The Gateway has not reported on the ListenerSet yet. If this "
                                            + "lasts, check that its controller supports ListenerSets.")));
                });
    }

    static Optional<ConditionResult> notAllowed(Gateway gateway, boolean fromItsOwnNamespace) {
        return gateway.allowsListenersFrom(fromItsOwnNamespace)
                ? Optional.empty()
                : Optional.of(notAllowed("%s allows no ListenerSet from %s namespace."
                        .formatted(gateway.meta().ref(), fromItsOwnNamespace ? "its own" : "a lease's")));
    }

    static ConditionResult notAllowed(String cause) {
        return ConditionResult.ofFalse(
                TlsReason.LISTENER_NOT_ALLOWED,
                cause + " Set the Gateway's spec.allowedListeners.namespaces.from to All. HTTP is not affected.");
    }
}
