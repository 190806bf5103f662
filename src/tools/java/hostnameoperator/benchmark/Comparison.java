package hostnameoperator.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Program;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Compares the operator with other controllers, one at a time, with 1,000 hostnames in 250 leases. Two peers are
 * optional: GO_OPERATOR names Akash's provider-services, and BASELINE the archive of another build of this operator.
 */
final class Comparison implements AutoCloseable {
    private static final Path ARCHIVE = Path.of("target/hostname-operator.tar.gz");

    private final BenchmarkCluster cluster;
    private final Results results;
    private final List<String> hosts;
    private final List<ObjectNode> objects;
    private final Kube peer;
    private final Path peerConfig;

    private Comparison(Form form, Results results) {
        this.cluster = new BenchmarkCluster(Fleet.of(250, 4, "example"), form);
        this.hosts = cluster.fleet.hosts();
        this.objects = cluster.fleet.leases().stream()
                .flatMap(lease -> lease.hosts().stream().flatMap(host -> form.objectsOf(lease, host).stream()))
                .toList();
        this.results = results;
        // They use a service account as the operator does, because an administrator is neither audited nor queued.
        var account = new Provider(cluster.sandbox, "peers");
        account.grant(
                "ClusterRole",
                "all",
                Yaml.object("{rules: [{apiGroups: ['*'], resources: ['*'], verbs: ['*']}]}")
                        .get("rules"));
        this.peer = cluster.sandbox.kubeAs(cluster.sandbox.token("peers", Provider.ACCOUNT));
        this.peerConfig = account.kubeconfig();
        // This warms up this JVM and the API server.
        floor();
    }

    /** The main case. It compares with the bare requests, with an empty Liberty and with the baseline. */
    static void onEnvoy(Results results) {
        Optional<Path> baseline = fileNamedBy("BASELINE");
        OperatorRun operator;
        try (var comparison = new Comparison(Form.ENVOY, results)) {
            double floor = comparison.floor();
            Map<String, Double> empty = EmptyLiberty.measure(comparison.cluster, comparison.cluster.unpack(ARCHIVE));
            operator = new OperatorRun("hostname-operator", ARCHIVE, comparison.cluster, results);
            comparison.compareWithFloor(operator.all(), floor);
            operator.compareWith("an empty Liberty", empty);
        }
        // The baseline gets a cluster of its own, so that it finds no status that this build wrote.
        baseline.ifPresent(archive -> {
            try (var comparison = new Comparison(Form.ENVOY, results)) {
                var other = new OperatorRun("the baseline", archive, comparison.cluster, results);
                other.all();
                operator.compareWith("the baseline", other.figures());
            }
        });
    }

    /** The Go operator that can be built knows no Envoy. */
    static void onIngresses(Results results) {
        Optional<Path> goOperator = fileNamedBy("GO_OPERATOR");
        try (var comparison = new Comparison(Form.INGRESS, results)) {
            double floor = comparison.floor();
            comparison.sdk();
            Optional<Speed> go = goOperator.map(comparison::goOperator);
            Speed speed = new OperatorRun("hostname-operator on Ingresses", ARCHIVE, comparison.cluster, results)
                    .firstStart();
            comparison.cluster.provider.operator().stop();
            comparison.compareWithFloor(speed, floor);
            go.ifPresent(peer -> speed.compareWith(peer, results));
            speed.compareWith(comparison.replicaSets(), results);
        }
    }

    private void compareWithFloor(Speed speed, double floor) {
        results.add("Backlog of 1,000, the bare creates of " + cluster.form.kinds + ", s", floor);
        results.add("Backlog, " + speed.controller() + " over the bare creates", speed.backlogSeconds() / floor);
    }

    private static Optional<Path> fileNamedBy(String variable) {
        Optional<Path> file = Optional.ofNullable(System.getenv(variable)).map(Path::of);
        if (file.filter(path -> !Files.isRegularFile(path)).isPresent()) {
            throw new IllegalStateException("%s names %s, which is not a file.".formatted(variable, file.get()));
        }
        return file.map(Path::toAbsolutePath);
    }

    /** The seconds that the create requests alone take. */
    private double floor() {
        try (var created = cluster.watchRoutes()) {
            Fleet.inParallel(16, objects, peer::create);
            return created.secondsFromFirstToLast(hosts);
        } finally {
            deleteRoutes();
        }
    }

    private void deleteRoutes() {
        Fleet.inParallel(
                4,
                cluster.fleet.leases(),
                lease -> cluster.form.kinds.forEach(
                        kind -> cluster.kube.delete(Kube.path(kind, lease.namespace(), ""))));
        BenchmarkCluster.settle();
    }

    private void sdk() {
        ingressOperator(
                "Java Operator SDK",
                "sdk",
                Command.of(
                                System.getProperty("java.home") + "/bin/java",
                                "-cp",
                                System.getProperty("java.class.path"),
                                SdkReconciler.class.getName())
                        .with("KUBECONFIG", peerConfig.toString()));
    }

    private Speed goOperator(Path program) {
        return ingressOperator(
                "the Go operator",
                "go",
                Command.of(program.toString(), "operator", "hostname", "--kubeconfig=" + peerConfig)
                        .plus("--k8s-manifest-ns=" + cluster.provider.namespace(), "--ingress-mode=ingress")
                        .plus("--rest-address=127.0.0.1", "--rest-port=" + Ports.free())
                        .with("HOME", cluster.sandbox.folder().toString()));
    }

    /** Measures a peer that writes Ingresses, and then removes what that added to the cluster. */
    private Speed ingressOperator(String name, String prefix, Command command) {
        Speed speed;
        try (var created = cluster.watchRoutes();
                Daemon process = cluster.sandbox.run(prefix, command)) {
            // The Go operator watches from the latest version, and panics if the API server's cache does not reach
            // that. With the sandbox's etcd, the cache moves on only when a ProviderHost changes.
            process.until(() -> {
                cluster.kube.patch(
                        cluster.provider.path("ProviderHost", hosts.get(0)),
                        "{metadata: {annotations: {touched: '%d'}}}",
                        System.nanoTime());
                return created.count() > 0;
            });
            double backlog = created.secondsFromFirstToLast(hosts);
            Latency latency =
                    Latency.measure(cluster.kube, created, i -> cluster.providerHost(prefix + i + ".example", i));
            speed = new Speed(name, backlog, latency).addTo(results);
            results.add("Resident, " + name + ", MiB", BenchmarkCluster.residentMebibytes(process));
        }
        IntStream.range(0, Latency.OBJECTS)
                .forEach(i -> cluster.kube.delete(cluster.provider.path("ProviderHost", prefix + i + ".example")));
        deleteRoutes();
        return speed;
    }

    private Speed replicaSets() {
        Fleet.inParallel(
                8,
                objects,
                route -> cluster.kube.create(replicaSet(
                        route.at("/metadata/name").asText(),
                        route.at("/metadata/namespace").asText())));
        Command command = Command.of(
                        Program.CONTROLLER_MANAGER.path(), "--kubeconfig=" + peerConfig, "--controllers=replicaset")
                .plus("--leader-elect=false", "--secure-port=0", "--kube-api-qps=100000", "--kube-api-burst=100000");
        try (var created = new CreationTimes(cluster.kube, "Pod");
                Daemon process = cluster.sandbox.run("replicasets", command)) {
            double backlog = created.secondsFromFirstToLast(hosts);
            BenchmarkCluster.settle();
            Latency latency = Latency.measure(
                    cluster.kube,
                    created,
                    i -> replicaSet(
                            "new" + i + ".example",
                            cluster.fleet.leases().get(i % 250).namespace()));
            results.add("Resident, the ReplicaSet controller, MiB", BenchmarkCluster.residentMebibytes(process));
            return new Speed("the ReplicaSet controller", backlog, latency).addTo(results);
        }
    }

    private static ObjectNode replicaSet(String name, String namespace) {
        return Yaml.object("""
                apiVersion: apps/v1
                kind: ReplicaSet
                metadata: {name: %s, namespace: '%s'}
                spec:
                  selector: {matchLabels: {app: %1$s}}
                  template: {metadata: {labels: {app: %1$s}}, spec: {containers: [{name: web, image: web}]}}
                """, name, namespace);
    }

    @Override
    public void close() {
        cluster.close();
    }
}
