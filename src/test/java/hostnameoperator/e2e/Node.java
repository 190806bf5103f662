package hostnameoperator.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Program;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;

/**
 * A real cluster of one node, in the namespaces that {@code src/test/e2e/bin/java} makes for this JVM. Nothing needs
 * stopping, because all of it ends with the JVM.
 */
final class Node {
    static final String NAME = "node";
    static final String ADDRESS = "10.200.0.1";
    static final Path FILES = Path.of("src/test/resources/node").toAbsolutePath();

    private final Sandbox sandbox;

    Node() {
        if (ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L) != 1
                || Io.get(() -> NetworkInterface.getByName("node0")) == null) {
            throw new IllegalStateException(
                    "The end-to-end tests need namespaces of their own. Run them with \"mvn verify -Pe2e\".");
        }
        sandbox = new Sandbox();
    }

    /** The kubelet backs off for minutes, so this is more patient than the sandbox's, and asks less often. */
    static void eventually(ThrowingRunnable assertions) {
        Await.patiently()
                .atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(assertions);
    }

    void start() {
        Path ca = Path.of("/run/ca.crt");
        Io.get(() -> Files.writeString(ca, sandbox.pki().own().certificate()));
        Io.get(() -> Files.createSymbolicLink(Path.of("/run/node"), FILES));
        Io.get(() -> Files.createSymbolicLink(
                Path.of("/run/cni-plugins"), Prerequisites.cniPlugins().orElseThrow()));
        sandbox.run("containerd", Command.of("containerd", "--config=" + FILES.resolve("containerd.toml")));
        sandbox.startForNode(ADDRESS);
        run(
                Program.CONTROLLER_MANAGER,
                "--leader-elect=false",
                "--secure-port=0",
                "--root-ca-file=" + ca,
                "--flex-volume-plugin-dir=/run/volume-plugins");
        run(Program.SCHEDULER, "--leader-elect=false", "--secure-port=0");
        run(
                Program.KUBELET,
                "--config=" + FILES.resolve("kubelet.yaml"),
                "--hostname-override=" + NAME,
                "--node-ip=" + ADDRESS,
                "--max-open-files="
                        + Command.of("sh", "-c", "ulimit -Hn").run().checked().strip());
        // With 0, kube-proxy leaves the machine's conntrack settings alone.
        run(
                Program.KUBE_PROXY,
                "--hostname-override=" + NAME,
                "--cluster-cidr=10.244.0.0/24",
                "--oom-score-adj=0",
                "--conntrack-max-per-core=0",
                "--conntrack-tcp-timeout-established=0",
                "--conntrack-tcp-timeout-close-wait=0");
    }

    private void run(Program program, String... flags) {
        sandbox.run(
                Path.of(program.path()).getFileName().toString(),
                Command.of(program.path(), "--kubeconfig=" + sandbox.adminConfig())
                        .plus(flags));
    }

    Sandbox sandbox() {
        return sandbox;
    }

    Kube kube() {
        return sandbox.kube();
    }

    /** Creates the objects in one of the node's files. */
    void apply(String file) {
        Yaml.read(FILES.resolve(file)).forEach(kube()::put);
    }

    List<JsonNode> pods(String namespace) {
        return kube().list(Kube.path("Pod", namespace, ""));
    }

    /** The ready pods that are not being deleted. */
    List<JsonNode> readyPods(String namespace) {
        return pods(namespace).stream()
                .filter(pod -> pod.at("/metadata/deletionTimestamp").isMissingNode())
                .filter(pod -> pod.at("/status/conditions")
                        .valueStream()
                        .anyMatch(condition -> condition.path("type").asText().equals("Ready")
                                && condition.path("status").asText().equals("True")))
                .toList();
    }

    static String nameOf(JsonNode object) {
        return object.at("/metadata/name").asText();
    }

    /** An item of a list has no kind, so {@link Kube#path(JsonNode)} cannot tell a pod's path. */
    static String pathOf(JsonNode pod) {
        return Kube.path("Pod", pod.at("/metadata/namespace").asText(), nameOf(pod));
    }

    Command.Result exec(JsonNode pod, String... command) {
        return sandbox.kubectl("exec", "-n", pod.at("/metadata/namespace").asText(), nameOf(pod), "--")
                .plus(command)
                .run();
    }

    /** Sends SIGKILL to the pod's first container. */
    void kill(JsonNode pod) {
        String id = pod.at("/status/containerStatuses/0/containerID").asText().replace("containerd://", "");
        Command.of("ctr", "--namespace=k8s.io", "tasks", "kill", "--signal=KILL", id)
                .run()
                .checked();
    }

    /** While the node has the taint, its pods stay, but none is replaced. */
    void setTainted(boolean tainted) {
        kube().patch(
                        Kube.path("Node", "", NAME),
                        "{spec: {taints: [%s]}}",
                        tainted ? "{key: maintenance, effect: NoSchedule}" : "");
    }

    /** Keeps the logs of the cluster's programs and of its pods, and its last state. */
    void saveLogs(Path folder) {
        Command.of("sh", "-c", "cp \"$1\"/*.log \"$2\"; cp -r /var/log/pods \"$2\"", "copy")
                .plus(sandbox.folder().toString(), folder.toString())
                .run();
        String state = sandbox.kubectl(
                        "get", "pods,deployments,events,hostnamebindings", "--all-namespaces", "--output=yaml")
                .run()
                .output();
        Io.get(() -> Files.writeString(folder.resolve("objects.yaml"), state));
    }
}
