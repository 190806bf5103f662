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

/** How soon the operator is right again after a refusal of all routes, and after the loss of its leader. */
final class Recovery {
    private Recovery() {}

    static void run(Results results) {
        try (var arena = new Arena(Fleet.of(250, 4, "example"));
                var arrivals = new Arrivals(arena.kube, "Ingress")) {
            refusal(arena, arrivals, results);

            handOver(arena, arrivals, results);
        }
    }

    private static void refusal(Arena arena, Arrivals arrivals, Results results) {
        List<Instant> writes = new CopyOnWriteArrayList<>();
        var refusing = new AtomicBoolean(true);
        try (var webhook =
                Webhook.onEveryLease(arena.sandbox, arena.fleet.leases().get(0), request -> {
                    writes.add(Instant.now());
                    return refusing.get() ? Webhook.refusal(403, "the quota is used up") : Optional.empty();
                })) {
            arena.startOperator();
            Arena.idle(Duration.ofSeconds(60));
            results.add(
                    "Writes in the first 30 s, with all 1,000 routes refused",
                    writes.stream()
                            .filter(writes.get(0).plusSeconds(30)::isAfter)
                            .count());
            refusing.set(false);
            long ended = System.nanoTime();
            long last = arena.fleet.hosts().stream()
                    .mapToLong(arrivals::await)
                    .max()
                    .orElseThrow();
            results.add("End of that refusal to the last route, s", (last - ended) / 1e9);
            arena.awaitRecords(1000);
        }
    }

    private static void handOver(Arena arena, Arrivals arrivals, Results results) {
        Provider leader = arena.provider;
        for (String signal : List.of("TERM", "KILL")) {
            String name = signal.toLowerCase(Locale.ROOT);
            Provider standby = arena.provider.replica(name, null).start();
            Await.patiently().until(() -> standby.web().get("/api/v1/hostnames").status() == 200);
            String lock = arena.provider.path("Lease", "hostname-operator");
            Supplier<String> holder =
                    () -> arena.kube.get(lock).at("/spec/holderIdentity").asText();
            String old = holder.get();
            long sent = System.nanoTime();
            leader.operator().signal(signal);
            // Once it has let go, so that it is not the old leader that writes this route.

            Await.patiently().until(() -> signal.equals("KILL") || !holder.get().equals(old));
            arena.kube.create(arena.providerHost(name + ".example", 0));
            results.add(
                    "SIG" + signal + " to the leader, to a new hostname's route, s",
                    (arrivals.await(name + ".example") - sent) / 1e9);
            leader = standby;
        }
    }
}
