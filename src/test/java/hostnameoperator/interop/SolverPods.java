package hostnameoperator.interop;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Sandbox;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** Runs the real solver for each Pod that cert-manager creates, and gives its Service an EndpointSlice. */
final class SolverPods implements AutoCloseable {
    private static final String TOKEN_LABEL = "acme.cert-manager.io/http-token";

    private final String program;
    private final ScheduledExecutorService kubelet = Executors.newSingleThreadScheduledExecutor();
    private final Map<String, Daemon> running = new HashMap<>();
    private final Set<String> broken = ConcurrentHashMap.newKeySet();
    private final Sandbox sandbox;
    private final ScheduledFuture<?> loop;

    SolverPods(Sandbox sandbox, String program) {
        this.program = program;
        PrivateNetwork.require();
        this.sandbox = sandbox;
        this.loop = kubelet.scheduleWithFixedDelay(this::sync, 0, 500, TimeUnit.MILLISECONDS);
    }

    /** No solver is started for this hostname, so its Challenges cannot succeed. */
    void breakFor(String hostname) {
        broken.add("--domain=" + hostname);
    }

    void repairFor(String hostname) {
        broken.remove("--domain=" + hostname);
    }

    private void sync() {
        List<JsonNode> pods = list("Pod");
        List<JsonNode> services = list("Service");
        for (JsonNode pod : pods) {
            if (!running.containsKey(nameOf(pod)) && argumentsOf(pod).stream().noneMatch(broken::contains)) {
                services.stream()
                        .filter(service -> tokenOf(service).equals(tokenOf(pod)))
                        .findFirst()
                        .ifPresent(service -> start(pod, service));
            }
        }
        List<String> names = pods.stream().map(SolverPods::nameOf).toList();
        List.copyOf(running.keySet()).stream()
                .filter(name -> !names.contains(name))
                .forEach(name -> running.remove(name).close());
    }

    /** The solver listens on every address, so each gets a port of its own. */
    private void start(JsonNode pod, JsonNode service) {
        int port = Ports.free();
        Command solver = Command.of(program);
        argumentsOf(pod).forEach(argument -> solver.plus(argument.replaceFirst("(--listen-port=).*", "$1" + port)));
        Daemon daemon = sandbox.run(nameOf(pod), solver);
        running.put(nameOf(pod), daemon.until(() -> daemon.log().contains("starting listener")));
        sandbox.kube()
                .put(
                        """
                apiVersion: discovery.k8s.io/v1
                kind: EndpointSlice
                metadata:
                  name: %s
                  namespace: %s
                  labels: {kubernetes.io/service-name: %1$s}
                  ownerReferences: [{apiVersion: v1, kind: Service, name: %1$s, uid: %s}]
                addressType: IPv4
                ports: [{name: %s, port: %d}]
                endpoints: [{addresses: [%s], conditions: {ready: true}}]
                """,
                        nameOf(service),
                        service.at("/metadata/namespace"),
                        service.at("/metadata/uid"),
                        service.at("/spec/ports/0/name"),
                        port,
                        PrivateNetwork.nextPodAddress());
    }

    private List<JsonNode> list(String kind) {
        return sandbox.kube().list(Kube.path(kind, "", "") + "?labelSelector=" + TOKEN_LABEL);
    }

    private static String nameOf(JsonNode object) {
        return object.at("/metadata/name").asText();
    }

    private static String tokenOf(JsonNode object) {
        return object.at("/metadata/labels").path(TOKEN_LABEL).asText();
    }

    private static List<String> argumentsOf(JsonNode pod) {
        return pod.at("/spec/containers/0/args")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    /** Throws the error that ended the loop, if one did. */
    @Override
    public void close() throws Exception {
        boolean failed = loop.isDone();
        kubelet.shutdownNow();
        if (failed) {
            loop.get();
        }
    }
}
