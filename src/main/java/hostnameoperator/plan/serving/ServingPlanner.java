package hostnameoperator.plan.serving;

import static java.util.Comparator.comparing;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Reason;
import hostnameoperator.cluster.WorkloadView;
import hostnameoperator.plan.PlanContext;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.Resolution;
import hostnameoperator.plan.Snapshot;
import hostnameoperator.plan.gateway.GatewayImplementation;
import hostnameoperator.plan.gateway.GatewayImplementations;
import hostnameoperator.plan.reserved.Reservation;
import hostnameoperator.plan.reserved.ReservationPlanner;
import hostnameoperator.plan.route.Route;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Works out the {@code Serving} condition. It plans no write. It is no {@code SubPlanner}, because it also runs for a
 * hostname that is not resolved: a route whose Manifest has gone can still serve.
 */
public final class ServingPlanner {
    private static final List<Kind> PROXY_POD_KINDS = Stream.concat(
                    Stream.of(ProxyCheck.INGRESS_NGINX_PODS),
                    GatewayImplementations.all().stream().map(GatewayImplementation::proxyPods))
            .distinct()
            .toList();

    /** The kinds that only this condition reads, for the RBAC rules. */
    public static final List<Kind> KINDS = List.of(Kind.SERVICE, Kind.ENDPOINT_SLICE, Kind.POD);

    private static final String UNDECLARED = "The ProviderHost is gone.";

    private ServingPlanner() {}

    /** The pods to watch: one kind for each label that a proxy's pods may have. */
    public static List<Kind> proxyPodKinds() {
        return PROXY_POD_KINDS;
    }

    /** One sentence for each check that is off, because its kind cannot be read. */
    public static List<String> disabledChecks(WorkloadView workloads) {
        return Stream.concat(Stream.of(Kind.SERVICE, Kind.ENDPOINT_SLICE), PROXY_POD_KINDS.stream())
                .flatMap(kind -> workloads.unavailability(kind).stream()
                        .map(why -> "Checking %ss for the Serving condition: off, because %s."
                                .formatted(kind, why.explain(kind))))
                .distinct()
                .toList();
    }

    /** For a ProviderHost that has lost its hostname to another. */
    public static ServingReport notRouted(Ref host, String why) {
        LinkResult route = LinkResult.broken(Fault.NO_ROUTE, host, noRoute(why));
        return new ServingReport(
                ConditionResult.ofFalse(Reason.NOT_ROUTED, route.message()), List.of(route.status()), route.cause());
    }

    /**
     * Reports on the first claim or, if there is none, on the routes that are being removed.
     *
     * @param ours the hostname's routes, in any lease
     */
    public static void plan(
            Snapshot snapshot, PlanContext context, List<Resolution> resolutions, List<Meta> ours, PlanDraft draft) {
        if (resolutions.isEmpty() && ours.isEmpty() && snapshot.bindings().isEmpty()) {
            return;
        }
        context.serving().ifPresent(inputs -> {
            var site = new Site(snapshot, context, inputs, draft);
            List<Route> routes = routes(snapshot, ours, draft);
            if (routes.isEmpty()) {
                String why = draft.condition(Condition.ROUTED)
                        .or(() -> resolutions.stream().findFirst().map(Resolution::result))
                        .map(ConditionResult::message)
                        .orElse(UNDECLARED);
                draft.setServing(withoutRoute(site, why));
            } else {
                follow(site, routes, draft);
            }
        });
    }

    /** A route in a former lease serves another site, and one that is left over from another mode is not in use. */
    private static List<Route> routes(Snapshot snapshot, List<Meta> ours, PlanDraft draft) {
        List<Route> planned = draft.routePlans().stream()
                .flatMap(plan -> Stream.ofNullable(plan.target().current()))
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
        LinkResult shown = ReservationPlanner.inForce(snapshot)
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

    /** With two routes, nothing shows which proxy gets the requests. So the site is down only if both are. */
    private static void follow(Site site, List<Route> routes, PlanDraft draft) {
        List<Chain> chains = routes.stream().map(route -> Chain.of(site, route)).toList();

        List<ServingReport> reports = chains.stream().map(Chain::report).toList();
        ServingReport best = Collections.max(
                reports,
                comparing(ServingReport::result, ConditionResult.WORST_FIRST)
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
        draft.setServing(new ServingReport(result, best.links(), best.cause(), site.needs()));
        if (result.isFalse() && !site.snapshot.isTerminating(routes.get(0).ref().namespace())) {
            chains.get(reports.indexOf(best))
                    .tenantAdvice()
                    .map(result::withMessage)
                    .ifPresent(draft::adviseTenant);
        }
    }
}
