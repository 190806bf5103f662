package hostnameoperator.faults;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import hostnameoperator.faults.RouteWriteRecorder.Write;
import hostnameoperator.sandbox.StrippingWebhook;
import hostnameoperator.sandbox.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replays the writes to etcd, and works out what a proxy would do with each route after any one of them. */
final class StoredRoutes {
    static final List<String> KINDS = List.of("Ingress", "HTTPRoute", "SecurityPolicy", "ListenerSet", "Certificate");
    static final String HELD = "hostname.akash.network/deletion-held";
    static final String MARK = "example.com/config";
    static final String EVERYONE = "everyone";

    private static final String POLICY_SUFFIX = "-policy";

    private final Map<RouteId, String> ingresses = new HashMap<>();
    private final Map<List<String>, JsonNode> objects = new HashMap<>();
    private final Map<RouteId, Access> routes = new HashMap<>();

    /**
     * What a route gives to visitors.
     *
     * @param clients the ranges that it serves, or {@link #EVERYONE}. It is empty if the route serves nobody.
     * @param https whether it serves a certificate that cert-manager would renew
     * @param mark the annotation that its HostnameOperator gave it
     */
    record Access(boolean exists, Set<String> clients, boolean https, boolean held, String mark) {
        static final Access NONE = new Access(false, Set.of(), false, false, "");

        boolean serves() {
            return !clients.isEmpty();
        }
    }

    Access access(RouteId route) {
        return routes.getOrDefault(route, Access.NONE);
    }

    /** The routes that exist now. */
    Map<RouteId, Access> all() {
        return Map.copyOf(routes);
    }

    /** Applies a write, and returns the earlier state of each route that it may have affected. */
    Map<RouteId, Access> apply(Write write) {
        String hostname = write.name().replaceFirst(POLICY_SUFFIX + "$", "");
        var written = new RouteId(write.kind(), write.namespace(), write.name());
        if (written.isIngress()) {
            ingresses.compute(written, (key, old) -> write.deletion() ? null : write.after());
        } else {
            objects.compute(
                    List.of(write.kind(), write.namespace(), write.name()),
                    (key, old) -> write.deletion() ? null : Yaml.json(write.after()));
        }
        Map<RouteId, Access> before = routes.keySet().stream()
                .filter(route -> route.hostname().equals(hostname))
                .collect(toMap(route -> route, routes::get));
        if (written.isIngress() || write.kind().equals("HTTPRoute")) {
            before.putIfAbsent(written, Access.NONE);
        }
        before.keySet().forEach(route -> routes.put(route, route.isIngress() ? ingress(route) : httpRoute(route)));
        routes.values().removeIf(access -> !access.exists);
        return before;
    }

    private JsonNode object(String kind, String namespace, String name) {
        return objects.getOrDefault(List.of(kind, namespace, name), MissingNode.getInstance());
    }

    private Access ingress(RouteId route) {
        String stored = ingresses.get(route);
        if (stored == null) {
            return Access.NONE;
        }
        String list = entry(stored, StrippingWebhook.ALLOW_LIST);
        return new Access(
                true,
                list.isEmpty() ? Set.of(EVERYONE) : Set.of(list.split(", ?")),
                stored.contains(route.hostname() + "-hostname-operator-tls")
                        && hasCertificate(route.namespace(), route.hostname()),
                !entry(stored, HELD).isEmpty(),
                entry(stored, MARK));
    }

    /** Finds a short label or annotation in protobuf, where a key is followed by the byte 0x12 and a length. */
    private static String entry(String stored, String key) {
        Matcher found = Pattern.compile(Pattern.quote("\n" + (char) key.length() + key) + "\\x12(?s)(.)")
                .matcher(stored);
        return found.find()
                ? stored.substring(found.end(), found.end() + found.group(1).charAt(0))
                : "";
    }

    private Access httpRoute(RouteId id) {
        JsonNode route = object(id.kind(), id.namespace(), id.hostname());
        if (route.isMissingNode()) {
            return Access.NONE;
        }
        boolean hasBackend = route.at("/spec/rules")
                .valueStream()
                .anyMatch(rule -> !rule.path("backendRefs").isEmpty());
        boolean https = route.at("/spec/parentRefs")
                .valueStream()
                .filter(parent -> parent.path("kind").asText().equals("ListenerSet"))
                .map(parent -> parent.path("namespace").asText(id.namespace()))
                .anyMatch(namespace ->
                        !object("ListenerSet", namespace, id.hostname()).isMissingNode()
                                && hasCertificate(namespace, id.hostname()));
        return new Access(
                true,
                hasBackend ? allowedByEnvoy(id) : Set.of(),
                https,
                route.at("/metadata/labels").has(HELD),
                route.at("/metadata/annotations").path(MARK).asText());
    }

    private Set<String> allowedByEnvoy(RouteId route) {
        JsonNode authorization = object("SecurityPolicy", route.namespace(), route.hostname() + POLICY_SUFFIX)
                .at("/spec/authorization");
        if (!authorization.path("defaultAction").asText().equals("Deny")) {
            return Set.of(EVERYONE);
        }
        return authorization.findValues("clientCIDRs").stream()
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asText)
                .collect(toSet());
    }

    private boolean hasCertificate(String namespace, String hostname) {
        JsonNode certificate = object("Certificate", namespace, hostname);
        return certificate.at("/spec/issuerRef/name").asText().equals(StandInIssuer.NAME)
                && certificate.path("status").has("notAfter");
    }
}
