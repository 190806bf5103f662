package hostnameoperator.interop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Web;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;

/**
 * The real Envoy Gateway with its Kubernetes provider, and the real Envoy that it configures. No pods run, so this
 * class does the kubelet's work: it writes the volumes as files, and starts both programs.
 */
final class EnvoyGateway {
    static final String CLASS = "envoy";
    static final String CONTROLLER = "gateway.envoyproxy.io/gatewayclass-controller";

    private static final String NAMESPACE = Sandbox.GATEWAY;
    private static final Web HEALTH = new Web(8081);
    private static final Web ADMIN = new Web(19000);
    private static final Web READINESS = new Web(19003);

    /** Envoy Gateway moves a listener's port 80 to this unprivileged one. */
    private static final Web PROXY = new Web(10080);

    private final Sandbox sandbox;
    private final Kube kube;
    private final String controllerProgram = InteropFolder.program("envoy-gateway");
    private final String proxyProgram = InteropFolder.program("envoy");

    /** The sandbox needs the CRDs of the Gateway API and of Envoy Gateway. */
    EnvoyGateway(Sandbox sandbox) {
        PrivateNetwork.require();
        this.sandbox = sandbox;
        this.kube = sandbox.kube();
    }

    /** Starts the controller, and creates its GatewayClass. */
    EnvoyGateway startController() {
        sandbox.createNamespace(NAMESPACE);
        inCluster(
                        Command.of(controllerProgram, "certgen", "--disable-topology-injector"),
                        sandbox.adminConfig().toString())
                .run()
                .checked();
        // The controller reads its certificate from /certs and nowhere else, so it gets a root folder of its own.
        Path root = sandbox.folder().resolve("envoy-gateway");
        writeSecret("envoy-gateway", root.resolve("certs"));
        Io.get(() -> Files.copy(Path.of(controllerProgram), root.resolve("envoy-gateway")));
        Io.get(() -> Files.copy(sandbox.adminConfig(), root.resolve("kubeconfig")));
        write(root.resolve("config.yaml"), """
                apiVersion: gateway.envoyproxy.io/v1alpha1
                kind: EnvoyGateway
                gateway: {controllerName: %s}
                # The default ports of these two are also those of Envoy.
                admin: {address: {host: 127.0.0.1, port: 19100}}
                telemetry: {metrics: {prometheus: {disable: true}}}
                provider:
                  type: Kubernetes
                  kubernetes: {leaderElection: {disable: true}, proxyTopologyInjector: {disabled: true}}
                """.formatted(CONTROLLER));
        Command server =
                Command.of("unshare", "--root=" + root, "/envoy-gateway", "server", "--config-path=/config.yaml");
        sandbox.run("envoy-gateway", inCluster(server, "/kubeconfig"))
                .until(() -> HEALTH.get("/readyz").status() == 200);
        createClass();
        return this;
    }

    private static Command inCluster(Command command, String kubeconfig) {
        return command.with("KUBECONFIG", kubeconfig).with("ENVOY_GATEWAY_NAMESPACE", NAMESPACE);
    }

    /** As on an Akash provider, the proxy is behind a ClusterIP Service. */
    private void createClass() {
        kube.put("""
                apiVersion: gateway.envoyproxy.io/v1alpha1
                kind: EnvoyProxy
                metadata: {name: %s, namespace: %s}
                spec: {provider: {type: Kubernetes, kubernetes: {envoyService: {type: ClusterIP}}}}
                """, CLASS, NAMESPACE);
        kube.put("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: GatewayClass
                metadata: {name: %s}
                spec:
                  controllerName: %s
                  parametersRef: {group: gateway.envoyproxy.io, kind: EnvoyProxy, name: %1$s, namespace: %s}
                """, CLASS, CONTROLLER, NAMESPACE);
    }

    /** Creates Akash's Gateway with this class, and one HTTP listener. */
    EnvoyGateway createGateway() {
        kube.put("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {name: %s, namespace: %s}
                spec:
                  gatewayClassName: %s
                  listeners: [{name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]
                """, Sandbox.GATEWAY, NAMESPACE, CLASS);
        return this;
    }

    /**
     * Waits for the Deployment that the controller creates for the Gateway, and starts Envoy with its arguments. Only
     * the paths of the volumes and the controller's address are changed.
     */
    EnvoyGateway startProxy() {
        String owned = "?labelSelector=gateway.envoyproxy.io/owning-gateway-name=" + Sandbox.GATEWAY;
        String name = Await.patiently()
                .alias("Envoy Gateway creates a Deployment")
                .until(() -> kube.list(Kube.path("Deployment", NAMESPACE, "") + owned), found -> !found.isEmpty())
                .get(0)
                .at("/metadata/name")
                .asText();
        String deployment = Kube.path("Deployment", NAMESPACE, name);
        Path volumes = sandbox.folder().resolve("envoy");
        writeSecret("envoy", volumes.resolve("certs"));
        kube.get(Kube.path("ConfigMap", NAMESPACE, name))
                .get("data")
                .forEachEntry((file, text) -> write(volumes.resolve("sds").resolve(file), localized(text, volumes)));
        Command envoy = Command.of(proxyProgram, "--disable-hot-restart");
        kube.get(deployment)
                .at("/spec/template/spec/containers/0/args")
                .forEach(argument -> envoy.plus(localized(argument, volumes)));
        sandbox.run("envoy", envoy).until(() -> READINESS.get("/ready").status() == 200);
        kube.patch(deployment + "/status", "{status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}}");
        return this;
    }

    private static String localized(JsonNode text, Path volumes) {
        return text.asText()
                .replace("/certs/", volumes + "/certs/")
                .replace("/sds/", volumes + "/sds/")
                .replaceAll("envoy-gateway\\." + NAMESPACE + "\\.svc\\.cluster\\.local\\.?", "127.0.0.1")
                .replace("$(ENVOY_POD_NAME)", "envoy-0")
                .replace("$(ENVOY_SERVICE_ZONE)", "");
    }

    private void writeSecret(String name, Path folder) {
        kube.get(Kube.path("Secret", NAMESPACE, name))
                .get("data")
                .forEachEntry((file, data) -> write(
                        folder.resolve(file), new String(Base64.getDecoder().decode(data.asText()), UTF_8)));
    }

    private static void write(Path file, String text) {
        Io.get(() -> Files.createDirectories(file.getParent()));
        Io.get(() -> Files.writeString(file, text));
    }

    /** Where tenants' visitors arrive. */
    Web proxy() {
        return PROXY;
    }

    /** Envoy's counters of the configuration updates that it has rejected. Those that are zero are left out. */
    List<String> rejectedUpdates() {
        List<String> counters =
                ADMIN.get("/stats?filter=update_rejected").body().lines().toList();
        if (counters.isEmpty()) {
            throw new IllegalStateException("Envoy has no counter named update_rejected.");
        }
        return counters.stream().filter(counter -> !counter.endsWith(": 0")).toList();
    }

    /** How many times Envoy has replaced one of its clusters with a changed one. */
    int modifiedClusters() {
        return sum("cluster_manager.cluster_modified");
    }

    /** How many times it has replaced a listener, which ends the connections of all tenants. */
    int modifiedListeners() {
        return sum("listener_manager.listener_modified");
    }

    /** How many clusters have waited in vain for their endpoints. Envoy loads no other cluster meanwhile. */
    int stalledClusters() {
        return sum("^cluster.httproute.*init_fetch_timeout");
    }

    private static int sum(String filter) {
        return ADMIN.get("/stats?filter=" + URLEncoder.encode(filter, UTF_8))
                .body()
                .lines()
                .map(counter -> Integer.parseInt(counter.split(":")[1].strip()))
                .reduce(Integer::sum)
                .orElseThrow();
    }
}
