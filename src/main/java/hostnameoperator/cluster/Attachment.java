package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the routes that a policy, filter, Certificate or ListenerSet belongs to. */
public final class Attachment {
    private Attachment() {}

    /** False only for an object of another route. This saves parsing them all in a lease with many hostnames. */
    public static Predicate<Document> mayConcern(String hostname) {
        String childName = Hostnames.childName(hostname);
        return document -> {
            for (String name : document.attachedTo()) {
                if (name.startsWith(hostname) || name.startsWith(childName)) {
                    return true;
                }
            }
            return document.attachedTo().isEmpty();
        };
    }

    /** See {@link Document#attachedTo}. */
    public static List<String> namesOf(Document document, JsonNode object) {
        if (!document.hasLeaseLabels() || document.partial()) {
            return List.of();
        }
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
            return List.of();
        }
        Set<String> names = new HashSet<>(Set.of(document.meta().name()));
        references.forEach(reference -> names.add(reference.path("name").asText()));
        Optional.ofNullable(spec.path("secretName").textValue()).ifPresent(names::add);
        spec.path("dnsNames").forEach(name -> names.add(name.asText()));
        return names.stream().anyMatch(name -> name.startsWith("*"))
                ? List.of()
                : List.copyOf(names.stream().map(String::intern).toList());
    }

    private static boolean isRoute(JsonNode reference) {
        return Kind.ROUTES.stream()
                .anyMatch(kind -> kind.toString().equals(reference.path("kind").asText()));
    }
}
