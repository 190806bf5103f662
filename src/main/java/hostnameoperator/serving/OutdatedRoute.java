package hostnameoperator.serving;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Route;
import java.util.List;
import java.util.Optional;

/** When a tenant replaces a Service and its route cannot follow, the fault is the route's and not the old Service's. */
final class OutdatedRoute {
    private OutdatedRoute() {}

    static ServingReport blameIn(ServingReport report, Site site, List<Route> routes) {
        Optional<ProviderHost.Declaration> declared = site.snapshot.declaration();
        List<Backend> backends =
                routes.stream().flatMap(route -> Backend.of(route).stream()).toList();
        if (report.cause().filter(Cause::isWorkloadGone).isEmpty()
                || site.routing.routed().filter(ConditionResult::isFalse).isEmpty()
                || declared.isEmpty()
                || backends.isEmpty()
                || backends.stream().anyMatch(backend -> isDeclared(backend, declared.get()))) {
            return report;
        }
        LinkResult route = LinkResult.broken(
                Fault.NO_ROUTE,
                routes.get(0).ref(),
                "The route still leads to port %d of %s, which the tenant no longer asks for. %s"
                        .formatted(backends.get(0).port(), backends.get(0).name(), site.routedMessage()));
        return new ServingReport(
                ConditionResult.ofFalse(Fault.NO_ROUTE.reason(), route.message()),
                report.links().stream().map(link -> replace(link, route)).toList(),
                route.cause());
    }

    private static boolean isDeclared(Backend backend, ProviderHost.Declaration declared) {
        return backend.service().name().equals(declared.serviceName()) && backend.port() == declared.externalPort();
    }

    /** The links behind the route are those of a Service that no longer matters. */
    private static LinkStatus replace(LinkStatus link, LinkResult route) {
        if (link.link() == Link.ROUTE) {
            return route.status();
        }
        return link.link().compareTo(Link.ROUTE) < 0
                ? link
                : new LinkStatus(link.link(), LinkStatus.State.SKIPPED, "This was not checked.");
    }
}
