package hostnameoperator.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Workload;
import hostnameoperator.sandbox.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures what the Serving condition costs. The operator runs twice: without the permission to read what only that
 * condition needs, and with it. Each hostname has a lease of its own, which is the worst case for the caches.
 */
final class ServingCost {
    private static final int HOSTNAMES = Benchmark.hostnamesOr(1000);
    private static final int SAMPLES = Math.min(100, HOSTNAMES);
    private static final String SERVING_RESOURCES = "services|endpointslices|pods|networkpolicies";

    /** Longer than the operator remembers its own writes. */
    private static final Duration MUTATION_CACHE_EXPIRY = Duration.ofSeconds(75);

    private ServingCost() {}

    static void run(Results results) {
        double without = measure(results, false);
        double with = measure(results, true);
        results.add("Heap that the caches add for each 1,000 hostnames, MiB", (with - without) * 1000 / HOSTNAMES);
    }

    /** Returns the live heap. */
    private static double measure(Results results, boolean permitted) {
        String variant = permitted ? ", with the caches" : ", without the caches";
        Fleet fleet = Fleet.of(HOSTNAMES, 1, "example");
        try (var cluster = new BenchmarkCluster(fleet, Form.INGRESS);
                var created = cluster.watchRoutes()) {
            if (!permitted) {
                withdrawPermissions(cluster.provider);
            }
            results.add("Start to ready" + variant + ", s", cluster.startOperator());
            results.add("Backlog" + variant + ", s", created.secondsFromFirstToLast(fleet.hosts()));
            cluster.admit();
            fleet.leases().forEach(lease -> awaitServing(cluster, lease, permitted ? "True" : "Unknown/Forbidden"));

            long refusedBefore = refusedRequests(cluster);
            BenchmarkCluster.idle(MUTATION_CACHE_EXPIRY);
            results.add("Refused requests in 75 s at rest" + variant, refusedRequests(cluster) - refusedBefore);
            double heap = BenchmarkCluster.liveHeapMebibytes(cluster.provider.operator());
            results.add("Live heap" + variant + ", MiB", heap);

            newRoutes(cluster, created, "warm");
            results.addSpread("New route" + variant, newRoutes(cluster, created, "new"));
            if (permitted) {
                loseEndpoints(cluster, results);
            }
            return heap;
        }
    }

    private static void withdrawPermissions(Provider provider) {
        ArrayNode rules = Yaml.MAPPER.createArrayNode();
        Provider.ourRules("cluster")
                .valueStream()
                .filter(rule -> !rule.at("/resources/0").asText().matches(SERVING_RESOURCES))
                .forEach(rules::add);
        provider.grant("ClusterRole", "cluster", rules);
    }

    private static double[] newRoutes(BenchmarkCluster cluster, CreationTimes created, String prefix) {
        return IntStream.range(0, 3 * SAMPLES)
                .mapToDouble(i -> {
                    BenchmarkCluster.idle(Duration.ofMillis(30));
                    return created.millisAfterCreating(cluster.kube, cluster.providerHost(prefix + i + ".example", i));
                })
                .toArray();
    }

    private static void loseEndpoints(BenchmarkCluster cluster, Results results) {
        results.add(
                "Reads of tenants' pods while all sites are up",
                podReads(cluster).size());
        List<Lease> broken = cluster.fleet.leases().subList(0, Math.max(1, SAMPLES / 2));
        double[] millis = broken.stream()
                .mapToDouble(lease -> {
                    Pods.put(cluster.kube, Pods.of(lease, Pods.CRASH_LOOPING));
                    long sent = System.nanoTime();
                    new Workload(cluster.kube, lease).setEndpointReady(false);
                    awaitServing(cluster, lease, "False/NoReadyEndpoints");
                    return (System.nanoTime() - sent) / 1e6;
                })
                .toArray();
        results.addSpread("Lost endpoint until its binding says so", millis);
        List<String> read = podReads(cluster);
        Set<String> down = broken.stream().map(Lease::namespace).collect(Collectors.toSet());
        results.add("Reads of tenants' pods for each site that went down", (double) read.size() / down.size());
        results.add(
                "Reads of the pods of sites that stayed up",
                read.stream().filter(namespace -> !down.contains(namespace)).count());
    }

    private static void awaitServing(BenchmarkCluster cluster, Lease lease, String expected) {
        String binding = cluster.provider.path("HostnameBinding", lease.host());
        Await.patiently()
                .atMost(Duration.ofMinutes(5))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> Conditions.of(cluster.kube.get(binding), "Serving").startsWith(expected));
    }

    /** The namespace of each request for a tenant's pods, from the API server's audit log. */
    private static List<String> podReads(BenchmarkCluster cluster) {
        return requests(cluster)
                .filter(request -> request.at("/objectRef/resource").asText().equals("pods"))
                .map(request -> request.at("/objectRef/namespace").asText())
                .filter(LeaseId::isNamespace)
                .toList();
    }

    private static long refusedRequests(BenchmarkCluster cluster) {
        return requests(cluster)
                .filter(request -> request.at("/responseStatus/code").asInt() == 403)
                .count();
    }

    private static Stream<JsonNode> requests(BenchmarkCluster cluster) {
        return cluster.sandbox.requestsOf(cluster.provider.namespace(), Provider.ACCOUNT).stream();
    }
}
