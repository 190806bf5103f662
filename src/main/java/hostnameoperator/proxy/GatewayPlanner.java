package hostnameoperator.proxy;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.cluster.Difference;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Loss;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Verdicts;
import hostnameoperator.core.WriteGate;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.CorsFilter;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.proxy.spi.PolicyExtension;
import hostnameoperator.proxy.spi.SiteSettings;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets the chosen Gateway implementation enforce an HTTPRoute's options, and the others remove what they left. */
final class GatewayPlanner {
    private static final String UNKNOWN_CONTROLLER =
            "The Gateway's controller %s is unknown, so the gateway provider is standard.";

    /** Someone is preparing the route for another implementation, and has until then to change the class. */
    private record Migration(GatewayImplementation to, Instant until, Instant shownUntil) {}

    private GatewayPlanner() {}

    static ProxyPlan plan(SiteSettings settings, RouteTarget target) {
        ResolvedHostname host = settings.host();
        var effects = new Effects.Builder(host.context());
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
        var plan = new Enforcement.Builder(options, chosen.name());
        Optional<Migration> migration = migration(host, target, chosen, effects);
        migration.ifPresent(found -> effects.recheckAt(found.until));
        String frozen = host.gate()
                .extensions(current)
                .map(WriteGate.Hold::why)
                .or(() -> migration.map(found -> ("the route has been prepared for %s. It stays so until the "
                                + "Gateway's class changes, or until %s")
                        .formatted(found.to.name(), found.shownUntil)))
                .orElse(null);

        var route = new GatewayRoute(settings, target.ref(), current, gateway, options, frozen, effects);
        GatewayImplementations.all().stream()
                .filter(each -> !each.equals(chosen))
                .forEach(each -> each.remove(route, plan));
        chosen.enforce(route, plan);
        route.controllerName()
                .filter(name -> host.config().routes().provider().equals(GatewayImplementations.AUTO)
                        && !chosen.isController(name))
                .ifPresent(name -> plan.remark(UNKNOWN_CONTROLLER.formatted(name)));

        Enforcement enforcement = plan.build(
                settings, enforcePolicy(route.on(settings.parent(target).orElse(gateway)), chosen, plan));
        return new ProxyPlan(
                Map.of(Kind.HTTP_ROUTE, enforcement),
                chosen.drain(),
                current != null && target.outgoing() ? staffExtensions(current, snapshot.extensions()) : List.of(),
                snapshot.extensions().stream()
                        .filter(extension -> chosen.owns(extension, target.ref()) || wasActive(extension, host))
                        .map(extension -> extension.meta().uid())
                        .collect(Collectors.toUnmodifiableSet()),
                Verdicts.NONE.and(target.ref(), enforcement.verdict()),
                effects.build());
    }

    private static Function<PolicyField, Answer> enforcePolicy(
            GatewayRoute route, GatewayImplementation chosen, Enforcement.Builder plan) {
        GatewayImplementation serving = GatewayImplementations.serving(
                route.host().config().routes().provider(), route.controllerName(), chosen);
        Route current = route.current();
        // The former Gateway serves the route until its change of parent has been written and seen.
        boolean mayServeElsewhere = current != null
                && current.hasBackend()
                && (current.awaitsGateway() || !current.parentRef().equals(Optional.of(route.gateway())));
        if (!(mayServeElsewhere && route.settings().clients().isPresent())) {
            GatewayImplementations.all().stream()
                    .filter(each -> !each.equals(serving))
                    .forEach(each -> each.removePolicy(route, plan));
        }
        return serving.enforcePolicy(route, plan);
    }

    /** Our policies and filters are a surer sign than the route's fields, which staff may have set. */
    private static boolean isInUse(GatewayImplementation implementation, Route route, List<Extension> extensions) {
        List<Extension> ours = GatewayImplementations.extensionsOf(route.ref(), extensions);
        return ours.isEmpty()
                ? implementation.isUsedBy(route, extensions)
                : ours.stream().anyMatch(extension -> implementation.owns(extension, route.ref()));
    }

    /** An Ingress would have none of the filters and policies that staff added to the HTTPRoute. */
    private static List<Loss> staffExtensions(Route route, List<Extension> extensions) {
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
        return Stream.concat(filters, policies)
                .distinct()
                .map(what -> new Loss(Kind.HTTP_ROUTE, what, false))
                .toList();
    }

    /** A migration command adds the new implementation's objects before the class changes. We must not undo that. */
    private static Optional<Migration> migration(
            ResolvedHostname host, RouteTarget target, GatewayImplementation chosen, Effects.Builder effects) {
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
                                firstSeen(extension.meta(), host.context(), effects)
                                        .plus(each.migrationGrace()),
                                extension.meta().created().plus(each.migrationGrace()))))
                .filter(migration -> migration.until.isAfter(host.context().now()))
                .max(comparing(Migration::until));
    }

    /** Only after a start is the API server's clock compared with ours, so that a restart does not renew the wait. */
    private static Instant firstSeen(Meta object, PlanContext context, Effects.Builder effects) {
        Duration age = Duration.between(object.created(), context.wallTime());
        boolean predatesStart = context.state().equals(ReconcileState.NONE) && !age.isNegative();
        return effects.firstSeen(object.uid(), predatesStart ? context.now().minus(age) : context.now());
    }

    private static boolean wasActive(Extension extension, ResolvedHostname host) {
        return host.context()
                .state()
                .activeExtensionUids()
                .contains(extension.meta().uid());
    }

    /** Only an implementation that may be serving the Gateway has limits in force. */
    static List<String> loweredLimits(Ref target, List<Difference> changes, Snapshot snapshot) {
        Optional<String> controller =
                snapshot.parents().controllerName(snapshot.config().routes().gateway());
        GatewayImplementation chosen = GatewayImplementations.choose(snapshot.config(), snapshot.parents());
        return GatewayImplementations.all().stream()
                .filter(each -> each.kinds().contains(target.kind()))
                .filter(each -> each.equals(chosen) || controller.stream().allMatch(each::isController))
                .flatMap(each -> each.loweredLimits(target, changes, snapshot).stream())
                .toList();
    }
}
