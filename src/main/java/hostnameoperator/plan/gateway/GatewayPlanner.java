package hostnameoperator.plan.gateway;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.plan.Difference;
import hostnameoperator.plan.JsonTrees;
import hostnameoperator.plan.PlanContext;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.ReconcileState;
import hostnameoperator.plan.ResolvedHostname;
import hostnameoperator.plan.RouteRelease;
import hostnameoperator.plan.Snapshot;
import hostnameoperator.plan.SubPlanner;
import hostnameoperator.plan.WriteGate;
import hostnameoperator.plan.migration.Loss;
import hostnameoperator.plan.options.OptionsPlan;
import hostnameoperator.plan.policy.PolicyEnforcement;
import hostnameoperator.plan.route.Route;
import hostnameoperator.plan.route.RouteTarget;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lets the chosen Gateway implementation enforce an HTTPRoute's options, and the others remove what they left. */
public final class GatewayPlanner implements SubPlanner {

    /** Someone is preparing the route for another implementation, and has until then to change the class. */
    private record Migration(GatewayImplementation to, Instant until, Instant shownUntil) {}

    @Override
    public List<Kind> watchedKinds() {
        return GatewayImplementations.all().stream()
                .flatMap(each -> Stream.concat(each.kinds().stream(), each.policyKinds().stream()))
                .toList();
    }

    @Override
    public void plan(ResolvedHostname host, PlanDraft draft) {
        host.target(Kind.HTTP_ROUTE).ifPresent(target -> plan(host, target, draft));
    }

    private static void plan(ResolvedHostname host, RouteTarget target, PlanDraft draft) {
        Snapshot snapshot = host.snapshot();
        Route current = target.current();
        ParentRef gateway =
                requireNonNullElse(target.parent(), host.config().routes().gateway());
        GatewayImplementation chosen = GatewayImplementations.choose(
                host.config().routes().provider(),
                snapshot.parents().controllerName(gateway),
                each -> current != null && isInUse(each, current, snapshot.extensions()));

        HttpOptions options =
                host.options().withProviderBufferSize(snapshot.flags().proxyBufferSize());
        var plan = new OptionsPlan(Kind.HTTP_ROUTE, options, chosen.name());
        Optional<Migration> migration = migration(host, target, chosen, draft);
        migration.ifPresent(found -> draft.recheckAt(found.until));
        String frozen = host.gate()
                .extensions(current)
                .map(WriteGate.Hold::why)
                .or(() -> migration.map(found -> ("the route has been prepared for %s. It stays so until the "
                                + "Gateway's class changes, or until %s")
                        .formatted(found.to.name(), found.shownUntil)))
                .orElse(null);

        var route = new GatewayRoute(
                host,
                target.ref(),
                current,
                gateway,
                options,
                frozen,
                new PolicyEnforcement(host, Kind.HTTP_ROUTE, draft));
        GatewayImplementations.all().stream()
                .filter(each -> !each.equals(chosen))
                .forEach(each -> each.remove(route, plan));
        chosen.enforce(route, plan);
        draft.setOptions(Kind.HTTP_ROUTE, plan);
        enforcePolicy(route.on(route.policy().parent(target).orElse(gateway)), chosen);
        if (current != null && target.outgoing()) {
            reportStaffExtensions(current, snapshot.extensions(), draft);
        }
        chosen.drain().ifPresent(edit -> draft.setDrain(Kind.HTTP_ROUTE, edit));

        snapshot.extensions().stream()
                .filter(extension -> chosen.owns(extension, target.ref()) || wasActive(extension, host))
                .forEach(extension ->
                        draft.rememberActiveExtension(extension.meta().uid()));
    }

    private static void enforcePolicy(GatewayRoute route, GatewayImplementation chosen) {
        GatewayImplementation serving = GatewayImplementations.serving(
                route.host().config().routes().provider(), route.controllerName(), chosen);
        Route current = route.current();
        // The former Gateway serves the route until its change of parent has been written and seen.
        boolean mayServeElsewhere = current != null
                && current.hasBackend()
                && (current.awaitsGateway() || !current.parentRef().equals(Optional.of(route.gateway())));
        if (!(mayServeElsewhere && route.policy().allowFrom().isPresent())) {
            GatewayImplementations.all().stream()
                    .filter(each -> !each.equals(serving))
                    .forEach(each -> each.removePolicy(route));
        }
        serving.enforcePolicy(route);
    }

    /** Our policies and filters are a surer sign than the route's fields, which staff may have set. */
    private static boolean isInUse(GatewayImplementation implementation, Route route, List<Extension> extensions) {
        List<Extension> ours = GatewayImplementations.extensionsOf(route.ref(), extensions);
        return ours.isEmpty()
                ? implementation.isUsedBy(route, extensions)
                : ours.stream().anyMatch(extension -> implementation.owns(extension, route.ref()));
    }

    /** An Ingress would have none of the filters and policies that staff added to the HTTPRoute. */
    private static void reportStaffExtensions(Route route, List<Extension> extensions, PlanDraft draft) {
        List<Extension> ours = Stream.concat(
                        GatewayImplementations.extensionsOf(route.ref(), extensions).stream(),
                        extensions.stream().filter(PolicyExtension::is))
                .toList();
        Stream<String> filters = route.json()
                .at("/spec/rules/0/filters")
                .valueStream()
                .filter(filter ->
                        ours.stream().noneMatch(own -> JsonTrees.names(filter.path("extensionRef"), own.ref())))
                .filter(filter -> !(CorsFilter.is(filter) && CorsFilter.isOurs(route.json())))
                .map(filter -> "a filter of the type " + filter.path("type").asText());
        Stream<String> policies = extensions.stream()
                .filter(policy -> policy.targets(route.ref()) && !ours.contains(policy))
                .map(policy -> "the settings of " + policy.ref());
        Stream.concat(filters, policies)
                .distinct()
                .forEach(what -> draft.addLoss(new Loss(Kind.HTTP_ROUTE, what, false)));
    }

    /** A migration command adds the new implementation's objects before the class changes. We must not undo that. */
    private static Optional<Migration> migration(
            ResolvedHostname host, RouteTarget target, GatewayImplementation chosen, PlanDraft draft) {
        if (target.current() == null || !host.config().routes().provider().equals(GatewayImplementations.AUTO)) {
            return Optional.empty();
        }
        return GatewayImplementations.all().stream()
                .filter(each -> !each.equals(chosen) && !each.migrationGrace().isZero())
                .flatMap(each -> host.snapshot().extensions().stream()
                        .filter(extension -> each.owns(extension, target.ref()))
                        // An object that has been in use is left over from before the class changed.
                        .filter(extension -> !wasActive(extension, host)
                                && extension.acceptance().isEmpty())
                        .map(extension -> new Migration(
                                each,
                                firstSeen(extension.meta(), host.context(), draft)
                                        .plus(each.migrationGrace()),
                                extension.meta().created().plus(each.migrationGrace()))))
                .filter(migration -> migration.until.isAfter(host.context().now()))
                .max(comparing(Migration::until));
    }

    /** Only after a start is the API server's clock compared with ours, so that a restart does not renew the wait. */
    private static Instant firstSeen(Meta object, PlanContext context, PlanDraft draft) {
        Duration age = Duration.between(object.created(), context.wallTime());
        boolean predatesStart = context.state().equals(ReconcileState.NONE) && !age.isNegative();
        return draft.firstSeen(
                context.state(), object.uid(), predatesStart ? context.now().minus(age) : context.now());
    }

    private static boolean wasActive(Extension extension, ResolvedHostname host) {
        return host.context()
                .state()
                .activeExtensionUids()
                .contains(extension.meta().uid());
    }

    @Override
    public void release(Route route, ClusterView cluster, RouteRelease release) {
        if (route.ref().kind() == Kind.HTTP_ROUTE) {
            List<Extension> extensions = Extension.in(cluster, route.ref().namespace());
            GatewayImplementations.all().forEach(each -> each.release(route, extensions, release));
        }
    }

    /** Only an implementation that may be serving the Gateway has limits in force. */
    @Override
    public List<String> loweredLimits(Ref target, List<Difference> changes, Snapshot snapshot) {
        Optional<String> controller =
                snapshot.parents().controllerName(snapshot.config().routes().gateway());
        GatewayImplementation chosen = GatewayImplementations.choose(snapshot.config(), snapshot.parents());
        return GatewayImplementations.all().stream()
                .filter(each -> each.kinds().contains(target.kind()))
                .filter(each -> each.equals(chosen) || controller.isEmpty() || controller.equals(each.controllerName()))
                .flatMap(each -> each.loweredLimits(target, changes, snapshot).stream())
                .toList();
    }
}
