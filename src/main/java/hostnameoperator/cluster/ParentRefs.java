package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.resource.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds our entry among an HTTPRoute's parentRefs, and changes only that one. */
final class ParentRefs {
    /**
     * Names our parent as {@code namespace/name/listener}. It is written only along with the parent itself, so that
     * adopting a route takes no write. Without it, ours is the first Gateway.
     */
    private static final String MARK = "hostname.akash.network/parent";

    private ParentRefs() {}

    static Optional<ParentRef> ours(JsonNode route) {
        List<ParentRef> gateways = gateways(route);
        return gateways.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        gateways.size() == 1 ? gateways.get(0) : marked(route).orElse(gateways.get(0)));
    }

    static void attach(ObjectNode route, ParentRef wanted) {
        List<ParentRef> gateways = gateways(route);
        if (gateways.contains(wanted) && ours(route).orElseThrow().equals(wanted)) {
            return;
        }
        // If ours is gone and several remain, none of them is replaced. A single one is ours, edited by someone.
        boolean guess = !gateways.contains(wanted) && (mark(route).isEmpty() || gateways.size() == 1);
        // The Gateway API refuses two references to one Gateway unless both name a listener.
        Optional<ParentRef> former = marked(route)
                .or(() -> gateways.stream()
                        .filter(other -> other.ref().equals(wanted.ref())
                                && other.listener().isEmpty()
                                        != wanted.listener().isEmpty())
                        .findFirst())
                .or(() -> guess ? ours(route) : Optional.empty());
        ArrayNode parents = route.withArray("/spec/parentRefs");
        ObjectNode parent = parents.objectNode();
        for (int i = 0; i < parents.size(); i++) {
            if (former.isPresent() && former.equals(read(parents.get(i), route))) {
                parent = (ObjectNode) parents.remove(i);
                break;
            }
        }
        if (!gateways.contains(wanted)) {
            parent.put("group", Kind.GATEWAY.group())
                    .put("kind", Kind.GATEWAY.toString())
                    .put("namespace", wanted.ref().namespace())
                    .put("name", wanted.ref().name())
                    .remove("sectionName");
            if (!wanted.listener().isEmpty()) {
                parent.put("sectionName", wanted.listener());
            }
            parents.insert(0, parent);
        }
        route.withObject("/metadata/annotations").put(MARK, markOf(wanted));
    }

    /** The Gateway that a parent reference names, unless it names another kind. */
    static Optional<ParentRef> read(JsonNode parent, JsonNode route) {
        if (!parent.path("kind").asText(Kind.GATEWAY.toString()).equals(Kind.GATEWAY.toString())) {
            return Optional.empty();
        }
        return Optional.of(ParentRef.gateway(
                parent.path("namespace")
                        .asText(route.path("metadata").path("namespace").asText()),
                parent.path("name").asText(),
                parent.path("sectionName").asText()));
    }

    private static List<ParentRef> gateways(JsonNode route) {
        List<ParentRef> gateways = new ArrayList<>();
        route.path("spec")
                .path("parentRefs")
                .forEach(parent -> read(parent, route).ifPresent(gateways::add));
        return gateways;
    }

    private static Optional<ParentRef> marked(JsonNode route) {
        return gateways(route).stream()
                .filter(gateway -> markOf(gateway).equals(mark(route)))
                .findFirst();
    }

    private static String mark(JsonNode route) {
        return route.at("/metadata/annotations").path(MARK).asText();
    }

    private static String markOf(ParentRef gateway) {
        return gateway.ref().namespace() + "/" + gateway.ref().name() + "/" + gateway.listener();
    }
}
