package hostnameoperator.tls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Route;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.stream.Stream;

/** Adds our certificate to a route, or removes it. Entries and parents that others added stay. */
public enum RouteTls {
    KEEP,
    ADD,
    REMOVE;

    /** Names the ListenerSet that we made a parent. A name alone would not tell it from one that staff added. */
    private static final String MARK = "hostname.akash.network/listener-set";

    private static final String LISTENER_SET = Kind.LISTENER_SET.toString();

    /**
     * The suffix tells our entry from one added by hand, and stops cert-manager from overwriting another Secret.
     */
    public static String secretName(String hostname) {
        return Hostnames.childName(hostname) + "-hostname-operator-tls";
    }

    void shapeIngress(ObjectNode route, String hostname) {
        if (this == KEEP || (this == REMOVE && !route.path("spec").has("tls"))) {
            return;
        }
        ArrayNode entries = route.withArray("/spec/tls");
        ObjectNode ours = entries.objectNode().put("secretName", secretName(hostname));
        ours.putArray("hosts").add(hostname);
        entries.removeIf(entry -> isOurs(entry, hostname) && (this == REMOVE || !entry.equals(ours)));
        if (this == ADD && entries.valueStream().noneMatch(ours::equals)) {
            entries.add(ours);
        }
        if (entries.isEmpty()) {
            route.withObject("/spec").remove("tls");
        }
    }

    /** For the ListenerSet in this namespace. A route has two of them while the placement changes. */
    void shapeHttpRoute(ObjectNode route, String hostname, String namespace) {
        String name = Hostnames.childName(hostname);
        if (this == ADD) {
            route.withObject("/metadata/annotations").put(MARK, name);
            if (listenerNamespaces(route, name).noneMatch(namespace::equals)) {
                ObjectNode parent = route.withArray("/spec/parentRefs")
                        .addObject()
                        .put("group", Kind.LISTENER_SET.group())
                        .put("kind", LISTENER_SET)
                        .put("name", name);
                if (!namespace.equals(route.at("/metadata/namespace").asText())) {
                    parent.put("namespace", namespace);
                }
            }
        } else if (this == REMOVE && route.at("/metadata/annotations").has(MARK)) {
            route.withArray("/spec/parentRefs")
                    .removeIf(parent ->
                            isParent(parent, name) && namespaceOf(parent, route).equals(namespace));
            if (listenerNamespaces(route, name).findAny().isEmpty()) {
                route.withObject("/metadata/annotations").remove(MARK);
            }
        }
    }

    /** The namespaces whose certificate a route serves. */
    public static List<String> namespacesUsed(Route route) {
        if (!RouteTls.isOn(route)) {
            return List.of();
        }
        return route.ref().kind() == Kind.INGRESS
                ? List.of(route.ref().namespace())
                : listenerNamespaces(
                                route.json(), Hostnames.childName(route.ref().name()))
                        .toList();
    }

    /** Whether a route has our entry, or our ListenerSet as a parent. */
    public static boolean isOn(Route route) {
        return isOn(route.json(), route.ref().name());
    }

    public static boolean isOn(JsonNode route, String hostname) {
        return route.at("/spec/tls").valueStream().anyMatch(entry -> isOurs(entry, hostname))
                || (route.at("/metadata/annotations").has(MARK)
                        && listenerNamespaces(route, Hostnames.childName(hostname))
                                .findAny()
                                .isPresent());
    }

    public static boolean hasOtherEntry(JsonNode route, String hostname) {
        return route.at("/spec/tls").valueStream().anyMatch(entry -> !isOurs(entry, hostname));
    }

    /** Whether an entry that is not ours covers the hostname. */
    static boolean isHandMade(JsonNode route, String hostname) {
        return route.at("/spec/tls")
                .valueStream()
                .filter(entry -> !isOurs(entry, hostname))
                .anyMatch(entry -> entry.path("hosts").isEmpty() || covers(entry.path("hosts"), hostname));
    }

    /** Whether cert-manager would answer our entry with a second Certificate for the same Secret. */
    static boolean asksCertManager(JsonNode ingress) {
        return Stream.of("cert-manager.io/issuer", "cert-manager.io/cluster-issuer", "kubernetes.io/tls-acme")
                .anyMatch(ingress.at("/metadata/annotations")::has);
    }

    static boolean covers(JsonNode names, String hostname) {
        String wildcard = hostname.replaceFirst("[^.]*", "*");
        return names.valueStream()
                .map(JsonNode::asText)
                .anyMatch(name -> name.equals(hostname) || name.equals(wildcard));
    }

    private static boolean isOurs(JsonNode entry, String hostname) {
        return entry.path("secretName").asText().equals(secretName(hostname));
    }

    private static Stream<String> listenerNamespaces(JsonNode route, String name) {
        return route.at("/spec/parentRefs")
                .valueStream()
                .filter(parent -> isParent(parent, name))
                .map(parent -> namespaceOf(parent, route));
    }

    private static String namespaceOf(JsonNode parent, JsonNode route) {
        return parent.path("namespace").asText(route.at("/metadata/namespace").asText());
    }

    private static boolean isParent(JsonNode parent, String name) {
        return parent.path("kind").asText().equals(LISTENER_SET)
                && parent.path("name").asText().equals(name);
    }
}
