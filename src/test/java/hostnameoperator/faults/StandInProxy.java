package hostnameoperator.faults;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.util.List;

/** Writes the statuses that a proxy's controller would. Without them, each move would take 30 s. */
final class StandInProxy {
    private static final String CONTROLLER = "gateway.envoyproxy.io/gatewayclass-controller";

    private final Kube kube;
    private final ClusterState state;

    StandInProxy(Sandbox sandbox, ClusterState state) {
        this.kube = sandbox.kube();
        this.state = state;
        sandbox.createIngressClass();
        sandbox.createGatewayClass("envoy", CONTROLLER);
        sandbox.createGateway(Sandbox.GATEWAY, "envoy");
        String gateway = Kube.path("Gateway", Sandbox.GATEWAY, Sandbox.GATEWAY);
        kube.patch(gateway, "{spec: {allowedListeners: {namespaces: {from: All}}}}");
        kube.patch(gateway + "/status", "{status: {conditions: [%s]}}", trueCondition("Programmed", kube.get(gateway)));
    }

    void admitRoutes() {
        state.routes("Ingress")
                .forEach(route -> report("Ingress", route, "{loadBalancer: {ingress: [{ip: 127.0.0.1}]}}"));
        for (JsonNode route : state.routes("HTTPRoute")) {
            List<String> parents = route.at("/spec/parentRefs")
                    .valueStream()
                    .map(parent -> "{controllerName: %s, parentRef: %s, conditions: [%s, %s]}"
                            .formatted(
                                    CONTROLLER,
                                    parent,
                                    trueCondition("Accepted", route),
                                    trueCondition("ResolvedRefs", route)))
                    .toList();
            report("HTTPRoute", route, "{parents: %s}".formatted(parents));
        }
    }

    void acceptListenersAndPolicies() {
        for (JsonNode set : kube.list(Kube.path("ListenerSet", "", ""))) {
            report(
                    "ListenerSet",
                    set,
                    "{conditions: [%s, %s]}"
                            .formatted(trueCondition("Accepted", set), trueCondition("Programmed", set)));
        }
        String gateway = "{group: gateway.networking.k8s.io, kind: Gateway, namespace: %s, name: %1$s}"
                .formatted(Sandbox.GATEWAY);
        for (JsonNode policy : kube.list(Kube.path("SecurityPolicy", "", ""))) {
            report(
                    "SecurityPolicy",
                    policy,
                    "{ancestors: [{controllerName: %s, ancestorRef: %s, conditions: [%s]}]}"
                            .formatted(CONTROLLER, gateway, trueCondition("Accepted", policy)));
        }
    }

    private void report(String kind, JsonNode object, String status) {
        if (!object.path("status").equals(Yaml.object(status))) {
            String path = Kube.path(kind, ClusterState.namespace(object), ClusterState.name(object));
            Kube.unlessGone(() -> kube.patch(path + "/status", "{status: %s}", status));
        }
    }

    static String trueCondition(String type, JsonNode object) {
        return ("{type: %s, status: 'True', reason: %1$s, message: '', observedGeneration: %s, "
                        + "lastTransitionTime: '2026-01-01T00:00:00Z'}")
                .formatted(type, object.at("/metadata/generation"));
    }
}
