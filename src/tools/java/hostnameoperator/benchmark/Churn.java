package hostnameoperator.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Kube;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Measures whether hostnames that are created and deleted leave anything in memory. */
final class Churn {
    private static final int ROUNDS = 6;

    private Churn() {}

    static void run(Results results) {
        try (var cluster = new BenchmarkCluster(Fleet.of(250, 4, "example"), Form.ENVOY)) {
            // Without it, the policies of a deleted route would stay in the cluster, and so in the cache.
            cluster.sandbox.withGarbageCollection();
            cluster.startOperator();
            churn(cluster, results);
        }
    }

    private static void churn(BenchmarkCluster cluster, Results results) {
        for (int round = 1; round <= ROUNDS; round++) {
            String domain = ".round" + round + ".example";
            List<ObjectNode> hosts = IntStream.range(0, 1000)
                    .mapToObj(i -> cluster.providerHost("h" + i + domain, i))
                    .toList();
            Fleet.inParallel(4, hosts, cluster.kube::create);
            BenchmarkCluster.await().until(() -> cluster.count("HostnameBinding") == 2000);
            Fleet.inParallel(4, hosts, host -> cluster.kube.delete(Kube.path(host)));
            BenchmarkCluster.await()
                    .until(() -> cluster.count("HostnameBinding") == 1000
                            && cluster.kube
                                            .list(Kube.path("BackendTrafficPolicy", "", ""))
                                            .size()
                                    == 2000);
            // The operator remembers the last 2,000 hostnames that have gone, so the heap grows until then.
            if (round == 2 || round == ROUNDS) {

                results.add(
                        String.format(
                                Locale.ROOT,
                                "Live heap, 1,000 hostnames, after %,d more came and went, MiB",
                                1000 * round),
                        BenchmarkCluster.heapAtRestMebibytes(cluster.provider.operator()));
            }
        }
    }
}
