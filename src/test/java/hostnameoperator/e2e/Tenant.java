package hostnameoperator.e2e;

import static hostnameoperator.e2e.Installation.MANIFESTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Workload;
import hostnameoperator.sandbox.Yaml;
import java.io.IOException;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** A lease whose one service is a shell script in a real pod. It is deployed and closed as the daemon does it. */
final class Tenant {
    /** Serves a greeting with the pod's name, in the background. */
    static final String SERVE = serveOn("8080");

    private static final OkHttpClient HTTP = new OkHttpClient.Builder()
            .proxy(Proxy.NO_PROXY)
            .callTimeout(Duration.ofSeconds(10))
            .retryOnConnectionFailure(false)
            .build();

    private final Node node;
    private final Lease lease;
    private final ObjectNode deployment;

    Tenant(Node node, String name, String script) {
        this.node = node;
        lease = Lease.aLease().withHost(name + ".example.test");
        deployment = Yaml.object(
                """
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: web, namespace: '%s', labels: %s}
                spec:
                  replicas: 1
                  selector: {matchLabels: %2$s}
                  strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}
                  template:
                    metadata: {labels: %2$s}
                    spec:
                      automountServiceAccountToken: false
                      containers:
                        - name: web
                          image: %s/busybox:1
                          command: [busybox, sh, -c, "trap exit TERM; %s"]
                          ports: [{containerPort: 8080}]
                          resources:
                            requests: {cpu: 20m}
                            limits: {memory: 64Mi, ephemeral-storage: 8Mi}
                """, lease.namespace(), lease.serviceObject().at("/spec/selector"), Images.REGISTRY, script);
    }

    static String serveOn(String address) {
        return "echo Hello from $HOSTNAME > /tmp/index.html; busybox httpd -f -h /tmp -p " + address + " & ";
    }

    /** Changes the container, before the lease is deployed. */
    Tenant with(Consumer<ObjectNode> change) {
        change.accept(deployment.withObject("/spec/template/spec/containers/0"));
        return this;
    }

    void deploy() {
        ObjectNode namespace = Yaml.object("{apiVersion: v1, kind: Namespace, metadata: {name: '%s'}}", namespace());
        lease.id().labels().forEach(namespace.withObject("/metadata/labels")::put);
        namespace.withObject("/metadata/labels").put("akash.network/namespace", namespace());
        node.kube().put(namespace);
        workload().restrictTo("akash-gateway");
        List.of(lease.manifest(MANIFESTS), deployment, lease.serviceObject(), lease.providerHost(MANIFESTS, host()))
                .forEach(node.kube()::put);
    }

    void close() {
        node.kube().delete(Kube.path("ProviderHost", MANIFESTS, host()));
        node.kube().delete(Kube.path("Namespace", "", namespace()));
        node.kube().delete(Kube.path("Manifest", MANIFESTS, namespace()));
    }

    void scaleTo(int replicas) {
        node.kube().patch(Kube.path(deployment), "{spec: {replicas: %d}}", replicas);
    }

    /** Changes the pod's template, and returns when the old pod has gone and the new one is ready. */
    void rollOut() {
        String old = Node.nameOf(pod());
        node.kube().patch(Kube.path(deployment), "{spec: {template: {metadata: {annotations: {after: '%s'}}}}}", old);
        Node.eventually(() -> {
            assertThat(pods()).map(Node::nameOf).doesNotContain(old);
            assertThat(node.readyPods(namespace())).hasSize(1);
        });
    }

    Lease lease() {
        return lease;
    }

    Workload workload() {
        return new Workload(node.kube(), lease);
    }

    String host() {
        return lease.host();
    }

    String namespace() {
        return lease.namespace();
    }

    List<JsonNode> pods() {
        return node.pods(namespace());
    }

    JsonNode pod() {
        return node.readyPods(namespace()).get(0);
    }

    /** How often the container has been restarted, or the pod has been evicted. */
    int failures() {
        return pods().stream()
                .mapToInt(pod -> pod.at("/status/reason").asText().equals("Evicted")
                        ? 1
                        : pod.at("/status/containerStatuses/0/restartCount").asInt())
                .sum();
    }

    JsonNode binding() {
        return node.kube().get(Kube.path("HostnameBinding", MANIFESTS, host()));
    }

    boolean answers() {
        return request(host()).startsWith("Hello");
    }

    /** Asks the node's port 80 over a new connection, as a visitor does. Returns the body, or what went wrong. */
    static String request(String host) {
        Request request = new Request.Builder()
                .url("http://" + Node.ADDRESS)
                .header("Host", host)
                .header("Connection", "close")
                .build();
        try (Response response = HTTP.newCall(request).execute()) {
            return response.code() == 200 ? response.body().string().strip() : Integer.toString(response.code());
        } catch (IOException e) {
            return e.getClass().getSimpleName();
        }
    }
}
