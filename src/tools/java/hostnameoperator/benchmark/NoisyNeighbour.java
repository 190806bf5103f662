package hostnameoperator.benchmark;

import static hostnameoperator.sandbox.Lease.aLease;

import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures how long a new hostname waits for its route while other tenants are busy. One edits a lease with 2,000
 * hostnames, and another changes a Manifest with 50 hostnames 20 times a second.
 */
final class NoisyNeighbour {
    private static final int QUIET_LEASES = 50;
    private static final int SAMPLES_AT_REST = 100;
    private static final Duration SAMPLE_GAP = Duration.ofMillis(30);
    private static final Duration FLIP_GAP = Duration.ofMillis(50);
    private static final Duration MIN_FLIPPING = Duration.ofSeconds(12);

    private final BenchmarkCluster cluster;
    private final CreationTimes created;
    private final Lease large;
    private final Lease flipping;
    private final AtomicInteger flips = new AtomicInteger();
    private int samples;

    private NoisyNeighbour(BenchmarkCluster cluster, CreationTimes created, Lease large, Lease flipping) {
        this.cluster = cluster;
        this.created = created;
        this.large = large;
        this.flipping = flipping;
    }

    static void run(Results results) {
        Lease large = leaseOf(2000, "large");
        Lease flipping = leaseOf(50, "flipping");
        var fleet = new Fleet(
                Stream.concat(Fleet.of(QUIET_LEASES, 1, "example").leases().stream(), Stream.of(large, flipping))
                        .toList());
        try (var cluster = new BenchmarkCluster(fleet, Form.INGRESS);
                var created = cluster.watchRoutes()) {
            cluster.startOperator();
            cluster.awaitBindingsAndEvents(fleet.hosts().size());
            new NoisyNeighbour(cluster, created, large, flipping).measure(results);
        }
    }

    private static Lease leaseOf(int hostnames, String name) {
        Lease lease = aLease();
        IntStream.range(0, hostnames).forEach(i -> lease.withHost("h%d.%s.example".formatted(i, name)));
        return lease;
    }

    private void measure(Results results) {
        // The first half is the warm-up.
        double[] all =
                DoubleStream.generate(this::sample).limit(2 * SAMPLES_AT_REST).toArray();
        double[] atRest = Arrays.copyOfRange(all, SAMPLES_AT_REST, all.length);

        ScheduledExecutorService tenant = Executors.newSingleThreadScheduledExecutor();
        long began = System.nanoTime();
        tenant.scheduleAtFixedRate(this::flip, 0, FLIP_GAP.toMillis(), TimeUnit.MILLISECONDS);
        setBodySize(large, 4096);
        DoubleStream.Builder duringEdit = DoubleStream.builder();
        do {
            duringEdit.add(sample());
        } while (created.updatesIn(large.namespace()) < large.hosts().size());
        results.add("The edit of 2,000 hostnames, s", (System.nanoTime() - began) / 1e9);
        Await.patiently().until(() -> System.nanoTime() - began > MIN_FLIPPING.toNanos());
        tenant.shutdown();
        Io.get(() -> tenant.awaitTermination(1, TimeUnit.MINUTES));
        double seconds = (System.nanoTime() - began) / 1e9;

        double[] noisy = duringEdit.build().toArray();
        results.addSpread("New route at rest", atRest);
        results.addSpread("New route beside noisy neighbours", noisy);
        results.add("Ratio of those medians", Results.percentile(noisy, 50) / Results.percentile(atRest, 50));
        results.add("Samples beside noisy neighbours", noisy.length);
        results.add("The flipping Manifest, changes per second", flips.get() / seconds);
        results.add("Its route updates per second, with the burst", created.updatesIn(flipping.namespace()) / seconds);
        results.add("Its last state is written within, s", secondsToLastState());
    }

    private double sample() {
        BenchmarkCluster.idle(SAMPLE_GAP);
        samples++;
        return created.millisAfterCreating(
                cluster.kube, cluster.providerHost("new" + samples + ".example", samples % QUIET_LEASES));
    }

    private void flip() {
        setBodySize(flipping, 1000 + flips.incrementAndGet() % 2);
    }

    private void setBodySize(Lease lease, int bytes) {
        cluster.kube.patch(
                cluster.provider.path("Manifest", lease.namespace()),
                "{spec: %s}",
                lease.withOptions("{max_body_size: " + bytes + "}")
                        .manifest(cluster.provider.namespace())
                        .get("spec"));
    }

    private double secondsToLastState() {
        long sent = System.nanoTime();
        setBodySize(flipping, 7777);
        Await.patiently()
                .pollInterval(Duration.ofMillis(100))
                .until(() -> cluster.kube.list(Kube.path("Ingress", flipping.namespace(), "")).stream()
                        .allMatch(route ->
                                route.at("/metadata/annotations").toString().contains("7777")));
        return (System.nanoTime() - sent) / 1e9;
    }
}
