package hostnameoperator.e2e;

import static hostnameoperator.e2e.Node.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Web;
import hostnameoperator.text.Build;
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

    void install(String... values) {
        node.kube().put("""
                apiVersion: v1
                kind: Namespace
                metadata: {name: %s, labels: {pod-security.kubernetes.io/enforce: restricted}}
                """, NAMESPACE);
        helm("install").plus(values).run().checked();
        eventually(() -> assertThat(pods()).hasSize(2));
    }

    /** Makes Helm replace every pod, and waits until the old ones have gone. */
    void upgrade() {
        List<String> old = pods().stream().map(Node::nameOf).toList();
        helm("upgrade")
                .plus("--reuse-values", "--set-string=podAnnotations.upgraded=true")
                .run()
                .checked();
        eventually(() -> assertThat(pods()).map(Node::nameOf).anyMatch(name -> !old.contains(name)));
        eventually(() -> {
            assertThat(node.pods(NAMESPACE)).map(Node::nameOf).doesNotContainAnyElementsOf(old);
            assertThat(pods()).hasSize(2);
        });
    }

    private Command helm(String verb) {
        return node.sandbox()
                .helm(verb, "akash-hostname-operator", "oci://" + Images.REGISTRY + "/charts/" + Build.NAME)
                .plus("--version=" + Build.CURRENT.version(), "--plain-http");
    }

    List<JsonNode> pods() {
        return node.readyPods(NAMESPACE);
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
