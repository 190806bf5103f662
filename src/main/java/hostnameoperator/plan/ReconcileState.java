package hostnameoperator.plan;

import hostnameoperator.api.HostnameStatus;
import hostnameoperator.plan.status.HistoryState;
import hostnameoperator.resource.Ref;
import java.time.Instant;
import java.util.Map;
import java.util.Set;

/**
 * What one plan passes on to the next. A restart loses it, which only makes the operator wait longer or delete less.
 *
 * @param declaredIn the namespaces of the leases that this hostname was declared for
 * @param routeUids the routes that were seen to be ours
 * @param allowListed the routes that were planned under a policy's allow-list. Some may not have been seen yet.
 * @param activeExtensionUids the policies and filters that were seen while their implementation was in use. After a
 *     change of class they are left over, and not a sign that someone is preparing a migration.
 * @param waitingSince when each wait to delete a route began
 * @param firstSeen by UID, when each policy or filter that prepares a migration appeared. Under other keys, when
 *     each wait of the {@code Serving} condition began.
 * @param inherited the annotations for each route that is yet to be created after a move. Where a webhook makes the
 *     former route go first, the HostnameRecord has them too.
 * @param statuses by ProviderHost, for when there is no binding or it has not been written yet
 * @param history unlike the rest, it is kept for a while after the hostname has gone
 */
public record ReconcileState(
        Set<String> declaredIn,
        Set<String> routeUids,
        Set<Ref> allowListed,
        Set<String> activeExtensionUids,
        Map<String, Instant> waitingSince,
        Map<String, Instant> firstSeen,
        Map<Ref, Map<String, String>> inherited,
        Map<String, HostnameStatus> statuses,
        HistoryState history) {

    public static final ReconcileState NONE = new ReconcileState(
            Set.of(), Set.of(), Set.of(), Set.of(), Map.of(), Map.of(), Map.of(), Map.of(), HistoryState.NONE);

    public ReconcileState with(HistoryState other) {
        return new ReconcileState(
                declaredIn,
                routeUids,
                allowListed,
                activeExtensionUids,
                waitingSince,
                firstSeen,
                inherited,
                statuses,
                other);
    }
}
