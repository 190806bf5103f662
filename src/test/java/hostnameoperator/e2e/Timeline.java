package hostnameoperator.e2e;

import hostnameoperator.sandbox.History;
import hostnameoperator.sandbox.Kube;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Sends each tenant two requests a second, and notes what its binding said when each was sent. */
final class Timeline implements AutoCloseable {
    private final Map<String, Scenario> followed = new ConcurrentHashMap<>();
    private final Map<String, Verdict> verdicts = new ConcurrentHashMap<>();
    private final Queue<Sample> samples = new ConcurrentLinkedQueue<>();
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final ExecutorService requests = Executors.newCachedThreadPool();
    private final History bindings;
    private int eventsRead;

    /** {@code answer} is a site's greeting, a status or an error. */
    record Sample(Instant time, String host, Scenario scenario, Verdict verdict, String answer) {
        boolean succeeded() {
            return answer.startsWith("Hello");
        }
    }

    Timeline(Kube kube) {
        bindings = kube.watch(Kube.path("HostnameBinding", Installation.MANIFESTS, ""));
        clock.scheduleWithFixedDelay(this::sample, 0, 500, TimeUnit.MILLISECONDS);
    }

    /** From now on, the tenant's samples count for this scenario. */
    void follow(Tenant tenant, Scenario scenario) {
        followed.put(tenant.host(), scenario);
    }

    private void sample() {
        List<History.Event> events = bindings.events();
        for (History.Event event : events.subList(eventsRead, events.size())) {
            verdicts.put(event.name(), event.type().equals("DELETED") ? Verdict.NONE : Verdict.of(event.object()));
        }
        eventsRead = events.size();
        Instant now = Instant.now();
        followed.forEach((host, scenario) -> {
            Verdict verdict = verdicts.getOrDefault(host, Verdict.NONE);
            requests.execute(() -> samples.add(new Sample(now, host, scenario, verdict, Tenant.request(host))));
        });
    }

    /** Oldest first. */
    List<Sample> samples() {
        return samples.stream().sorted(Comparator.comparing(Sample::time)).toList();
    }

    List<Sample> samplesOf(Tenant tenant, Instant since) {
        return samples().stream()
                .filter(sample ->
                        sample.host().equals(tenant.host()) && sample.time().isAfter(since))
                .toList();
    }

    /** Every version of every binding. */
    List<History.Event> bindings() {
        return bindings.events();
    }

    @Override
    public void close() {
        clock.shutdownNow();
        requests.shutdownNow();
        bindings.close();
    }
}
