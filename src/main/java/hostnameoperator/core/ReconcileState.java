package hostnameoperator.core;

import hostnameoperator.api.HostnameStatus;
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
 * @param firstSeen see {@link Effects#firstSeen}
 * @param inherited the annotations for each route that is yet to be created after a move. Where a webhook makes the
 *     former route go first, the HostnameRecord has them too.
 * @param reported a plan passes this on unchanged
 */
public record ReconcileState(
        Set<String> declaredIn,
        Set<String> routeUids,
        Set<Ref> allowListed,
        Set<String> activeExtensionUids,
        Map<String, Instant> firstSeen,
        Map<Ref, Map<String, String>> inherited,
        Reported reported) {
    public static final ReconcileState NONE =
            new ReconcileState(Set.of(), Set.of(), Set.of(), Set.of(), Map.of(), Map.of(), Reported.NONE);

    /**
     * What was worked out with the last status.
     *
     * @param statuses by ProviderHost, for when there is no binding or it has not been written yet
     * @param firstSeen when each wait of the {@code Serving} condition began
     * @param history unlike the rest, it is kept for a while after the hostname has gone
     */
    public record Reported(Map<String, HostnameStatus> statuses, Map<String, Instant> firstSeen, HistoryState history) {
        public static final Reported NONE = new Reported(Map.of(), Map.of(), HistoryState.NONE);
    }

    public static ReconcileState ofAllowListed(Set<Ref> routes) {
        return new ReconcileState(Set.of(), Set.of(), routes, Set.of(), Map.of(), Map.of(), Reported.NONE);
    }

    public Map<String, HostnameStatus> statuses() {
        return reported.statuses;
    }

    public HistoryState history() {
        return reported.history;
    }

    public ReconcileState with(Reported other) {
        return new ReconcileState(declaredIn, routeUids, allowListed, activeExtensionUids, firstSeen, inherited, other);
    }

    public ReconcileState with(HistoryState other) {
        return with(new Reported(reported.statuses, reported.firstSeen, other));
    }
}
