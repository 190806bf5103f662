package hostnameoperator.cli;

import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.kube.ProviderHostStorageReader;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.plan.Inputs;
import hostnameoperator.plan.Plan;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.route.DeletionGuard;
import hostnameoperator.runtime.DeletionDelays;
import java.time.Instant;
import java.util.Collection;
import java.util.function.Function;

/** Decides which deletions an operator would hold if it started now, so that a command's plans agree with it. */
record DryRunGuard(RestClient client, ClusterSession session, RoutingFlags flags, Snapshots snapshots) {

    /** Starts with every removal undecided. */
    void begin() throws ClusterAccessException {
        rereadProviderHosts();
        session.holds().set(flags.deletionGuard() ? DeletionHolds.UNDECIDED : DeletionHolds.OFF);
    }

    /** {@code planner} must have the DNS answers for these hostnames. */
    void decide(Collection<String> hostnames, Function<Inputs, Plan> planner) throws ClusterAccessException {
        if (!flags.deletionGuard()) {
            return;
        }
        Instant now = Instant.now();
        var guard = new DeletionGuard(DeletionDelays.DEFAULT);
        for (String hostname : hostnames) {
            Plan plan = planner.apply(snapshots.of(hostname));
            guard.observe(plan.snapshot(), plan.removals(), now);
        }
        var storage = new ProviderHostStorageReader(client, session.cache(), () -> now);
        try {
            if (guard.needsStorageRead(now)) {
                guard.observe(storage.read(), now);
            }
        } catch (RequestFailedException e) {
            throw new ClusterAccessException("Cannot check the ProviderHost CRD or its namespace: " + e.getMessage());
        }
        session.holds().set(guard.decide(now.plus(DeletionGuard.WAIT_LIMIT), storage.watchShowsNamespaceDeleted()));
    }

    /** Routes are listed after ProviderHosts, so a hostname that was declared in between looks like a deleted one. */
    private void rereadProviderHosts() throws ClusterAccessException {
        LiveCluster cache = session.cache();
        try {
            if (cache.hostnames().stream()
                    .anyMatch(name -> cache.providerHosts(name).isEmpty()
                            && cache.routes(name).stream().anyMatch(Document::hasLeaseLabels))) {
                cache.store().refreshAll(Kind.PROVIDER_HOST);
            }
        } catch (RequestFailedException e) {
            throw new ClusterAccessException("Cannot read ProviderHosts again: " + e.getMessage());
        }
    }
}
