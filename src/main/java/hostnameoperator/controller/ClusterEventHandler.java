package hostnameoperator.controller;

import hostnameoperator.cluster.ClusterView;
import hostnameoperator.controller.queue.Priority;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.controller.status.OperatorStatusWriter;
import hostnameoperator.controller.status.SyncState;
import hostnameoperator.kube.store.ClusterListener;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.Component;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Receives the informers' events, and queues the hostnames that each one affects. */
@Component
final class ClusterEventHandler implements ClusterListener {
    /** The kinds that a HostnameOperator's status depends on. */
    private static final Set<Kind.Role> OPERATOR_INPUTS =
            Set.of(Kind.Role.OPERATOR, Kind.Role.ISSUANCE, Kind.Role.ROUTE_PARENT);

    private final ClusterView cache;
    private final EventMapper mapper;
    private final OwnWrites ownWrites;
    private final WorkerPool workers;
    private final SyncState syncState;
    private final RouteActivity routeActivity;
    private final CapabilityMonitor capabilities;
    private final OperatorStatusWriter operatorStatus;

    @Inject
    ClusterEventHandler(
            ClusterView cache,
            EventMapper mapper,
            OwnWrites ownWrites,
            WorkerPool workers,
            SyncState syncState,
            RouteActivity routeActivity,
            CapabilityMonitor capabilities,
            OperatorStatusWriter operatorStatus) {
        this.cache = cache;
        this.mapper = mapper;
        this.ownWrites = ownWrites;
        this.workers = workers;
        this.syncState = syncState;
        this.routeActivity = routeActivity;
        this.capabilities = capabilities;
        this.operatorStatus = operatorStatus;
    }

    /** Queues every hostname. Earlier events are not queued, because this covers them. */
    void start() {
        syncState.markSynced();
        routeActivity.reset();
        resync();
    }

    /** Queues every hostname again, from the caches. */
    void resync() {
        if (syncState.synced()) {
            workers.addAll(cache.hostnames());
            operatorStatus.markDirty();
        }
    }

    @Override
    public void onChange(Resource resource, @Nullable Resource before) {
        routeActivity.observe(resource, before);
        handle(resource, () -> queueAffected(resource, before, false));
    }

    @Override
    public void onDelete(Resource resource) {
        handle(resource, () -> queueAffected(resource, null, true));
    }

    @Override
    public void onMutationExpired(Resource resource) {
        handle(resource, () -> workers.addAll(mapper.hostnames(resource)));
    }

    @Override
    public void onAvailabilityChange() {
        capabilities.probeSoon();
    }

    /** A delete is not confirmed by its response, because finalizers and the garbage collector may follow. */
    private void queueAffected(Resource resource, @Nullable Resource before, boolean deleted) {
        ownWrites.whenKnown(resource.meta(), deleted, writer -> {
            Map<String, Priority> hostnames =
                    new HashMap<>(mapper.prioritized(resource, before, deleted, writer.isPresent()));
            writer.filter(unused -> !deleted).ifPresent(hostnames::remove);
            if (resource instanceof Document
                    && before != null
                    && hostnames.values().stream().allMatch(Priority.STATUS::equals)) {
                hostnames.keySet().forEach(workers::addSoon);
            } else if (!hostnames.isEmpty()) {
                workers.add(hostnames);
            }
        });
    }

    private void handle(Resource resource, Runnable enqueue) {
        if (syncState.synced()) {
            enqueue.run();
        }
        if (OPERATOR_INPUTS.contains(resource.meta().kind().role())) {
            operatorStatus.markDirty();
        }
    }
}
