package hostnameoperator.tls;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.core.Dependent;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.Snapshot;
import hostnameoperator.net.Hostnames;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.DeletionDelays;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A copy of a hostname's HTTPRoute that serves HTTPS for the moment in which the hostname has two ListenerSets.
 * It names no hostname, so it takes the listener's, which a Gateway cannot drop as a conflict. It has no lease's
 * labels, so that no operator takes it for the route of a hostname.
 */
record HandoverRoute(TlsState tls, TlsWrites writes) {
    /** Events about this route are not mapped to its hostname. */
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

    static String name(String hostname) {
        return Hostnames.childName(hostname) + "-hostname-operator-handover";
    }

    /**
     * Plans the route, and returns whether the new ListenerSet may be created.
     *
     * @param old the location whose ListenerSet is being replaced, if any is
     */
    boolean plan(Optional<Location> old) {
        Optional<Document> existing =
                tls.inputs().handoverRoute().filter(found -> !found.meta().deleting());
        Optional<Route> route = tls.httpRoute().filter(unused -> isAllowed());
        Location wanted = tls.wanted(Kind.HTTP_ROUTE);
        DeletionDelays delays = tls.host().context().delays();
        if (route.isPresent() && old.isPresent()) {
            if (existing.isEmpty()) {
                writes.add(create(route.get(), List.of(old.get(), wanted)));
                return false;
            }
            // Envoy can take 30 s to load the clusters of a route that its controller has reported.
            return existing.get().statusHash() != 0
                    ? hasLasted("reported", existing.get(), delays.moveLimit())
                    : hasLasted("created", existing.get(), delays.quietLimit());
        }
        existing.filter(found -> route.isEmpty()
                        || (wanted.listens()
                                ? hasLasted("replaced", found, delays.quiet())
                                : hasLasted("unused", found, delays.moveLimit())))
                .ifPresent(found -> writes.add(new Action.Delete(found.meta(), "no ListenerSet is being replaced")));
        return true;
    }

    private boolean isAllowed() {
        Snapshot snapshot = tls.host().snapshot();
        return tls.enabled()
                && tls.gateway()
                        .flatMap(snapshot.parents()::controllerName)
                        .flatMap(GatewayImplementations::ofController)
                        .filter(implementation -> implementation.takesHandoverRoute(snapshot))
                        .isPresent();
    }

    private boolean hasLasted(String state, Document route, Duration wait) {
        PlanContext context = tls.host().context();
        String key = state + " " + route.meta().uid();
        Instant since = writes.effects().since(key);
        if (since.plus(wait).isAfter(context.now())) {
            writes.effects().recheckAt(context.now().plus(POLL_INTERVAL));
            return false;
        }
        return true;
    }

    private static Action create(Route route, List<Location> locations) {
        return Dependent.create(
                new Ref(
                        Kind.HTTP_ROUTE,
                        route.ref().namespace(),
                        name(route.ref().name())),
                object -> {
                    JsonTrees.own(object, route.ref(), route.meta().uid());
                    ObjectNode spec = object.putObject("spec")
                            .set("rules", route.json().at("/spec/rules").deepCopy());
                    locations.forEach(location -> location.addAsParent(spec));
                },
                null);
    }
}
