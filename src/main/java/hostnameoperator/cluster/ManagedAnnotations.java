package hostnameoperator.cluster;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A set of annotations that we put on a route. Their keys are listed in one more annotation, so that they can be
 * removed later without touching those that staff added.
 */
public record ManagedAnnotations(String listKey) {

    public Set<String> keys(JsonNode route) {
        return Stream.of(
                        route.at("/metadata/annotations").path(listKey).asText().split(","))
                .filter(key -> !key.isEmpty())
                .collect(toSet());
    }

    public void replace(ObjectNode route, Map<String, String> wanted) {
        ObjectNode annotations = route.withObject("/metadata/annotations");
        annotations.remove(keys(route));
        annotations.remove(listKey);
        wanted.forEach(annotations::put);
        if (!wanted.isEmpty()) {
            annotations.put(listKey, String.join(",", new TreeSet<>(wanted.keySet())));
        }
    }
}
