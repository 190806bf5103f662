package hostnameoperator.benchmark;

import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Webhook;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Measures how fast the operator recovers after all routes were refused, and after the leader stops. */
final class Recovery {
    private Recovery() {}

    static void run(Results results) {
        try (var cluster = new BenchmarkCluster(Fleet.of(250, 4, "example"), Form.INGRESS);
                var created = cluster.watchRoutes()) {
            refusal(cluster, created, results);

            handOver(cluster, created, results);
        }
    }

    private static void refusal(BenchmarkCluster cluster, CreationTimes created, Results results) {
        List<Instant> writes = new CopyOnWriteArrayList<>();
        var refusing = new AtomicBoolean(true);
        try (var webhook =
                Webhook.onEveryLease(cluster.sandbox, cluster.fleet.leases().get(0), request -> {
                    writes.add(Instant.now());
                    return refusing.get() ? Webhook.refusal(403, "the quota is used up") : Optional.empty();
                })) {
            cluster.startOperator();
            BenchmarkCluster.idle(Duration.ofSeconds(60));
            results.add(
                    "Writes in the first 30 s, with all 1,000 routes refused",
                    writes.stream()
                            .filter(writes.get(0).plusSeconds(30)::isAfter)
                            .count());
            refusing.set(false);
            long ended = System.nanoTime();
            long last = cluster.fleet.hosts().stream()
                    .mapToLong(created::await)
                    .max()
                    .orElseThrow();
            results.add("End of that refusal to the last route, s", (last - ended) / 1e9);
            cluster.awaitBindingsAndEvents(1000);
        }
    }

    private static void handOver(BenchmarkCluster cluster, CreationTimes created, Results results) {
        Provider leader = cluster.provider;
        for (String signal : List.of("TERM", "KILL")) {
            String name = signal.toLowerCase(Locale.ROOT);
            Provider standby = cluster.provider.replica(name, null).start();
            Await.patiently().until(() -> standby.web().get("/api/v1/hostnames").status() == 200);
            String lock = cluster.provider.path("Lease", "hostname-operator");
            Supplier<String> holder =
                    () -> cluster.kube.get(lock).at("/spec/holderIdentity").asText();
            String old = holder.get();
            long sent = System.nanoTime();
            leader.operator().signal(signal);
            // Wait until the old leader has released the Lease, so that it is the new leader that writes this route.

            Await.patiently().until(() -> signal.equals("KILL") || !holder.get().equals(old));
            cluster.kube.create(cluster.providerHost(name + ".example", 0));
            results.add(
                    "SIG" + signal + " to the leader, to a new hostname's route, s",
                    (created.await(name + ".example") - sent) / 1e9);
            leader = standby;
        }
    }
}
