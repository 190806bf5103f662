package hostnameoperator.e2e;

import static hostnameoperator.e2e.Node.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Web;
import hostnameoperator.text.Build;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The operator, installed from the chart that the release pushed, in a namespace that enforces "restricted". */
final class Installation {
    static final String NAMESPACE = "akash-services";
    static final String MANIFESTS = "lease";

    private final Map<String, Web> forwards = new HashMap<>();
    private final Node node;

    Installation(Node node) {
        this.node = node;
    }

    void createNamespace() {
        node.kube().put("""
                apiVersion: v1
                kind: Namespace
                metadata: {name: %s, labels: {pod-security.kubernetes.io/enforce: restricted}}
                """, NAMESPACE);
    }

    /** The two commands of day one, with a standby although there is one node. */
    void install(List<String> values) {
        Path file = node.sandbox().folder().resolve("values.yaml");
        Io.get(() -> Files.writeString(file, command("check", "--output=values").checked()));
        helm("install")
                .plus("--values=" + file, "--set=replicas=2")
                .plus(values.toArray(String[]::new))
                .run()
                .checked();
        eventually(() -> assertThat(pods()).hasSize(2));
    }

    Command.Result command(String... words) {
        return InProcessCommand.run(
                List.of(words),
                Map.of("KUBECONFIG", node.sandbox().adminConfig().toString()));
    }

    void upgrade() {
        replacePods(helm("upgrade")
                .plus("--reset-then-reuse-values", "--set-string=podAnnotations.upgraded=" + Instant.now()));
    }

    void rollBackToTheInstall() {
        replacePods(node.sandbox().helm("rollback", Build.NAME, "1"));
    }

    Command.Result uninstall() {
        return node.sandbox().helm("uninstall", Build.NAME).run();
    }

    /** Waits until the old pods have gone. */
    private void replacePods(Command helm) {
        List<String> old = pods().stream().map(Node::nameOf).toList();
        helm.run().checked();
        eventually(() -> assertThat(pods()).map(Node::nameOf).anyMatch(name -> !old.contains(name)));
        eventually(() -> {
            assertThat(node.pods(NAMESPACE)).map(Node::nameOf).doesNotContainAnyElementsOf(old);
            assertThat(pods()).hasSize(2);
        });
    }

    private Command helm(String verb) {
        return node.sandbox()
                .helm(verb, Build.NAME, "oci://" + Images.REGISTRY + "/charts/" + Build.NAME)
                .plus("--version=" + Build.CURRENT.version(), "--plain-http");
    }

    List<JsonNode> pods() {
        return node.readyPods(NAMESPACE).stream()
                .filter(pod -> pod.at("/spec/serviceAccountName").asText().equals(Build.NAME))
                .toList();
    }

    /** The ready pod that holds the Lease, if there is one. */
    List<JsonNode> leader() {
        String holder = node.kube()
                .get(Kube.path("Lease", NAMESPACE, "hostname-operator"))
                .at("/spec/holderIdentity")
                .asText();
        return pods().stream()
                .filter(pod -> holder.startsWith(Node.nameOf(pod)))
                .toList();
    }

    /** A pod's page and API, as staff reach them. */
    synchronized Web portForward(JsonNode pod) {
        return forwards.computeIfAbsent(Node.nameOf(pod), name -> {
            var web = new Web(Ports.free());
            node.sandbox()
                    .run(
                            "port-forward-" + name,
                            node.sandbox().kubectl("port-forward", "-n", NAMESPACE, name, web.port() + ":8080"))
                    .until(() -> web.get("/version").status() == 200);
            return web;
        });
    }
}
