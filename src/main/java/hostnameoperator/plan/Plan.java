package hostnameoperator.plan;

import hostnameoperator.net.Queries;
import hostnameoperator.plan.route.PendingDeletion;
import hostnameoperator.plan.route.Removal;
import hostnameoperator.plan.status.HostnameReport;
import hostnameoperator.plan.status.StatusAction;
import hostnameoperator.plan.tls.OrderReport;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What to do about one hostname, and its status.
 *
 * @param actions in order. After one fails, the rest are dropped and the hostname is planned again.
 * @param statusActions the writes to bindings, which are due once no action is left
 * @param deletions the routes to delete, now or later
 * @param reports they describe the snapshot, and not what the actions will bring about
 * @param state to pass in with the next snapshot
 * @param dns the look-ups that this plan depends on
 * @param nextCheck when this plan will change even if nothing in the cluster does
 * @param record the write to the HostnameRecord, which is due before any action
 * @param removals the routes that may go only if the deletion guard agrees
 */
public record Plan(
        List<Action> actions,
        List<StatusAction> statusActions,
        List<PendingDeletion> deletions,
        Optional<StatusAction.WriteRecord> record,
        List<Removal> removals,
        List<HostnameReport> reports,
        ReconcileState state,
        Queries dns,
        OrderReport order,
        Optional<Instant> nextCheck) {

    /** Whether something is missing or refused, so that the hostname should be retried. */
    public boolean failing() {
        return reports.stream().anyMatch(report -> report.progress().retrying());
    }
}
