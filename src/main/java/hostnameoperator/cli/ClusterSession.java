package hostnameoperator.cli;

import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.kube.ApiReader;
import hostnameoperator.kube.PolicyDeletionCheck;
import hostnameoperator.kube.ResourceWriter;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.rbac.CapabilityProbe;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.plan.Planner;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/**
 * What a command that runs once works with. Its store is filled by one list of each kind, and is not watched.
 *
 * @param holds what the {@link DryRunGuard} has decided
 * @param pruned the names of the HostnamePolicies that a plan assumes staff to have deleted
 */
record ClusterSession(
        LiveCluster cache,
        AtomicReference<DeletionHolds> holds,
        Set<String> pruned,
        ApiReader reader,
        ResourceWriter writer) {
    /** Needs only the permission to list. Permissions to write are assumed, and are not checked. */
    static ClusterSession load(RestClient client, String manifestNamespace, Scope scope) throws ClusterAccessException {
        var store =
                new ClusterStore(client, manifestNamespace, Planner.watches(), MonotonicClock.SYSTEM, Timings.DEFAULT);
        var probe = new CapabilityProbe(client, store);
        var policies = new PolicyDeletionCheck(client, store, probe, MonotonicClock.SYSTEM);
        scope.load(store);
        try {
            probe.probeReading();
            policies.update();
        } catch (RequestFailedException e) {
            throw new ClusterAccessException("Cannot tell which CRDs are installed: " + e.getMessage());
        }
        var holds = new AtomicReference<>(DeletionHolds.OFF);
        Set<String> pruned = new HashSet<>();
        var cluster = new LiveCluster(
                store,
                probe::latest,
                holds::get,
                source -> pruned.contains(source.policy()) || policies.wasDeleted(source),
                // A command has no queue, so it plans as if each hostname were the next.
                hostname -> Optional.of(Set.of()));
        return new ClusterSession(
                cluster, holds, pruned, new ApiReader(client), new ResourceWriter(client, () -> true, store, probe));
    }
}
