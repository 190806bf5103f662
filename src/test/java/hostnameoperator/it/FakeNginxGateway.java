package hostnameoperator.it;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Takes the place of NGINX Gateway Fabric. It writes that controller's statuses when a test asks for them, and returns
 * the nginx directives that its templates generate from our objects.
 */
public record FakeNginxGateway(Kube kube) {
    static final List<String> KINDS = List.of("ClientSettingsPolicy", "ProxySettingsPolicy", "SnippetsFilter");

    private static final String CONTROLLER = "gateway.nginx.org/nginx-gateway-controller";
    private static final Map<String, String> POLICY_FIELDS = Map.of(
            "/spec/body/maxSize",
            "client_max_body_size",
            "/spec/timeout/read",
            "proxy_read_timeout",
            "/spec/timeout/send",
            "proxy_send_timeout",
            "/spec/timeout/connect",
            "proxy_connect_timeout",
            "/spec/buffering/bufferSize",
            "proxy_buffer_size",
            "/spec/buffering/busyBuffersSize",
            "proxy_busy_buffers_size");

    /** The lines that a policy or a filter puts into its route's location. */
    public static List<String> directives(JsonNode child) {
        List<String> lines = new ArrayList<>();
        POLICY_FIELDS.forEach((field, directive) -> {
            if (!child.at(field).isMissingNode()) {
                lines.add(directive + " " + child.at(field).asText() + ";");
            }
        });
        if (child.at("/spec/buffering/disable").asBoolean()) {
            lines.add("proxy_buffering off;");
        }
        JsonNode buffers = child.at("/spec/buffering/buffers");
        if (!buffers.isMissingNode()) {
            lines.add("proxy_buffers " + buffers.get("number") + " "
                    + buffers.get("size").asText() + ";");
        }
        lines.addAll(snippet(child, "http.server.location").lines().toList());
        return lines;
    }

    public static String snippet(JsonNode filter, String context) {
        return filter.at("/spec/snippets")
                .valueStream()
                .filter(snippet -> snippet.get("context").asText().equals(context))
                .map(snippet -> snippet.get("value").asText())
                .collect(Collectors.joining());
    }

    /** The names of the filters that a route refers to. */
    public static List<String> filters(JsonNode route) {
        return route.at("/spec/rules/0/filters").findValues("extensionRef").stream()
                .map(ref -> ref.get("name").asText())
                .toList();
    }

    /** Sets the status of a route, policy or filter, for its current generation. */
    public static void report(ObjectNode object, boolean accepted) {
        String condition =
                ("{type: %%s, status: '%s', reason: %s, message: Message from the controller, observedGeneration: %d, "
                                + "lastTransitionTime: '2026-01-01T00:00:00Z'}")
                        .formatted(
                                accepted ? "True" : "False",
                                accepted ? "Accepted" : "Invalid",
                                object.at("/metadata/generation").asLong());
        String accepting = condition.formatted("Accepted");
        object.set(
                "status",
                switch (object.get("kind").asText()) {
                    case "HTTPRoute" ->
                        Yaml.object(
                                "{parents: [{controllerName: %s, parentRef: %s, conditions: [%s, %s]}]}",
                                CONTROLLER,
                                withListener(object.at("/spec/parentRefs/0")),
                                accepting,
                                condition.formatted("ResolvedRefs"));
                    case "SnippetsFilter" ->
                        Yaml.object("{controllers: [{controllerName: %s, conditions: [%s]}]}", CONTROLLER, accepting);
                    case "Gateway" -> Yaml.object("{conditions: [%s]}", condition.formatted("Programmed"));
                    default ->
                        Yaml.object(
                                "{ancestors: [{controllerName: %s, ancestorRef: %s, conditions: [%s]}]}",
                                CONTROLLER, target(object), accepting);
                });
    }

    /** NGINX Gateway Fabric reports on a policy under the route that it targets, and not under the Gateway. */
    private static JsonNode target(JsonNode policy) {
        JsonNode target = policy.at(policy.get("spec").has("targetRef") ? "/spec/targetRef" : "/spec/targetRefs/0");
        return target.<ObjectNode>deepCopy().set("namespace", policy.at("/metadata/namespace"));
    }

    /** If the Gateway has one listener, NGINX Gateway Fabric names it in the route's status. */
    private static JsonNode withListener(JsonNode parent) {
        return parent.<ObjectNode>deepCopy()
                .put("sectionName", parent.path("sectionName").asText("http"));
    }

    void accept(String path) {
        report(path, true);
    }

    void reject(String path) {
        report(path, false);
    }

    private void report(String path, boolean accepted) {
        Await.patiently().alias(path + " exists").until(() -> kube.exists(path));
        kube.edit(path + "/status", object -> report(object, accepted));
    }

    /** Returns the directives that currently apply to the route of a lease's first hostname. */
    List<String> location(Lease lease) {
        List<String> referenced = filters(kube.get(lease.path("HTTPRoute")));
        return KINDS.stream()
                .flatMap(kind -> kube.list(Kube.path(kind, lease.namespace(), "")).stream()
                        .filter(child -> !kind.equals("SnippetsFilter")
                                || referenced.contains(
                                        child.at("/metadata/name").asText())))
                .flatMap(child -> directives(child).stream())
                .toList();
    }
}
