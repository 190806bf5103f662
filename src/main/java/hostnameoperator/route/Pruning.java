package hostnameoperator.route;

import hostnameoperator.core.Action;
import hostnameoperator.core.Effects;
import hostnameoperator.core.HoldLabel;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Meta;
import java.util.List;

/**
 * The routes that should go.
 *
 * @param deletions now or later
 * @param deletes the writes for those that are due now
 * @param withheld the removals that the deletion guard holds, or has yet to clear
 * @param leftovers routes of a kind that is not wanted. They stay, because the HostnameOperator does not set the mode.
 */
public record Pruning(
        List<PendingDeletion> deletions,
        List<Action> deletes,
        List<PendingDeletion> withheld,
        List<Meta> leftovers,
        Effects effects) {
    /** A finalizer for a held route would keep a deleted manifest namespace from going, and so from being restored. */
    public List<PendingDeletion> deletionsThatKeepBindings(Snapshot snapshot) {
        boolean terminating = snapshot.isTerminating(snapshot.flags().manifestNamespace());
        return deletions.stream()
                .filter(deletion -> !(terminating
                        && snapshot.route(deletion.route().ref())
                                .flatMap(route -> HoldLabel.cause(route, snapshot))
                                .isPresent()))
                .toList();
    }
}
