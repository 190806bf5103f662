package hostnameoperator.benchmark;

import com.sun.net.httpserver.HttpServer;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Provider;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Measures what probing costs while nothing changes. The operator runs without the probe, and then with it. */
final class ProbeCost {
    private static final int HOSTNAMES = Benchmark.hostnamesOr(1000);
    private static final Duration WINDOW = Duration.ofMinutes(2);

    /** Longer than the operator remembers its own writes. */
    private static final Duration COOL_DOWN = Duration.ofSeconds(75);

    private ProbeCost() {}

    static void run(Results results) {
        Fleet fleet = Fleet.of(HOSTNAMES / 4, 4, "example");
        try (var cluster = new BenchmarkCluster(fleet, Form.INGRESS);
                var proxy = new CountingProxy()) {
            cluster.startOperator();
            cluster.awaitBindingsAndEvents(HOSTNAMES);
            cluster.admit();
            restart(cluster, "off");
            double without = cpuAtRest(cluster);
            results.add("CPU at rest without the probe, % of a core", without);

            restart(cluster, "127.0.0.1:" + proxy.server.getAddress().getPort());
            long started = System.nanoTime();
            Await.patiently()
                    .atMost(Duration.ofMinutes(30))
                    .pollInterval(Duration.ofSeconds(10))
                    .until(() -> cluster.kube.list(cluster.provider.path("HostnameBinding", "")).stream()
                            .allMatch(binding -> binding.at("/status/verified").asBoolean()));
            results.add("From readiness until every hostname is verified, s", (System.nanoTime() - started) / 1e9);
            results.add("Longest time between two probes until then, s", proxy.longestRound.getAndSet(0) / 1e9);
            int writes = cluster.provider.writes().size();
            double with = cpuAtRest(cluster);
            results.add("CPU at rest with the probe, % of a core", with);
            results.add("CPU that the probe adds, % of a core", with - without);
            results.add(
                    "Writes at rest with the probe", cluster.provider.writes().size() - writes);
            results.add("Longest time between two probes at rest, s", proxy.longestRound.get() / 1e9);
        }
    }

    private static void restart(BenchmarkCluster cluster, String probeAddress) {
        cluster.provider.operator().stop();
        cluster.startOperatorFrom(Provider.COMMAND, "--probe-address=" + probeAddress);
    }

    private static double cpuAtRest(BenchmarkCluster cluster) {
        BenchmarkCluster.idle(COOL_DOWN);
        double before = BenchmarkCluster.cpuSeconds(cluster.provider.operator());
        BenchmarkCluster.idle(WINDOW);
        return 100 * (BenchmarkCluster.cpuSeconds(cluster.provider.operator()) - before) / WINDOW.toSeconds();
    }

    /** Answers for every site as a proxy does, and notes how long each waits for its next probe. */
    private static final class CountingProxy implements AutoCloseable {
        final HttpServer server = Io.get(() -> HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0));
        final AtomicLong longestRound = new AtomicLong();
        private final Map<String, Long> lastProbe = new HashMap<>();

        CountingProxy() {
            server.createContext("/", exchange -> {
                String host = exchange.getRequestHeaders().getFirst("Host");
                boolean site = host.endsWith(".example");
                long now = System.nanoTime();
                Long last = lastProbe.put(host, now);
                if (site && last != null) {
                    longestRound.accumulateAndGet(now - last, Math::max);
                }
                exchange.sendResponseHeaders(site ? 200 : 404, -1);
                exchange.close();
            });
            server.start();
        }

        @Override
        public void close() {
            server.stop(0);
        }
    }
}
