package hostnameoperator.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Provider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures one build of this operator, from its archive: a first start, new hostnames, and a restart. */
final class OperatorRun {
    static final String READY = "Restart to ready, s";
    static final String READY_CPU = "Restart to ready, CPU s";
    static final String RESIDENT = "Resident after a restart and use of the page, MiB";

    private static final int ADDED = 1000;
    private static final Duration IDLE = Duration.ofSeconds(45);

    private final String build;
    private final BenchmarkCluster cluster;
    private final Results results;
    private final String program;
    private final Map<String, Double> footprint = new LinkedHashMap<>();

    OperatorRun(String build, Path archive, BenchmarkCluster cluster, Results results) {
        this.build = build;
        this.cluster = cluster;
        this.results = results;
        this.program = cluster.unpack(archive);
        addFootprint("Archive, MB", Io.get(() -> Files.size(archive)) / 1e6);
    }

    Speed all() {
        Speed speed = firstStart();
        growth();
        idle();
        cluster.provider.operator().stop();
        return speed;
    }

    Speed firstStart() {
        List<String> hosts = cluster.fleet.hosts();
        try (var created = cluster.watchRoutes()) {
            addFootprint("First start to ready, s", cluster.startOperatorFrom(program));
            addFootprint("First start to ready, CPU s", BenchmarkCluster.cpuSeconds(cluster.provider.operator()));
            double backlog = created.secondsFromFirstToLast(hosts);
            cluster.awaitBindingsAndEvents(hosts.size());
            results.add(
                    "Reads of one object in that start, the Lease aside, " + build,
                    requests()
                            .filter(request -> request.path("verb").asText().equals("get") && request.has("objectRef"))
                            .count());
            results.add(
                    "Writes for each hostname, Events aside, " + build,
                    cluster.provider.writes().stream()
                                    .filter(write -> !write.contains("hostnameoperators"))
                                    .count()
                            / (double) hosts.size());
            cluster.admit();
            addFootprint(
                    "Resident after the backlog, MiB", BenchmarkCluster.residentMebibytes(cluster.provider.operator()));
            restart();
            Latency latency =
                    Latency.measure(cluster.kube, created, i -> cluster.providerHost("new" + i + ".example", i));
            cluster.awaitBindingsAndEvents(hosts.size() + Latency.OBJECTS);
            cluster.admit();
            return new Speed(build, backlog, latency).addTo(results);
        }
    }

    /** The CPU time runs from the declaration to the admitted status, and so includes the garbage collections. */
    private void growth() {
        Daemon operator = cluster.provider.operator();
        int before = cluster.count("HostnameBinding");
        double heap = BenchmarkCluster.heapAtRestMebibytes(operator);
        double cpu = BenchmarkCluster.cpuSeconds(operator);
        Fleet.inParallel(
                4,
                IntStream.range(0, ADDED)
                        .mapToObj(i -> cluster.providerHost("more" + i + ".example", i))
                        .toList(),
                cluster.kube::create);
        cluster.awaitBindingsAndEvents(before + ADDED);
        cluster.admit();
        addFootprint("CPU for each new hostname, ms", (BenchmarkCluster.cpuSeconds(operator) - cpu) * 1000 / ADDED);
        addFootprint(
                "Heap for each new hostname, KiB",
                (BenchmarkCluster.heapAtRestMebibytes(operator) - heap) * 1024 / ADDED);
        try (var created = cluster.watchRoutes()) {
            Latency inOneLease =
                    Latency.measure(cluster.kube, created, i -> cluster.providerHost("one" + i + ".example", 0));
            addFootprint("New hostname while one lease gains 400, median, ms", inOneLease.medianMillis());
            addFootprint("New hostname while one lease gains 400, 99th percentile, ms", inOneLease.p99Millis());
        }
        cluster.awaitBindingsAndEvents(before + ADDED + Latency.OBJECTS);
    }

    private void idle() {
        double before = BenchmarkCluster.cpuSeconds(cluster.provider.operator());
        BenchmarkCluster.idle(IDLE);
        results.add(
                "CPU when idle, % of a core, " + build,
                100 * (BenchmarkCluster.cpuSeconds(cluster.provider.operator()) - before) / IDLE.toSeconds());
    }

    private void restart() {
        cluster.provider.operator().stop();
        long writes = writes();
        addFootprint(READY, cluster.startOperatorFrom(program));
        addFootprint(READY_CPU, BenchmarkCluster.cpuSeconds(cluster.provider.operator()));
        Pages.PATHS.forEach(path -> Pages.millis(cluster.provider.web(), path, 20));
        addFootprint(RESIDENT, BenchmarkCluster.residentMebibytes(cluster.provider.operator()));
        var commands = new Commands(cluster, program);
        String hostname = cluster.fleet.hosts().get(0);
        addFootprint("explain, the first time, s", commands.firstSeconds("explain", hostname));
        addFootprint("explain, s", commands.seconds(5, "explain", hostname));
        results.add("Writes on a restart, the Lease aside, " + build, writes() - writes);
    }

    Map<String, Double> figures() {
        return footprint;
    }

    void compareWith(String peer, Map<String, Double> figures) {
        footprint.forEach((measure, value) -> Optional.ofNullable(figures.get(measure))
                .ifPresent(other -> {
                    results.add(measure + ", " + peer, other);
                    results.add("%s, %s over %s".formatted(measure, build, peer), value / other);
                }));
    }

    private void addFootprint(String measure, double value) {
        footprint.put(measure, value);
        results.add(measure + ", " + build, value);
    }

    private Stream<JsonNode> requests() {
        return cluster.sandbox.requestsOf(cluster.provider.namespace(), Provider.ACCOUNT).stream()
                .filter(request -> !request.at("/objectRef/resource").asText().matches("leases|.*reviews"));
    }

    private long writes() {
        return requests()
                .filter(request -> !request.path("verb").asText().matches("get|list|watch"))
                .count();
    }
}
