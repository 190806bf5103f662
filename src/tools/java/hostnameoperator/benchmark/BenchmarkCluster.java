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
import java.util.stream.DoubleStream;
import org.awaitility.core.ConditionFactory;

/** A sandbox with a fleet that is declared but not yet routed. It also measures the memory of a process. */
final class BenchmarkCluster implements AutoCloseable {
    final Sandbox sandbox = new Sandbox();
    final Kube kube = sandbox.kube();
    final Provider provider;
    final Fleet fleet;

    final Form form;

    BenchmarkCluster(Fleet fleet, Form form) {
        this.form = form;
        form.install(sandbox.start().with(Definitions.AKASH, Definitions.OURS));
        this.provider = new Provider(sandbox, "lease").withOurPermissions();
        this.fleet = fleet;
        declare(fleet);
    }

    /** Each lease also gets a Service, an EndpointSlice, a pod and a NetworkPolicy. */
    void declare(Fleet added) {
        Fleet.inParallel(8, added.declare(sandbox, provider).leases(), lease -> {
            lease.workload(8080).forEach(kube::create);
            Pods.put(kube, Pods.of(lease, Pods.READY));
            new Workload(kube, lease).restrictTo(form.proxyNamespace);
        });
    }

    /** For a step that takes longer the larger the fleet is. */
    static ConditionFactory await() {
        return Await.patiently().atMost(Duration.ofMinutes(30)).pollInterval(Duration.ofSeconds(1));
    }

    CreationTimes watchRoutes() {
        return new CreationTimes(kube, form.routeKind());
    }

    /** Does the proxy's part. It returns once every binding says so. */
    void admit() {
        form.admit(kube);
        await().pollInterval(Duration.ofSeconds(2))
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
        provider.launch(provider.servingFrom(program, flags).plus("--ingress-mode=" + form.mode));
        await().pollInterval(Duration.ofMillis(50))
                .until(() -> provider.operator().log().contains("Ready:"));
        Await.patiently()
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptions()
                .until(() -> provider.web().get("/health").status() == 200);
        return (System.nanoTime() - launched) / 1e9;
    }

    /** Waits until each hostname has its Event, which is the last thing to be written. */
    void awaitBindingsAndEvents(int hostnames) {
        await().until(() -> count("Event") >= hostnames && count("HostnameBinding") >= hostnames);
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

    /** The same once the operator has forgotten its own writes. */
    static double heapAtRestMebibytes(Daemon process) {
        idle(Duration.ofSeconds(75));
        return liveHeapMebibytes(process);
    }

    /** The size of the heap after a full garbage collection. Only every fourth of those leaves no gaps. */
    static double liveHeapMebibytes(Daemon process) {
        Command histogram = Command.of(
                System.getProperty("java.home") + "/bin/jcmd", Long.toString(process.pid()), "GC.class_histogram");
        return DoubleStream.generate(() -> numberIn(histogram.run().checked(), "Total +\\d+ +(\\d+)"))
                        .limit(4)
                        .min()
                        .orElseThrow()
                / (1 << 20);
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
