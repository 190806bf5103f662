package hostnameoperator.benchmark;

import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Provider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times each interface with 100 and with 10,000 hostnames. Each lease has four, and a Manifest of 20 KiB. */
record Scale(BenchmarkCluster cluster, Results results) {
    private static final int LARGE = 2500;

    static void run(Results results) {
        double small = measure(25, results);
        results.add("explain with 10,000 hostnames over 100", measure(LARGE, results) / small);
    }

    /** Returns the seconds that explain takes. */
    private static double measure(int leases, Results results) {
        Fleet fleet = fleetOf(leases, "example");
        try (var cluster = new BenchmarkCluster(fleet, Form.ENVOY)) {
            var scale = new Scale(cluster, results);
            scale.backlog();
            cluster.admit();
            scale.pages();
            scale.add(
                    "Resident after use of the page, MiB",
                    BenchmarkCluster.residentMebibytes(cluster.provider.operator()));
            scale.add("Live heap, MiB", BenchmarkCluster.heapAtRestMebibytes(cluster.provider.operator()));
            var commands = new Commands(cluster, Provider.COMMAND);
            scale.add(
                    "explain, the first time, s",
                    commands.firstSeconds("explain", fleet.hosts().get(0)));
            scale.add(
                    "explain for a dseq, which reads all, s",
                    commands.seconds(
                            1, "explain", fleet.leases().get(0).id().dseq().toString()));
            List.of("list", "plan", "check")
                    .forEach(command -> scale.add(command + ", s", commands.seconds(1, command)));
            double explain = commands.seconds(5, "explain", fleet.hosts().get(0));
            scale.add("explain, s", explain);
            if (leases == LARGE) {
                scale.doubleTheFleet(commands);
            }
            return explain;
        }
    }

    private static Fleet fleetOf(int leases, String domain) {
        Fleet fleet = Fleet.of(leases, 4, domain);
        fleet.leases().forEach(lease -> lease.paddedBy(20 * 1024));
        return fleet;
    }

    /** Shows that 20,000 hostnames fit into the default heap: that of a restart, and that of a command, too. */
    private void doubleTheFleet(Commands commands) {
        int before = cluster.count("HostnameBinding");
        Fleet more = fleetOf(LARGE, "more.example");
        cluster.declare(more);
        cluster.awaitBindingsAndEvents(before + more.hosts().size());
        cluster.admit();
        results.add("20,000: Live heap, MiB", BenchmarkCluster.heapAtRestMebibytes(cluster.provider.operator()));
        results.add("20,000: Resident, MiB", BenchmarkCluster.residentMebibytes(cluster.provider.operator()));
        results.add("20,000: list, s", commands.seconds(1, "list"));
        cluster.provider.operator().stop();
        results.add("20,000: Restart to ready, s", cluster.startOperator());
    }

    private void backlog() {
        List<String> hosts = cluster.fleet.hosts();
        try (var routes = cluster.watchRoutes();
                var bindings = new CreationTimes(cluster.kube, "HostnameBinding")) {
            add("Start to ready, s", cluster.startOperator());
            Map<String, Long> declared = new LinkedHashMap<>();
            List<Double> latencies = new ArrayList<>();
            do {
                String hostname = "new" + declared.size() + ".example";
                declared.put(hostname, System.nanoTime());
                latencies.add(
                        routes.millisAfterCreating(cluster.kube, cluster.providerHost(hostname, declared.size())));
                BenchmarkCluster.idle(Duration.ofMillis(200));
            } while (routes.count() < hosts.size());
            add("All routes, s", routes.secondsFromFirstToLast(hosts));
            long routed = System.nanoTime();
            results.addSpread(
                    sized("A new hostname's route during that"),
                    latencies.stream().mapToDouble(millis -> millis).toArray());
            results.addSpread(
                    sized("Its binding"),
                    declared.entrySet().stream()
                            .mapToDouble(sent -> (bindings.await(sent.getKey()) - sent.getValue()) / 1e6)
                            .toArray());
            cluster.awaitBindingsAndEvents(hosts.size() + declared.size());
            add("All bindings and Events follow within, s", (System.nanoTime() - routed) / 1e9);
        }
    }

    private void pages() {
        for (String path : Pages.PATHS) {
            Pages.millis(cluster.provider.web(), path, 50);
            add(
                    "GET " + path + ", 99th percentile, ms",
                    Results.percentile(Pages.millis(cluster.provider.web(), path, 200), 99));
        }
    }

    private void add(String measure, double value) {
        results.add(sized(measure), value);
    }

    private String sized(String measure) {
        return String.format(Locale.ROOT, "%,d: %s", cluster.fleet.hosts().size(), measure);
    }
}
