package hostnameoperator.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Provider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures one build of this operator, from its archive: a first start, new hostnames, and a restart. */
final class OperatorRun {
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

    Speed firstStart() {
        List<String> hosts = cluster.fleet.hosts();
        try (var created = new CreationTimes(cluster.kube, "Ingress")) {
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
            cluster.admitIngresses();
            Pages.PATHS.forEach(path -> Pages.millis(cluster.provider.web(), path, 20));
            addFootprint(
                    "Resident after use of the page, MiB",
                    BenchmarkCluster.residentMebibytes(cluster.provider.operator()));
            Latency latency =
                    Latency.measure(cluster.kube, created, i -> cluster.providerHost("new" + i + ".example", i));
            cluster.awaitBindingsAndEvents(hosts.size() + Latency.OBJECTS);
            cluster.admitIngresses();
            return new Speed(build, backlog, latency).addTo(results);
        }
    }

    void idle() {
        double before = BenchmarkCluster.cpuSeconds(cluster.provider.operator());
        BenchmarkCluster.idle(IDLE);
        results.add(
                "CPU when idle, % of a core, " + build,
                100 * (BenchmarkCluster.cpuSeconds(cluster.provider.operator()) - before) / IDLE.toSeconds());
    }

    void restart() {
        cluster.provider.operator().stop();
        long writes = writes();
        addFootprint("Restart to ready, s", cluster.startOperatorFrom(program, "--prune-interval=5s"));
        addFootprint("Restart to ready, CPU s", BenchmarkCluster.cpuSeconds(cluster.provider.operator()));
        BenchmarkCluster.idle(Duration.ofSeconds(10));
        results.add("Writes on a restart and in resyncs, the Lease aside, " + build, writes() - writes);
        cluster.provider.operator().stop();
    }

    void compareFootprintWith(OperatorRun peer) {
        footprint.forEach((measure, value) -> results.add(
                "%s, %s over %s".formatted(measure, build, peer.build), value / peer.footprint.get(measure)));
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
