package hostnameoperator.core;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the routes that a policy, filter, Certificate or ListenerSet belongs to. */
final class Attachment {
    private Attachment() {}

    /**
     * The names under which this object can matter to a plan. Not all of them need be hostnames.
     *
     * @return empty if it may concern any hostname in its namespace
     */
    static Optional<Set<String>> namesOf(Document document) {
        if (!document.hasLeaseLabels()) {
            return Optional.empty();
        }
        JsonNode object = JsonTrees.parse(document.json());
        JsonNode spec = object.path("spec");
        List<JsonNode> references = Stream.of(
                        object.at("/metadata/ownerReferences").valueStream(),
                        spec.path("targetRefs").valueStream(),
                        Stream.ofNullable(spec.get("targetRef")))
                .flatMap(each -> each)
                .toList();
        if (references.isEmpty()
                || spec.has("targetSelectors")
                || !references.stream().allMatch(Attachment::isRoute)) {
            return Optional.empty();
        }
        Set<String> names = new HashSet<>(Set.of(document.meta().name()));
        references.forEach(reference -> names.add(reference.path("name").asText()));
        spec.path("dnsNames").forEach(name -> names.add(name.asText()));
        return names.stream().anyMatch(name -> name.startsWith("*")) ? Optional.empty() : Optional.of(names);
    }

    private static boolean isRoute(JsonNode reference) {
        return Kind.ROUTES.stream()
                .anyMatch(kind -> kind.toString().equals(reference.path("kind").asText()));
    }
}
