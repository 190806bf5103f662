package hostnameoperator.controller;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.core.Answers;
import hostnameoperator.core.Need;
import hostnameoperator.core.Needs;
import hostnameoperator.core.Snapshot;
import hostnameoperator.dns.DnsCache;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.poll.PollingCache;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.serving.HttpProbe;
import hostnameoperator.serving.PodCache;
import hostnameoperator.serving.PodList;
import hostnameoperator.serving.PodQuery;
import hostnameoperator.serving.PodReader;
import hostnameoperator.serving.Probe;
import hostnameoperator.serving.ProbeCache;
import hostnameoperator.serving.Probing;
import hostnameoperator.serving.ServingInputs;
import hostnameoperator.serving.ServingKinds;
import hostnameoperator.status.Outcome;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;

/** Fetches what plans need. A new answer queues the hostnames that depend on it, as a watch event does. */
@Component
final class NeedMonitor implements Answers {
    private final List<PollingCache<?, ?, ?>> caches;
    private final HttpProbe http = new HttpProbe(Probe.TIMEOUT);
    private final Timings.Loop timings;
    private final MonotonicClock clock;

    @Inject
    NeedMonitor(
            RestClient client,
            DnsCache dns,
            ServingMonitor serving,
            ScheduledExecutorService executor,
            MonotonicClock clock,
            Timings timings) {
        var reader = new PodReader(client);
        var pods = new PodCache(query -> readPods(reader, serving.inputs(), query), executor, serving::queue, clock);
        this.caches = serving.inputs().probing() == Probing.Mode.OFF
                ? List.of(dns, pods)
                : List.of(dns, pods, new ProbeCache(http::send, serving::queue, clock));
        this.timings = timings.loop();
        this.clock = clock;
    }

    /** Tenants' pods need the same permission as the proxy's, so no request is sent that is known to be refused. */
    private static PodList readPods(PodReader reader, ServingInputs inputs, PodQuery query) {
        return inputs.workloads()
                .unavailability(ServingKinds.PROXY_PODS.get(0).kind())
                .filter(why -> why == Capabilities.Unavailability.FORBIDDEN)
                .map(why -> new PodList(List.of(), why))
                .orElseGet(() -> reader.read(query));
    }

    void start(PeriodicTasks tasks) {
        caches.forEach(cache -> tasks.every(cache.tickInterval(timings), () -> cache.tick(clock.now())));
    }

    void stop() {
        http.close();
    }

    @Override
    public Optional<?> latest(Need<?> need) {
        return caches.stream().flatMap(cache -> cache.latest(need).stream()).findFirst();
    }

    /** Takes the last outcome of a reconcile. A standby fetches nothing, and shows the leader's results. */
    void track(Outcome outcome, boolean leader, Instant started) {
        Snapshot snapshot = outcome.snapshot();
        String tenant =
                snapshot.declaration().map(declared -> declared.lease().owner()).orElse("");
        Needs needs = leader ? outcome.needs() : Needs.NONE;
        caches.forEach(cache -> cache.track(snapshot.hostname(), tenant, needs, started));
    }
}
