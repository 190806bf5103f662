package hostnameoperator.tls;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.IngressClass;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A challenge that an issuer must be able to answer.
 *
 * @param labels those of the Certificate
 * @param routes the kinds of route through whose proxies an HTTP-01 challenge may arrive
 */
record SolverNeed(
        Way way,
        String hostname,
        Map<String, String> labels,
        RoutingConfig config,
        RouteParents parents,
        Set<Kind> routes) {
    enum Way {
        /** The domain's zone is someone else's. */
        HTTP,
        /** The zone may be one that staff have given to the issuer. */
        HTTP_OR_DNS,
        DELEGATION
    }

    /** For whatever hostname a tenant may declare in this domain, or in any if it is empty. */
    static SolverNeed ofAny(Way way, String domain, RoutingConfig config, RouteParents parents) {
        return new SolverNeed(
                way,
                domain.isEmpty() ? "tenant.invalid" : domain,
                Map.of(LeaseId.MANAGED, "true"),
                config,
                parents,
                Set.copyOf(config.mode().kinds()));
    }

    /** During a change of mode, the proxy of the former route may still have the port. */
    static SolverNeed of(Way way, Snapshot snapshot, LeaseId lease) {
        Set<Kind> routes = new HashSet<>(snapshot.config().mode().kinds());
        snapshot.routes().forEach(route -> routes.add(route.ref().kind()));
        return new SolverNeed(way, snapshot.hostname(), lease.labels(), snapshot.config(), snapshot.parents(), routes);
    }

    /** Why the solver that cert-manager would choose cannot answer, as a phrase that follows "because". */
    Optional<String> faultOf(List<Solver> solvers) {
        Solver solver = Solver.chosen(solvers, hostname, labels).orElse(null);
        if (solver == null) {
            return Optional.of("no solver's selector matches it. " + remedy());
        }
        Optional<String> fault = way == Way.DELEGATION
                ? unless(solver.type() == Solver.Type.FOLLOWING_DNS, "is not DNS-01 with cnameStrategy: Follow")
                : faultOf(solver);
        return fault.map(words -> "the solver that it would choose " + words + ". " + remedy());
    }

    private Optional<String> faultOf(Solver solver) {
        return switch (solver.type()) {
            case DNS, FOLLOWING_DNS -> unless(way == Way.HTTP_OR_DNS, "is DNS-01, which works only in your own zones");
            case NAMED_INGRESS -> Optional.of("edits one Ingress of a fixed name");
            case INGRESS -> unless(routes.contains(Kind.INGRESS) && mayBeOurs(solver.ingress()), "uses another proxy");
            case GATEWAY ->
                unless(
                        routes.contains(Kind.HTTP_ROUTE)
                                && solver.parents().stream().anyMatch(this::takesEveryChallenge),
                        routes.contains(Kind.HTTP_ROUTE)
                                ? "names no listener of your proxy that takes HTTP for every domain"
                                : "is for a Gateway, and you use Ingresses");
        };
    }

    private static Optional<String> unless(boolean works, String fault) {
        return works ? Optional.empty() : Optional.of(fault);
    }

    /** Two classes can have one controller. */
    private boolean mayBeOurs(String className) {
        Function<ParentRef, Optional<String>> controller =
                name -> parents.ingressClass(name).map(IngressClass::controller);
        return className.isEmpty()
                || controller
                        .apply(ParentRef.ingressClass(className))
                        .equals(controller.apply(config.routes().ingressClass()));
    }

    private boolean takesEveryChallenge(Solver.Parent parent) {
        Ref gateway = config.routes().gateway().ref();
        boolean beside = !config.placesInLease();
        return parent.kind().equals(Kind.GATEWAY.toString())
                && parent.name().equals(gateway.name())
                && (parent.namespace().isEmpty() ? beside : parent.namespace().equals(gateway.namespace()))
                && parents.gateway(config.routes().gateway()).stream()
                        .allMatch(found -> found.listeners().stream()
                                .filter(listener -> parent.listener().isEmpty()
                                        || parent.listener().equals(listener.name()))
                                .filter(listener -> parent.port() == 0 || parent.port() == listener.port())
                                .filter(listener -> beside || !listener.ownNamespaceOnly())
                                .anyMatch(
                                        listener -> listener.protocol().equals("HTTP") && listener.matches(hostname)));
    }

    private String remedy() {
        String solver = config.mode() == Mode.INGRESS
                ? "http01.ingress of the class "
                        + config.routes().ingressClass().ref().name()
                : "http01.gatewayHTTPRoute, whose parentRefs name "
                        + config.routes().gateway().ref();
        return "Make its first solver one with no selector, and with "
                + (way == Way.DELEGATION ? "dns01 and cnameStrategy: Follow" : solver);
    }
}
