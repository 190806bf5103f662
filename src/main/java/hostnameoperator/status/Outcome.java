package hostnameoperator.status;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.ServingReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Needs;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.Resolution;
import hostnameoperator.core.Snapshot;
import hostnameoperator.plan.Plan;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.runtime.Memo;
import hostnameoperator.serving.Routing;
import hostnameoperator.serving.ServingInputs;
import hostnameoperator.serving.ServingPlan;
import hostnameoperator.serving.ServingPlanner;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A plan, with the status that follows from it.
 *
 * @param reports they describe the plan's inputs, and not what its actions will bring about
 * @param state to pass in with the next inputs
 * @param nextCheck when the plan or the status will change even if nothing in the cluster does
 * @param needs those of the plan and of the status
 */
public record Outcome(
        Plan plan, List<HostnameReport> reports, ReconcileState state, Optional<Instant> nextCheck, Needs needs) {
    /** {@code servingInputs} is empty for a command that does not report whether the site serves. */
    public static Outcome of(Plan plan, Optional<ServingInputs> servingInputs) {
        PlanContext context = plan.context();
        Ownership ownership = plan.ownership();
        Effects effects = plan.steps().effects();
        var routing = new Routing(
                plan.resolutions().stream().findFirst().map(Resolution::result),
                effects.condition(Condition.ROUTED),
                plan.steps().routes().targets(),
                plan.inputs().reservationInForce());
        ServingPlan serving = servingInputs
                .map(inputs -> ServingPlanner.plan(ownership, context, inputs, routing))
                .orElse(ServingPlan.NONE);
        List<Meta> ours = ownership.ours();
        HistoryPlanner.Result history = new HistoryPlanner(
                        plan.snapshot(),
                        context.state().history(),
                        ours,
                        plan.actions().isEmpty(),
                        context.wallTime())
                .addTo(new StatusBuilder(plan.snapshot(), context, plan.pruning(), ours)
                        .reports(
                                plan.resolutions(),
                                plan.steps(),
                                serving,
                                BindingPlanner.of(plan).outlivingTheirHost()));
        var reported = new ReconcileState.Reported(
                history.reports().stream()
                        .collect(Collectors.toUnmodifiableMap(HostnameReport::name, HostnameReport::status)),
                serving.effects().firstSeen(),
                history.state());
        return new Outcome(
                plan,
                history.reports(),
                plan.state().with(reported),
                Effects.merge(effects, serving.effects()).recheck(),
                // With no report, nobody would see whether the site serves.
                history.reports().isEmpty()
                        ? plan.needs()
                        : plan.needs().and(serving.effects().needs()));
    }

    /**
     * The outcome of a plan that follows a write to a binding. The reports are worked out again only if what they
     * describe has changed meanwhile, or if someone else has written a status that they should follow from.
     */
    public Outcome after(Plan next, Optional<ServingInputs> servingInputs) {
        if (!described(next).equals(described(plan))
                || !reports.stream().allMatch(report -> isOurs(report, next.snapshot()))) {
            return of(next, servingInputs);
        }
        List<HostnameReport> stamped = reports.stream()
                .map(report -> Optional.ofNullable(next.snapshot().bindings().get(report.name()))
                        .map(binding -> report.with(Memo.shared(report.status()
                                .following(
                                        report.status().conditions(),
                                        binding.meta().generation()))))
                        .orElse(report))
                .toList();
        return new Outcome(
                next,
                stamped,
                next.state(),
                Stream.concat(nextCheck.stream(), next.steps().effects().recheck().stream())
                        .min(Instant::compareTo),
                needs.and(next.needs()));
    }

    /** Whether a report's binding has the status that it had before, or the one that the report gives it. */
    private boolean isOurs(HostnameReport report, Snapshot later) {
        HostnameStatus stored = later.storedStatuses().get(report.name());
        return Objects.equals(stored, snapshot().storedStatuses().get(report.name()))
                || (stored != null && stored.results().equals(report.status().results()));
    }

    private static List<Object> described(Plan plan) {
        return List.of(
                plan.context().attempt(),
                plan.inputs().version(),
                plan.actions(),
                plan.resolutions(),
                plan.steps().effects().conditions(),
                plan.pruning().deletions(),
                plan.ownership().ours(),
                BindingPlanner.of(plan).outlivingTheirHost());
    }

    /**
     * The statuses that a standby shows. A new hostname has none until the leader has written its route, and it is not
     * down meanwhile.
     */
    public Map<String, HostnameStatus> leadersStatuses() {
        Map<String, HostnameStatus> statuses = new HashMap<>(snapshot().storedStatuses());
        reports.stream()
                .filter(report -> snapshot().capabilities().canWrite(Kind.BINDING)
                        && report.status().reason().equals(CommonReason.NOT_WRITTEN.toString()))
                .forEach(report -> statuses.computeIfAbsent(report.name(), unused -> awaited()));
        return statuses;
    }

    private HostnameStatus awaited() {
        var result = ConditionResult.unknown(ServingReason.STARTING, "The leader has not reported on it yet.");
        return new HostnameStatus(
                HostnameStatus.State.PENDING,
                result.message(),
                Stream.of(Condition.SERVING, Condition.READY)
                        .map(type -> Condition.of(
                                type, result, 1, List.of(), plan.context().wallTime()))
                        .toList());
    }

    public Snapshot snapshot() {
        return plan.snapshot();
    }

    /**
     * The writes to bindings, which are due once no action is left. Until the HostnameRecord is stored, a binding may
     * be all that names the former owner, so only its status is written.
     */
    public List<StatusAction> statusActions() {
        List<StatusAction> planned = BindingPlanner.of(plan).actions(reports);
        return plan.record().stream().allMatch(write -> write.spec().holders().isEmpty())
                ? planned
                : planned.stream()
                        .filter(StatusAction.PatchStatus.class::isInstance)
                        .toList();
    }

    /** Whether something is missing or refused, so that the hostname should be retried. */
    public boolean failing() {
        return reports.stream().anyMatch(report -> report.progress().retrying());
    }
}
