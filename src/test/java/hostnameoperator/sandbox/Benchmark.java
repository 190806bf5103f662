package hostnameoperator.sandbox;

import static hostnameoperator.sandbox.Lease.aLease;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code mvn -Pbenchmark}: how fast the packaged operator's page and API answer with 10,000 hostnames. */
public final class Benchmark {
    private static final int LEASES = 2500;
    private static final int HOSTS_PER_LEASE = 4;
    private static final int WARM_UP = 50;
    private static final int REQUESTS = 200;

    private Benchmark() {}

    public static void main(String[] args) throws Exception {
        try (var sandbox = new Sandbox()) {
            System.out.println("Starting the sandbox");
            sandbox.start().with(Definitions.AKASH, Definitions.OURS).createIngressClass();
            var provider = new Provider(sandbox, "lease").withOurRights();
            System.out.println("Declaring " + LEASES * HOSTS_PER_LEASE + " hostnames, one in a hundred of them broken");
            ExecutorService daemon = Executors.newFixedThreadPool(8);
            List<Callable<Lease>> deployments = IntStream.range(0, LEASES)
                    .<Callable<Lease>>mapToObj(i -> () -> declare(sandbox, provider, i))
                    .toList();
            for (Future<Lease> deployment : daemon.invokeAll(deployments)) {
                deployment.get();
            }
            daemon.shutdown();

            System.out.println("Waiting for the operator to route them");
            Web web = provider.start().web();
            Await.patiently()
                    .atMost(Duration.ofMinutes(15))
                    .until(() -> web.get("/api/v1/hostnameoperators/default").status() == 200);
            Await.patiently()
                    .atMost(Duration.ofMinutes(15))
                    .pollInterval(Duration.ofSeconds(3))
                    .until(() -> idle(sandbox));

            System.out.printf("%n%-50s %10s %10s%n", "Path", "Median", "99th");
            Stream.of(
                            "/",
                            "/?query=https://h1.lease1234.example/",
                            "/hostnames/h3.lease999.example",
                            "/api/v1/hostnameoperators",
                            "/api/v1/hostnames",
                            "/api/v1/hostnames?limit=1000&offset=9000",
                            "/api/v1/hostnames?state=Failed&query=lease",
                            "/api/v1/hostnames/h3.lease999.example",
                            "/ignore-list",
                            "/managed-hostnames",
                            "/metrics")
                    .forEach(path -> measure(web, path));
        }
        System.exit(0);
    }

    private static Lease declare(Sandbox sandbox, Provider provider, int number) {
        Lease lease = aLease();
        IntStream.range(0, HOSTS_PER_LEASE).forEach(i -> lease.withHost("h" + i + ".lease" + number + ".example"));
        sandbox.kube().put("{apiVersion: v1, kind: Namespace, metadata: {name: '%s'}}", lease.namespace());
        return provider.declare(number % 100 == 0 ? lease : provider.sendManifest(lease));
    }

    /** Events follow the routes, and the API server shares the cores with the operator. */
    private static boolean idle(Sandbox sandbox) {
        JsonNode page = sandbox.kube().get(Kube.path("Event", "lease", "") + "?limit=1");
        return page.at("/metadata/remainingItemCount").asInt() >= LEASES * HOSTS_PER_LEASE;
    }

    private static void measure(Web web, String path) {
        double[] millis = IntStream.range(0, WARM_UP + REQUESTS)
                .mapToDouble(i -> {
                    long start = System.nanoTime();
                    if (web.get(path).status() != 200) {
                        throw new IllegalStateException(path + " did not answer 200");
                    }
                    return (System.nanoTime() - start) / 1e6;
                })
                .skip(WARM_UP)
                .sorted()
                .toArray();
        System.out.printf("%-50s %7.1f ms %7.1f ms%n", path, millis[REQUESTS / 2], millis[REQUESTS * 99 / 100 - 1]);
    }
}
