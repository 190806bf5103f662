package hostnameoperator.benchmark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Mode;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.util.List;

/** What the operator writes for a hostname. No proxy runs, so the benchmark writes the statuses. */
enum Form {
    ENVOY(Mode.GATEWAY_API, Sandbox.GATEWAY, List.of("HTTPRoute", "BackendTrafficPolicy")),
    INGRESS(Mode.INGRESS, "ingress-nginx", List.of("Ingress"));

    final Mode mode;
    final String proxyNamespace;

    /** The route's is first. */
    final List<String> kinds;

    Form(Mode mode, String proxyNamespace, List<String> kinds) {
        this.mode = mode;
        this.proxyNamespace = proxyNamespace;
        this.kinds = kinds;
    }

    String routeKind() {
        return kinds.get(0);
    }

    void install(Sandbox sandbox) {
        sandbox.createNamespace(proxyNamespace);
        if (this == INGRESS) {
            sandbox.createIngressClass();
            Pods.put(sandbox.kube(), Pods.of(proxyNamespace, "proxy", Pods.INGRESS_NGINX, Pods.READY));
            return;
        }
        sandbox.with(Definitions.GATEWAY_API, Definitions.ENVOY).createGatewayClass("envoy", FakeCluster.ENVOY);
        sandbox.createGateway(Sandbox.GATEWAY, "envoy");
        sandbox.kube()
                .edit(
                        Kube.path("Gateway", Sandbox.GATEWAY, Sandbox.GATEWAY) + "/status",
                        gateway -> FakeNginxGateway.report(gateway, true));
        Pods.put(
                sandbox.kube(),
                Pods.of(
                        proxyNamespace,
                        "proxy",
                        "{gateway.envoyproxy.io/owning-gateway-name: akash-gateway}",
                        Pods.READY));
    }

    /** The objects of one hostname, as the operator leaves them. The route is last. */
    List<ObjectNode> objectsOf(Lease lease, String hostname) {
        var planner = new FakeCluster();
        planner.flagMode = mode;
        planner.controller = FakeCluster.ENVOY;
        planner.sendManifest(lease, "{}");
        planner.declare(hostname, hostname, lease, true);
        planner.settle(hostname);
        return kinds.stream()
                .sorted()
                .flatMap(kind -> planner.all(kind).stream())
                .toList();
    }

    /** Reports on each object that has no status yet. */
    void admit(Kube kube) {
        kinds.forEach(kind -> Fleet.inParallel(
                4,
                kube.list(Kube.path(kind, "", "")).stream()
                        .filter(object ->
                                object.path("status").findValue(this == INGRESS ? "ip" : "conditions") == null)
                        .toList(),
                object -> kube.patch(
                        Kube.path(
                                        kind,
                                        object.at("/metadata/namespace").asText(),
                                        object.at("/metadata/name").asText()) + "/status",
                        "{status: %s}",
                        statusOf(((ObjectNode) object).put("kind", kind)))));
    }

    private ObjectNode statusOf(ObjectNode object) {
        if (this == INGRESS) {
            return Yaml.object("{loadBalancer: {ingress: [{ip: 127.0.0.1}]}}");
        }
        FakeNginxGateway.report(object, true);
        object.get("status")
                .findParents("controllerName")
                .forEach(status -> ((ObjectNode) status).put("controllerName", FakeCluster.ENVOY));
        return object.withObject("/status");
    }
}
