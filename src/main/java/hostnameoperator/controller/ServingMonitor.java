package hostnameoperator.controller;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.EndpointSlice;
import hostnameoperator.cluster.Pod;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.queue.Priority;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.controller.status.SyncState;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.store.ClusterCache;
import hostnameoperator.kube.store.ClusterListener;
import hostnameoperator.kube.store.WorkloadCache;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.serving.ServingInputs;
import hostnameoperator.serving.ServingPlanner;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Watches what the {@code Serving} condition depends on: Services, endpoints and the proxies' pods. A change queues its
 * hostnames with the lowest priority, so it never goes before a route.
 */
@Component
final class ServingMonitor implements ClusterListener {
    private static final Logger LOG = Logger.getLogger(ServingMonitor.class.getName());

    private final ClusterCache cache;
    private final WorkloadCache workloads;
    private final WorkerPool workers;
    private final SyncState syncState;
    private final Timings.Loop timings;
    private final ServingInputs inputs;

    /** Changes that concern every hostname are collected until the next tick. */
    private final AtomicBoolean allChanged = new AtomicBoolean();

    private final Set<String> loggedAsOff = new HashSet<>();

    @Inject
    ServingMonitor(
            RestClient client,
            ClusterCache cache,
            WorkerPool workers,
            SyncState syncState,
            Settings settings,
            MonotonicClock clock,
            Timings timings) {
        this.cache = cache;
        this.workloads = new WorkloadCache(client, "", ServingPlanner.proxyPodKinds(), clock, timings);
        this.workers = workers;
        this.syncState = syncState;
        this.timings = timings.loop();
        this.inputs =
                new ServingInputs(cache, workloads, settings.probeAddress().isPresent());
        cache.setWorkloads(workloads);
    }

    void start(PeriodicTasks tasks) {
        workloads.start(this);
        tasks.every(timings.probeInterval(), () -> workloads.expireMutations(this));
        tasks.every(timings.tickInterval(), () -> {
            if (allChanged.getAndSet(false)) {
                queue(cache.hostnames());
            }
        });
    }

    void stop() {
        workloads.stop();
    }

    ServingInputs inputs() {
        return inputs;
    }

    @Override
    public void onChange(Resource resource, @Nullable Resource before) {
        if (before == null || !content(before).equals(content(resource))) {
            queueAffected(resource);
        }
    }

    /** What is left of an object without its version, which changes far more often. */
    private static Object content(Resource resource) {
        if (resource instanceof EndpointSlice slice) {
            return List.of(slice.service(), slice.ready(), slice.ports());
        }
        return resource instanceof Pod pod ? List.of(pod.labels(), pod.network(), pod.status()) : resource;
    }

    @Override
    public void onDelete(Resource resource) {
        queueAffected(resource);
    }

    private void queueAffected(Resource resource) {
        if (!syncState.synced()) {
            return;
        }
        String namespace = resource.meta().namespace();
        if (!(resource instanceof Pod)) {
            queue(cache.hostnamesIn(namespace));
        } else if (!LeaseId.isNamespace(namespace)) {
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
        List<String> off = ServingPlanner.disabledChecks(workloads);
        loggedAsOff.retainAll(off);
        off.stream().filter(loggedAsOff::add).forEach(LOG::info);
    }

    void queue(Set<String> hostnames) {
        if (!hostnames.isEmpty()) {
            workers.add(hostnames.stream().collect(Collectors.toMap(name -> name, name -> Priority.STATUS)));
        }
    }
}
