package hostnameoperator.controller;

import hostnameoperator.cluster.ClusterView;
import hostnameoperator.controller.queue.Priority;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.controller.status.SyncState;
import hostnameoperator.kube.store.ClusterListener;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.Component;
import hostnameoperator.serving.Probing;
import hostnameoperator.serving.ServingInputs;
import hostnameoperator.serving.ServingKinds;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Receives the events of the kinds in the background, such as Services and the pods of proxies. A change queues its
 * hostnames with the lowest priority, so it never goes before a route.
 */
@Component
final class ServingMonitor implements ClusterListener {
    private static final Logger LOG = Logger.getLogger(ServingMonitor.class.getName());

    private final ClusterView cache;
    private final EventMapper mapper;
    private final WorkerPool workers;
    private final SyncState syncState;
    private final ServingInputs inputs;

    /** Changes that concern every hostname are collected until the next tick. */
    private final AtomicBoolean allChanged = new AtomicBoolean();

    private final Set<String> loggedAsOff = new HashSet<>();

    @Inject
    ServingMonitor(ClusterView cache, EventMapper mapper, WorkerPool workers, SyncState syncState, Probing probing) {
        this.cache = cache;
        this.mapper = mapper;
        this.workers = workers;
        this.syncState = syncState;
        this.inputs = new ServingInputs(cache, cache, probing);
    }

    /** Called periodically. */
    void tick() {
        if (allChanged.getAndSet(false)) {
            queue(cache.hostnames());
        }
    }

    ServingInputs inputs() {
        return inputs;
    }

    @Override
    public void onChange(Resource resource, @Nullable Resource before) {
        queueAffected(resource, before, false);
    }

    @Override
    public void onDelete(Resource resource) {
        queueAffected(resource, null, true);
    }

    private void queueAffected(Resource resource, @Nullable Resource before, boolean deleted) {
        if (!syncState.synced()) {
            return;
        }
        queue(mapper.prioritized(resource, before, deleted, false).keySet());
        if (mapper.concernsAll(resource, before, deleted)) {
            allChanged.set(true);
        }
    }

    @Override
    public void onMutationExpired(Resource resource) {
        // Nothing is written to these kinds, so the cache already shows what the expired record did.
    }

    @Override
    public synchronized void onAvailabilityChange() {
        if (syncState.synced()) {
            allChanged.set(true);
        }
        List<String> off = ServingKinds.disabledChecks(cache);
        loggedAsOff.retainAll(off);
        off.stream().filter(loggedAsOff::add).forEach(LOG::info);
    }

    void queue(Set<String> hostnames) {
        if (!hostnames.isEmpty()) {
            workers.add(hostnames.stream().collect(Collectors.toMap(name -> name, name -> Priority.STATUS)));
        }
    }
}
