package hostnameoperator.handover;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.api.ReasonEntry.Trait;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.WriteGate;
import hostnameoperator.handover.GatewaySwitchStep.Failed;
import hostnameoperator.handover.GatewaySwitchStep.Finished;
import hostnameoperator.handover.GatewaySwitchStep.Wait;
import hostnameoperator.handover.GatewaySwitchStep.Write;
import hostnameoperator.plan.Inputs;
import hostnameoperator.plan.Plan;
import hostnameoperator.plan.Planner;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.proxy.spi.PolicyExtension;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.status.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans {@code migrate gateway}. It calls the {@link Planner} with the Gateway implementation forced, and keeps only
 * the writes to a hostname's own HTTPRoute and to that route's policies and filters.
 */
public final class GatewaySwitchPlanner {
    private final ClusterView cluster;
    private final Snapshots snapshots;
    private final GatewayImplementation target;
    private final boolean mayBeBlocked;

    /** {@code mayBeBlocked} is whether there may be HostnamePolicies that the cluster does not show. */
    public GatewaySwitchPlanner(
            ClusterView cluster,
            RoutingFlags given,
            GatewayImplementation target,
            Function<Ref, Optional<Document>> reader,
            boolean mayBeBlocked) {
        this.cluster = cluster;
        this.mayBeBlocked = mayBeBlocked;
        this.target = target;
        var flags = new RoutingFlags(
                given.manifestNamespace(),
                requireNonNullElse(given.mode(), Mode.GATEWAY_API),
                given.ingressClass(),
                given.gatewayNamespace(),
                given.gatewayName(),
                target.name(),
                given.proxyBufferSize(),
                given.failureLimit(),
                given.deletionGuard());
        this.snapshots = new Snapshots(cluster, flags, reader);
    }

    /** Whether routes are migrated to this implementation before the Gateway's class changes, so with no status. */
    public static boolean precedesClassChange(GatewayImplementation target) {
        return !target.migrationGrace().isZero();
    }

    public GatewaySwitchStep next(String hostname, Instant now) {
        Inputs inputs = snapshots.of(hostname);
        Snapshot actual = inputs.snapshot();
        if (actual.policy().block().isPresent()) {
            return Finished.NOT_APPLICABLE;
        }
        var context = PlanContext.fresh(now, RetryState.FIRST, name -> Optional.empty());
        Optional<String> namespace =
                actual.declaration().map(declared -> declared.lease().namespace());
        if (namespace.isEmpty()) {
            return actual.claims().isEmpty()
                    ? Finished.NOT_APPLICABLE
                    : new Failed(status(Planner.plan(inputs, context)).message());
        }
        if (actual.manifest(namespace.get()).isEmpty()) {
            return Finished.NO_MANIFEST;
        }
        var ref = new Ref(Kind.HTTP_ROUTE, namespace.get(), hostname);
        Route route = actual.route(ref).orElse(null);
        if (route == null && (mayBeBlocked || !actual.config().mode().kinds().contains(Kind.HTTP_ROUTE))) {
            return Finished.NOT_APPLICABLE;
        }
        Plan plan = Planner.plan(snapshots.of(hostname, config -> forced(config, route)), context);
        List<Action> writes =
                plan.actions().stream().filter(action -> isWanted(action, ref)).toList();
        GatewaySwitchStep step =
                writes.isEmpty() ? withNothingToWrite(status(plan), route, actual.extensions()) : new Write(writes);
        boolean changes = step instanceof Write
                || (step instanceof Wait wait && !wait.afterTimeout().isEmpty());
        return obstacle(actual, route)
                .filter(unused -> changes)
                .<GatewaySwitchStep>map(why -> new Failed(ref + " must be changed, but " + why + "."))
                .orElse(step);
    }

    /** Whether the target could not serve this route as it is. */
    public boolean isIncompatible(Document document) {
        Route route = document.partial() && document.hasLeaseLabels()
                ? snapshots
                        .of(document.meta().name())
                        .snapshot()
                        .route(document.meta().ref())
                        .orElse(new Route(document))
                : new Route(document);
        return route.lease().isPresent()
                && GatewayImplementations.isIncompatible(
                        route, Extension.in(cluster, route.ref().namespace()), target.name());
    }

    /** Plans as if nothing were suspended or paused, to find out whether such a route needs a change. */
    private RoutingConfig forced(RoutingConfig config, @Nullable Route route) {
        ParentRef gateway = config.routes().gateway();
        Map<String, String> annotations = config.routes().annotations();
        if (route != null && cluster.capabilities().hidden(Kind.OPERATOR)) {
            // A HostnameOperator that we may not read can be the source of these, so they stay.
            gateway = route.parentRef().orElse(gateway);
            annotations = route.annotationsFromTheSpec().stream()
                    .collect(toMap(
                            key -> key,
                            key -> route.json()
                                    .at("/metadata/annotations")
                                    .path(key)
                                    .asText()));
        }
        var routes = new RoutingConfig.Routes(
                Mode.GATEWAY_API,
                RoutingConfig.ModeSource.FLAG,
                config.routes().ingressClass(),
                gateway,
                target.name(),
                annotations);
        return new RoutingConfig(
                config.operator(), routes, config.dns(), config.tls(), Set.of(RoutingConfig.Switch.IGNORE_PAUSE), null);
    }

    private static boolean isWanted(Action action, Ref route) {
        Ref object = action.target();
        return object.equals(route)
                ? !(action instanceof Action.Delete)
                : object.kind().role() == Kind.Role.EXTENSION
                        && object.namespace().equals(route.namespace());
    }

    private Optional<String> obstacle(Snapshot actual, @Nullable Route route) {
        RoutingConfig config = actual.config();
        String provider = config.routes().provider();
        if (!provider.equals(target.name()) && !provider.equals(GatewayImplementations.AUTO)) {
            return Optional.of(
                    "HostnameOperator %s sets spec.gateway.provider to %s".formatted(config.operator(), provider));
        }
        Optional<String> controller =
                actual.parents().controllerName(config.routes().gateway());
        // HostnameOperators that we may not read are no obstacle, because the route keeps what they configured.
        boolean failing = Planner.watchedKinds().stream().anyMatch(actual.capabilities()::failing);
        var known = new RoutingConfig(
                config.operator(),
                config.routes(),
                config.dns(),
                config.tls(),
                config.switches(),
                failing ? config.doubt() : null);
        return new WriteGate(known, actual.capabilities(), RetryState.FIRST)
                .extensions(route)
                .map(WriteGate.Hold::why)
                .or(() -> controller
                        .flatMap(GatewayImplementations::ofController)
                        .filter(other -> !other.equals(target) && !precedesClassChange(target))
                        .map(other -> "the Gateway still has a class of " + other.name() + ". Change its class first"));
    }

    private GatewaySwitchStep withNothingToWrite(
            HostnameStatus status, @Nullable Route route, List<Extension> extensions) {
        if (route == null && condition(status, Condition.ROUTED).has(Trait.WITHHOLDS_ROUTE)) {
            return Finished.NOT_APPLICABLE;
        }
        Optional<ConditionResult> fault = Stream.of(Condition.RESOLVED, Condition.ROUTED)
                .map(type -> condition(status, type))
                .filter(result -> !result.isTrue() && !result.hasReason(RouteReason.HOSTNAME_RESERVED))
                .findFirst();
        boolean awaitsAllowList = route != null
                && fault.filter(result -> result.hasReason(RouteReason.POLICY_NOT_ENFORCED))
                        .isPresent()
                && hasAllowListObject(route, extensions);
        if ((fault.isPresent() && !awaitsAllowList) || route == null) {
            return new Failed(fault.map(ConditionResult::message).orElse(status.message()));
        }
        Map<Boolean, List<Extension>> byTarget = GatewayImplementations.extensionsOf(route.ref(), extensions).stream()
                .filter(extension -> !extension.meta().deleting())
                .collect(partitioningBy(extension -> target.owns(extension, route.ref())));
        List<Action> leftovers = byTarget.getOrDefault(false, List.of()).stream()
                .<Action>map(extension -> new Action.Delete(extension.meta(), "its route no longer needs it"))
                .toList();
        // A filter that the route still refers to must stay. The command reports that route as incompatible.
        if (!leftovers.isEmpty() && !GatewayImplementations.isIncompatible(route, extensions, target.name())) {
            return new Wait("The Gateway may still use the route's former filters.", leftovers);
        }
        if (awaitsAllowList) {
            return new Wait(fault.orElseThrow().message(), List.of());
        }
        return precedesClassChange(target)
                ? Finished.MIGRATED
                : awaitAcceptance(
                        condition(status, Condition.OPTIONS_ENFORCED), route, byTarget.getOrDefault(true, List.of()));
    }

    /** Whether the object that carries the allow-list is written, and the Gateway has not rejected it. */
    private static boolean hasAllowListObject(Route route, List<Extension> extensions) {
        return extensions.stream()
                .filter(extension -> PolicyExtension.is(extension)
                        && extension.meta().name().equals(PolicyExtension.nameFor(route.ref())))
                .anyMatch(extension ->
                        extension.acceptance().filter(ConditionResult::isFalse).isEmpty());
    }

    /** An option that the Gateway can never enforce is no failure. A rejected policy or filter is. */
    private static GatewaySwitchStep awaitAcceptance(ConditionResult enforced, Route route, List<Extension> ours) {
        if (ours.stream()
                .filter(Extension::acknowledged)
                .flatMap(each -> each.acceptance().stream())
                .anyMatch(ConditionResult::isFalse)) {
            return new Failed(enforced.message());
        }
        boolean settled = enforced.isTrue()
                || (enforced.isFalse()
                        && !route.awaitsGateway()
                        && ours.stream().allMatch(Extension::acknowledged));
        return settled ? Finished.MIGRATED : new Wait(enforced.message(), List.of());
    }

    private static HostnameStatus status(Plan plan) {
        return Outcome.of(plan, Optional.empty()).reports().get(0).status();
    }

    private static ConditionResult condition(HostnameStatus status, String type) {
        return Condition.find(status.conditions(), type).orElseThrow().result();
    }
}
