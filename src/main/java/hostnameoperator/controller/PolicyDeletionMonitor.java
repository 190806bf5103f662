package hostnameoperator.controller;

import hostnameoperator.api.Restrictions;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.controller.queue.Priority;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.core.Bindings;
import hostnameoperator.kube.PolicyDeletionCheck;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.runtime.Component;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Queues the hostnames whose block or allow-list can be lifted, because staff have deleted its HostnamePolicy. */
@Component
final class PolicyDeletionMonitor {
    private static final Logger LOG = Logger.getLogger(PolicyDeletionMonitor.class.getName());

    private final ClusterView cache;
    private final PolicyDeletionCheck check;
    private final WorkerPool workers;
    private boolean readFailed;

    @Inject
    PolicyDeletionMonitor(ClusterView cache, PolicyDeletionCheck check, WorkerPool workers) {
        this.cache = cache;
        this.check = check;
        this.workers = workers;
    }

    /** Called periodically. */
    void update() {
        try {
            Set<Restrictions.Source> deleted = check.update();
            readFailed = false;
            if (!deleted.isEmpty()) {
                queueRestrictedBy(deleted);
            }
        } catch (RequestFailedException e) {
            LOG.log(
                    readFailed ? Level.FINE : Level.WARNING,
                    "No block or allow-list is lifted, because the HostnamePolicy CRD cannot be checked: "
                            + e.getMessage());
            readFailed = true;
        }
    }

    private void queueRestrictedBy(Set<Restrictions.Source> policies) {
        cache.bindings().stream()
                .filter(binding -> binding.restrictedBy().anyMatch(policies::contains))
                .forEach(binding -> workers.add(Bindings.keyOf(binding, cache), Priority.URGENT));
    }
}
