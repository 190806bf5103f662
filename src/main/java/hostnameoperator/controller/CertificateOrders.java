package hostnameoperator.controller;

import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.kube.client.LeaderFence;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.plan.Plan;
import hostnameoperator.runtime.Component;
import hostnameoperator.tls.CertificateIndex;
import hostnameoperator.tls.OrderQueue;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Gives the {@link OrderQueue} what each plan found, and queues a hostname when its turn comes. */
@Component
public final class CertificateOrders {
    private final OrderQueue queue;
    private final ClusterStore store;
    private final WorkerPool workers;
    private final LeaderFence fence;

    @Inject
    CertificateOrders(ClusterStore store, OrderQueue queue, WorkerPool workers, LeaderFence fence) {
        this.store = store;
        this.queue = queue;
        this.workers = workers;
        this.fence = fence;
    }

    /** Returns true if the hostname has just got a place, so that it must be planned again. */
    synchronized boolean acquire(String hostname, Plan plan) {
        queue.observe(hostname, plan.order());
        return plan.order().request().isPresent()
                && fence.mayWrite()
                && queue.acquire(hostname, CertificateIndex.beingIssued(store));
    }

    synchronized void release(String hostname) {
        queue.release(hostname);
    }

    /** Called periodically. */
    void tick() {
        if (fence.mayWrite()) {
            workers.addAll(next());
        }
    }

    private synchronized List<String> next() {
        return queue.next(CertificateIndex.beingIssued(store));
    }

    public int issuing() {
        return CertificateIndex.beingIssued(store).size();
    }

    public synchronized int queued() {
        return queue.waiting();
    }

    public synchronized long stuck() {
        return queue.stuck();
    }

    public synchronized Optional<Instant> earliestExpiry() {
        return queue.earliestExpiry();
    }
}
