package hostnameoperator.plan;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.core.Action;
import hostnameoperator.core.Needs;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.Removal;
import hostnameoperator.core.Resolution;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Write;
import hostnameoperator.core.WriteGate;
import hostnameoperator.record.RecordWrite;
import hostnameoperator.resource.Ref;
import hostnameoperator.route.Pruning;
import hostnameoperator.tls.OrderReport;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What to do about one hostname. Its status is worked out from this, but is no part of it.
 *
 * @param resolutions one for each claim, in order
 * @param record the write to the HostnameRecord, which is due before any action
 * @param state to pass in with the next inputs
 */
public record Plan(
        Inputs inputs,
        PlanContext context,
        WriteGate gate,
        List<Resolution> resolutions,
        Steps steps,
        Pruning pruning,
        Optional<RecordWrite> record,
        OrderReport order,
        ReconcileState state) {
    public Snapshot snapshot() {
        return inputs.snapshot();
    }

    public Ownership ownership() {
        return new Ownership(snapshot(), context.state());
    }

    /**
     * In order. After one fails, the rest are dropped and the hostname is planned again. Deletes go first, because a
     * route that is due for deletion may be what blocks a new one.
     */
    public List<Action> actions() {
        Set<Ref> deleted = pruning.deletes().stream().map(Action::target).collect(toSet());
        return Stream.of(
                        pruning.deletes().stream(),
                        steps.routes().all().stream()
                                .filter(route -> !deleted.contains(route.ref()))
                                .flatMap(route -> route.actions().stream()),
                        steps.effects().writes().stream().filter(action -> !deleted.contains(action.target())))
                .flatMap(actions -> actions)
                .toList();
    }

    /** The write to the HostnameRecord, unless it has already failed in this try. */
    Optional<RecordWrite> dueRecord() {
        return record.filter(write -> gate.failed(write.target()).isEmpty());
    }

    /** The record comes first, and alone, so that the actions are planned with it stored. */
    public List<? extends Write> nextWrites() {
        return dueRecord().<List<? extends Write>>map(List::of).orElseGet(this::actions);
    }

    /** The routes that may go only if the deletion guard agrees. */
    public List<Removal> removals() {
        return steps.effects().removals();
    }

    /** What this plan depends on. Its status may need more. */
    public Needs needs() {
        return steps.effects().needs();
    }
}
