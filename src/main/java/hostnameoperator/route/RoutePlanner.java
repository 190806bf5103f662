package hostnameoperator.route;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.GatewayHealth;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.cluster.RouteSpec;
import hostnameoperator.core.Action;
import hostnameoperator.core.Effects;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteEdits;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import hostnameoperator.core.WriteGate;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.ProxyAnswers;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Plans the create or update of each route. It sets {@code Routed}, {@code Admitted}, {@code OptionsEnforced} and,
 * while that is False, {@code GatewayReady}.
 */
public final class RoutePlanner {
    private static final ConditionResult NO_ROUTE =
            ConditionResult.unknown(CommonReason.NOT_ROUTED, "There is no route yet.");
    private static final ConditionResult OUT_OF_DATE =
            ConditionResult.unknown(CommonReason.NOT_ROUTED, "The route is out of date.");
    private static final ConditionResult NO_GATEWAY =
            ConditionResult.unknown(CommonReason.NOT_ROUTED, "The route has no Gateway to enforce its options.");

    private RoutePlanner() {}

    public static RoutePlans plan(
            ResolvedHostname host, Verdicts verdicts, RouteEdits edits, Map<Kind, Enforcement> enforcements) {
        List<RoutePlan> all = host.targets().stream()
                .map(target -> plan(host, target, verdicts, edits, enforcements))
                .toList();
        List<RoutePlan> wanted = RoutePlans.wanted(all);
        var effects = new Effects.Builder(host.context());
        effects.setCondition(Condition.ROUTED, worst(wanted, RoutePlan::routed));
        effects.setCondition(Condition.ADMITTED, worst(wanted, RoutePlan::admitted));
        effects.setCondition(
                Condition.OPTIONS_ENFORCED,
                ProxyAnswers.addFields(worst(wanted, RoutePlan::optionsEnforced), enforcements));
        all.stream().flatMap(plan -> gatewayDefect(host, plan).stream()).forEach(defect -> {
            effects.setCondition(Condition.GATEWAY_READY, defect.result());
            effects.reportToStaff(Condition.GATEWAY_READY, defect.subject().toString());
        });
        return new RoutePlans(all, enforcements, effects.build());
    }

    /** A route that is refused has that as its one problem. */
    private static Optional<GatewayHealth.Defect> gatewayDefect(ResolvedHostname host, RoutePlan plan) {
        return Optional.ofNullable(plan.target().current())
                .filter(route -> !plan.admitted().isFalse())
                .flatMap(host.snapshot().parents()::health)
                .flatMap(GatewayHealth::defect);
    }

    /** Writes the closure of each route that is not among the planned ones. */
    public static Effects closeOthers(
            Snapshot snapshot, PlanContext context, List<RouteTarget> planned, Verdicts verdicts) {
        var effects = new Effects.Builder(context);
        snapshot.routes().stream()
                .filter(route ->
                        planned.stream().noneMatch(target -> target.ref().equals(route.ref())))
                .forEach(route -> verdicts.latest(Verdict.Close.class, route.ref())
                        .flatMap(close -> route.edited(List.of(close.edit())))
                        .ifPresent(json -> effects.write(new Action.Update(route.document(), json))));
        return effects.build();
    }

    private static RoutePlan plan(
            ResolvedHostname host,
            RouteTarget target,
            Verdicts verdicts,
            RouteEdits edits,
            Map<Kind, Enforcement> enforcements) {
        if (target.conflict() != null) {
            return new RoutePlan(target, List.of(), target.conflict(), NO_ROUTE, false, NO_ROUTE, null);
        }
        Ref ref = target.ref();
        Route route = target.current();
        Enforcement enforcement = requireNonNull(enforcements.get(ref.kind()));
        Optional<Action> write = write(host, target, verdicts.withClosure(ref, edits.on(ref.kind())));
        Verdict verdict = verdicts.strictest(ref);
        Optional<ConditionResult> held = verdict instanceof Verdict.Refuse refuse
                ? Optional.of(refuse.routed())
                : write.flatMap(needed -> host.gate()
                        .routeWrite(ref, route)
                        .map(hold -> explain(ref, hold))
                        .or(() -> verdict instanceof Verdict.Withhold withhold
                                ? Optional.of(withhold.routed())
                                : Optional.empty()));
        List<Action> actions = held.isPresent() || verdict instanceof Verdict.TakeDown
                ? List.of()
                : enforcement.writes().around(write);
        ConditionResult routed = verdicts.latest(Verdict.Flag.class, ref)
                .map(Verdict.Flag::routed)
                .or(() -> held)
                .orElseGet(() -> routed(host, target, write));
        if (route == null) {
            return new RoutePlan(target, actions, routed, NO_ROUTE, false, NO_ROUTE, null);
        }
        RouteParents parents = host.snapshot().parents();
        ConditionResult admitted = parents.admission(route);
        ConditionResult options = admitted.hasReason(RouteReason.GATEWAY_NOT_FOUND)
                ? NO_GATEWAY
                : enforcement.answers().aboutOptions(ref.kind());
        return new RoutePlan(
                target,
                actions,
                routed,
                admitted,
                admitted.isTrue() && parents.health(route).stream().allMatch(GatewayHealth::canTakeOver),
                write.isPresent() ? OUT_OF_DATE : options,
                enforcement.report(ref).given(write.isEmpty(), admitted));
    }

    private static Optional<Action> write(ResolvedHostname host, RouteTarget target, List<RouteEdit> edits) {
        Route route = target.current();
        boolean keepsConfig = route != null && !host.config().accepted();
        var spec = new RouteSpec(
                host.declaration(),
                keepsConfig || target.pinned() ? null : target.parent(),
                keepsConfig ? null : host.config().routes().annotations(),
                edits);
        return route == null
                ? Optional.of(new Action.Create(
                        target.ref(), Route.create(target.ref(), target.inheritedAnnotations(), spec), null))
                : route.update(spec).map(json -> new Action.Update(route.document(), json));
    }

    private static ConditionResult explain(Ref ref, WriteGate.Hold hold) {
        if (hold instanceof WriteGate.Suspended) {
            return ConditionResult.ofFalse(
                    CommonReason.SUSPENDED,
                    "%s must be written, but %s. Set spec.suspend to false.".formatted(ref, hold.why()));
        }
        if (hold instanceof WriteGate.Paused) {
            return ConditionResult.ofFalse(
                    RouteReason.PAUSED,
                    "%s must be changed, but it is paused. Remove its annotation %s.".formatted(ref, Route.PAUSED));
        }
        if (!(hold instanceof WriteGate.Failed failed)) {
            return ConditionResult.ofFalse(
                    CommonReason.REFUSED, "%s cannot be written, because %s.".formatted(ref, hold.why()));
        }
        return failed.failure().type() == Failure.Type.NAMESPACE_MISSING
                ? ConditionResult.ofFalse(
                        RouteReason.NAMESPACE_NOT_FOUND,
                        "The lease's namespace is missing or being deleted. If the lease is closed, delete "
                                + "the ProviderHost. The namespace is " + ref.namespace() + ".")
                : ConditionResult.ofFalse(
                        CommonReason.REFUSED,
                        "Writing the %s failed: %s"
                                .formatted(ref.kind(), failed.failure().message()));
    }

    private static ConditionResult routed(ResolvedHostname host, RouteTarget target, Optional<Action> write) {
        Ref ref = target.ref();
        if (write.isPresent()) {
            return ConditionResult.ofFalse(
                    CommonReason.NOT_WRITTEN,
                    "%s %s. The operator has not written it yet."
                            .formatted(ref, target.current() == null ? "does not exist" : "is out of date"));
        }
        return ConditionResult.ofTrue(
                RouteReason.ROUTED,
                target.pinned()
                        ? "%s stays where it is, because %s does not exist."
                                .formatted(ref, host.config().parentRef(ref.kind()))
                        : ref + " is up to date.");
    }

    /**
     * Where a hostname has two routes, the worse one gives the condition. If both are fine, both messages are shown.
     */
    private static ConditionResult worst(List<RoutePlan> plans, Function<RoutePlan, ConditionResult> condition) {
        List<ConditionResult> results = plans.stream().map(condition).distinct().toList();
        ConditionResult worst = Collections.min(results, ConditionResult.WORST_FIRST);
        return worst.isTrue()
                ? worst.withMessage(
                        results.stream().map(ConditionResult::message).collect(joining(" ")))
                : worst;
    }
}
