package hostnameoperator.benchmark;

import hostnameoperator.sandbox.Fleet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Measures the operator with 10,000 hostnames in 2,500 leases, each with a Manifest of 20 KiB. */
final class Scale {
    private Scale() {}

    static void run(Results results) {
        Fleet fleet = Fleet.of(2500, 4, "example");
        fleet.leases().forEach(lease -> lease.paddedBy(20 * 1024));
        List<String> hosts = fleet.hosts();
        try (var cluster = new BenchmarkCluster(fleet);
                var created = new CreationTimes(cluster.kube, "Ingress")) {
            results.add("Start to ready, 10,000 hostnames, s", cluster.startOperator());
            List<Double> latencies = new ArrayList<>();
            while (created.count() < hosts.size()) {
                BenchmarkCluster.idle(Duration.ofMillis(200));
                latencies.add(created.millisAfterCreating(
                        cluster.kube, cluster.providerHost("new" + latencies.size() + ".example", latencies.size())));
            }
            results.add("10,000 routes, hostname-operator, s", created.secondsFromFirstToLast(hosts));
            results.addSpread(
                    "New route during that",
                    latencies.stream().mapToDouble(millis -> millis).toArray());
            long routed = System.nanoTime();
            cluster.awaitBindingsAndEvents(hosts.size() + latencies.size());
            results.add("Their bindings and Events follow within, s", (System.nanoTime() - routed) / 1e9);
            for (String path : Pages.PATHS) {
                Pages.millis(cluster.provider.web(), path, 50);
                results.add(
                        "GET " + path + ", 99th percentile, ms",
                        Results.percentile(Pages.millis(cluster.provider.web(), path, 200), 99));
            }
            results.add(
                    "Resident after use of the page, 10,000 hostnames, MiB",
                    BenchmarkCluster.residentMebibytes(cluster.provider.operator()));
            results.add(
                    "Live heap, 10,000 hostnames, MiB",
                    BenchmarkCluster.liveHeapMebibytes(cluster.provider.operator()));
        }
    }
}
