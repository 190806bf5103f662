package hostnameoperator.controller;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.EndpointSlice;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.PodList;
import hostnameoperator.cluster.PodQuery;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.queue.Priority;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.controller.status.SyncState;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.informer.ClusterCache;
import hostnameoperator.kube.informer.ClusterListener;
import hostnameoperator.kube.informer.WorkloadCache;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.serving.HttpProbe;
import hostnameoperator.serving.ProbeCache;
import hostnameoperator.serving.ServingInputs;
import hostnameoperator.serving.ServingNeeds;
import hostnameoperator.serving.ServingPlanner;
import hostnameoperator.status.Outcome;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what the {@code Serving} condition depends on: Services, endpoints, pods and probes. A change queues its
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
    private final PodCache pods;
    private final Optional<HttpProbe> http;
    private final Optional<ProbeCache> probes;

    /** Changes that concern every hostname are collected until the next tick. */
    private final AtomicBoolean allChanged = new AtomicBoolean();

    private final Set<String> loggedAsOff = new HashSet<>();

    @Inject
    ServingMonitor(
            RestClient client,
            ClusterCache cache,
            WorkerPool workers,
            SyncState syncState,
            ScheduledExecutorService executor,
            Settings settings,
            MonotonicClock clock,
            Timings timings) {
        this.cache = cache;
        this.workloads = new WorkloadCache(client, "", ServingPlanner.proxyPodKinds(), clock, timings);
        this.workers = workers;
        this.syncState = syncState;
        this.timings = timings.loop();
        this.pods = new PodCache(this::readPods, executor, this::queue, clock);
        this.http = settings.probeAddress().map(address -> new HttpProbe(address, HttpProbe.TIMEOUT));
        this.probes = http.map(probe -> new ProbeCache(probe::send, hostname -> queue(Set.of(hostname)), clock));
        cache.setWorkloads(workloads);
    }

    void start(PeriodicTasks tasks) {
        workloads.start(this);
        tasks.every(timings.probeInterval(), () -> workloads.expireMutations(this));
        tasks.every(timings.tickInterval(), () -> {
            if (allChanged.getAndSet(false)) {
                queue(cache.hostnames());
            }
            pods.tick();
        });
        probes.ifPresent(cached -> tasks.every(ProbeCache.SPACING, cached::tick));
    }

    void stop() {
        workloads.stop();
        http.ifPresent(HttpProbe::close);
    }

    /** Follows one reconcile. */
    final class Session {
        private final String hostname;
        private final Map<PodQuery, PodList> seen = new HashMap<>();

        private Session(String hostname) {
            this.hostname = hostname;
        }

        ServingInputs inputs() {
            return new ServingInputs(
                    cache,
                    workloads,
                    query -> {
                        Optional<PodList> answer = pods.latest(query);
                        answer.ifPresent(list -> seen.put(query, list));
                        return answer;
                    },
                    probes.map(cached -> service -> cached.latest(hostname, service)));
        }

        /** Asks for what the last plan needs. A standby reads no pods and sends no probes. */
        void finish(Outcome plan, boolean leader) {
            ServingNeeds needs = leader ? plan.servingNeeds() : ServingNeeds.NONE;
            pods.track(hostname, needs.pods(), seen);
            probes.ifPresent(cached -> cached.track(hostname, needs.probe()));
        }
    }

    Session begin(String hostname) {
        return new Session(hostname);
    }

    /** Tenants' pods need the same permission as the proxy's, so no request is sent that is known to be refused. */
    private PodList readPods(PodQuery query) {
        return workloads
                .unavailability(ServingPlanner.proxyPodKinds().get(0))
                .filter(why -> why == Capabilities.Unavailability.FORBIDDEN)
                .map(why -> new PodList(List.of(), why))
                .orElseGet(() -> workloads.readPods(query));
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

    private void queue(Set<String> hostnames) {
        if (!hostnames.isEmpty()) {
            workers.add(hostnames.stream().collect(Collectors.toMap(name -> name, name -> Priority.STATUS)));
        }
    }
}
