package hostnameoperator.serving;

import static java.util.Comparator.comparing;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Snapshot;
import hostnameoperator.reservation.Reservation;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Works out the {@code Serving} condition. It plans no write. It also runs for a
 * hostname that is not resolved: a route whose Manifest has gone can still serve.
 */
public final class ServingPlanner {

    private static final String UNDECLARED = "The ProviderHost is gone.";

    private ServingPlanner() {}

    /** For a ProviderHost that has lost its hostname to another. */
    public static ServingReport notRouted(Ref host, String why) {
        LinkResult route = LinkResult.broken(Fault.NO_ROUTE, host, noRoute(why));
        return new ServingReport(
                ConditionResult.ofFalse(CommonReason.NOT_ROUTED, route.message()),
                List.of(route.status()),
                route.cause());
    }

    /** Reports on the first claim or, if there is none, on the routes that are being removed. */
    public static ServingPlan plan(Ownership ownership, PlanContext context, ServingInputs inputs, Routing routing) {
        Snapshot snapshot = ownership.snapshot();
        List<Meta> ours = ownership.ours();
        if (snapshot.claims().isEmpty() && ours.isEmpty() && snapshot.bindings().isEmpty()) {
            return ServingPlan.NONE;
        }
        var site = new Site(snapshot, context, inputs, routing);
        List<Route> routes = routes(snapshot, ours, routing.targets());
        ServingReport report = routes.isEmpty()
                ? withoutRoute(
                        site,
                        routing.routed()
                                .or(routing::resolved)
                                .map(ConditionResult::message)
                                .orElse(UNDECLARED))
                : OutdatedRoute.blameIn(follow(site, routes), site, routes);
        return new ServingPlan(report, site.effects.build());
    }

    /** A route in a former lease serves another site, and one that is left over from another mode is not in use. */
    private static List<Route> routes(Snapshot snapshot, List<Meta> ours, List<RouteTarget> targets) {
        List<Route> planned = targets.stream()
                .flatMap(target -> Stream.ofNullable(target.current()))
                .toList();
        return !planned.isEmpty()
                ? planned
                : snapshot.routes().stream()
                        .filter(route -> ours.contains(route.meta()))
                        .filter(route -> snapshot.declaration().stream()
                                .allMatch(declared -> declared.lease()
                                        .namespace()
                                        .equals(route.ref().namespace())))
                        .toList();
    }

    private static ServingReport withoutRoute(Site site, String why) {
        Snapshot snapshot = site.snapshot;
        Kind kind = snapshot.config().mode().kinds().get(0);
        Ref subject = snapshot.declaration()
                .map(declared -> new Ref(kind, declared.lease().namespace(), declared.hostname()))
                .orElse(new Ref(Kind.PROVIDER_HOST, snapshot.flags().manifestNamespace(), site.name));
        LinkResult route = LinkResult.unlessReadable(Link.ROUTE, kind, snapshot.capabilities())
                .orElseGet(() -> LinkResult.broken(Fault.NO_ROUTE, subject, noRoute(why)));
        LinkResult shown = site.routing
                .reservation()
                .flatMap(Reservation::route)
                .map(other -> LinkResult.broken(
                        Fault.SHADOWED, other, "The hostname is reserved, and " + other + " answers for it."))
                .orElse(route);
        return Chain.endingAt(site, subject, shown, snapshot.config().parentRef(kind))
                .report();
    }

    private static String noRoute(String why) {
        return "There is no route. " + why;
    }

    private static boolean isTenantsFault(ServingReport report) {
        return report.cause()
                .filter(cause -> cause.fault().actor() == Actor.TENANT)
                .isPresent();
    }

    /**
     * With two routes, nothing shows which proxy gets the requests. So the site is down only if both are, or if one
     * shows a fault in the pods that they share and no probe through the other says otherwise.
     */
    private static ServingReport follow(Site site, List<Route> routes) {
        List<Chain> chains = routes.stream().map(route -> Chain.of(site, route)).toList();

        List<ServingReport> reports = chains.stream().map(Chain::report).toList();
        ServingReport best = Collections.max(
                reports,
                comparing(ServingReport::verified)
                        .thenComparing(ServingPlanner::isTenantsFault)
                        .thenComparing(ServingReport::result, ConditionResult.WORST_FIRST)
                        .thenComparing(
                                report -> report.cause().map(Cause::fault).orElse(Fault.NO_ROUTE)));
        ConditionResult result = best.result();
        for (int i = 0; i < reports.size(); i++) {
            ConditionResult other = reports.get(i).result();
            if (other.isFalse() && !result.isFalse() && !result.message().contains(other.message())) {
                result = result.withMessage("%s But the %s does not serve. %s"
                        .formatted(result.message(), routes.get(i).ref().kind(), other.message()));
            }
        }

        if (result.isFalse() && !site.snapshot.isTerminating(routes.get(0).ref().namespace())) {
            chains.get(reports.indexOf(best))
                    .tenantAdvice()
                    .map(result::withMessage)
                    .ifPresent(site.effects::adviseTenant);
        }
        return new ServingReport(result, best.links(), best.cause());
    }
}
