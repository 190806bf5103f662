package hostnameoperator.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;

/** A sandbox with a fleet that is declared but not yet routed. It also measures the memory of a process. */
final class BenchmarkCluster implements AutoCloseable {
    private static final String PROXY_NAMESPACE = "ingress-nginx";

    /** For a step that takes longer the larger the fleet is. */
    private static final Duration LONG = Duration.ofMinutes(15);

    final Sandbox sandbox = new Sandbox();
    final Kube kube = sandbox.kube();
    final Provider provider;
    final Fleet fleet;

    BenchmarkCluster(Fleet fleet) {
        sandbox.start().with(Definitions.AKASH, Definitions.OURS).createIngressClass();
        this.provider = new Provider(sandbox, "lease").withOurPermissions();
        this.fleet = fleet.declare(sandbox, provider);
        startWorkloads();
    }

    /** Gives each lease a Service, an EndpointSlice, a pod and a NetworkPolicy, and the proxy a pod. */
    private void startWorkloads() {
        sandbox.createNamespace(PROXY_NAMESPACE);
        Pods.put(kube, Pods.of(PROXY_NAMESPACE, "proxy", Pods.INGRESS_NGINX, Pods.READY));
        Fleet.inParallel(8, fleet.leases(), lease -> {
            lease.workload(8080).forEach(kube::create);
            Pods.put(kube, Pods.of(lease, Pods.READY));
            new Workload(kube, lease).restrictTo(PROXY_NAMESPACE);
        });
    }

    /** No proxy runs, so this gives each Ingress its address. It returns once every binding says so. */
    void admitIngresses() {
        Fleet.inParallel(
                4,
                kube.list(Kube.path("Ingress", "", "")),
                ingress -> kube.patch(
                        Kube.path(
                                        "Ingress",
                                        ingress.at("/metadata/namespace").asText(),
                                        ingress.at("/metadata/name").asText())
                                + "/status",
                        "{status: {loadBalancer: {ingress: [{ip: 127.0.0.1}]}}}"));
        Await.patiently()
                .atMost(LONG)
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> kube.list(provider.path("HostnameBinding", "")).stream()
                        .allMatch(binding -> Conditions.of(binding, "Admitted").startsWith("True")));
        settle();
    }

    /** Unpacks an archive of the operator, and returns the path of its program. */
    String unpack(Path archive) {
        Command.of("tar", "-xzf", archive.toString(), "-C", sandbox.folder().toString())
                .run()
                .checked();
        return sandbox.folder()
                .resolve("hostname-operator/bin/hostname-operator")
                .toString();
    }

    /** Starts the operator, and returns the seconds until it is ready. */
    double startOperator() {
        return startOperatorFrom(Provider.COMMAND);
    }

    double startOperatorFrom(String program, String... flags) {
        long launched = System.nanoTime();
        provider.launch(provider.servingFrom(program, flags));
        Await.patiently()
                .atMost(LONG)
                .pollInterval(Duration.ofMillis(50))
                .until(() -> provider.operator().log().contains("Ready:"));
        Await.patiently()
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptions()
                .until(() -> provider.web().get("/health").status() == 200);
        return (System.nanoTime() - launched) / 1e9;
    }

    /** Waits until each hostname has its Event, which is the last thing to be written. */
    void awaitBindingsAndEvents(int hostnames) {
        Await.patiently()
                .atMost(LONG)
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> count("Event") >= hostnames && count("HostnameBinding") >= hostnames);
    }

    int count(String kind) {
        JsonNode page = kube.get(provider.path(kind, "") + "?limit=1");
        return page.path("items").size()
                + page.at("/metadata/remainingItemCount").asInt();
    }

    /** Returns a ProviderHost that adds a hostname to one of the fleet's leases. */
    ObjectNode providerHost(String hostname, int lease) {
        return fleet.leases().get(lease % fleet.leases().size()).providerHost(provider.namespace(), hostname);
    }

    static double cpuSeconds(Daemon process) {
        return ProcessHandle.of(process.pid())
                        .flatMap(handle -> handle.info().totalCpuDuration())
                        .orElseThrow()
                        .toMillis()
                / 1000.0;
    }

    static double residentMebibytes(Daemon process) {
        return numberIn(
                        Io.get(() -> Files.readString(Path.of("/proc/" + process.pid() + "/status"))),
                        "VmRSS:\\s+(\\d+)")
                / 1024;
    }

    /** The size of the heap after a full garbage collection. */
    static double liveHeapMebibytes(Daemon process) {
        String histogram = Command.of(
                        System.getProperty("java.home") + "/bin/jcmd",
                        Long.toString(process.pid()),
                        "GC.class_histogram")
                .run()
                .checked();
        return numberIn(histogram, "Total +\\d+ +(\\d+)") / (1 << 20);
    }

    private static double numberIn(String text, String pattern) {
        return Double.parseDouble(Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    /** Leaves the API server time to finish its work before the next measurement. */
    static void settle() {
        idle(Duration.ofSeconds(4));
    }

    /** Sleeps. This is only for spacing samples, and for measuring an idle process. */
    static void idle(Duration time) {
        Await.patiently().forever().pollDelay(time).until(() -> true);
    }

    @Override
    public void close() {
        provider.close();
        sandbox.close();
    }
}
