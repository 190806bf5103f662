package hostnameoperator.install;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Kind;
import java.util.Optional;
import java.util.stream.Stream;

/** Replaces an installed CRD of ours with that of this version, unless that would take a field away. */
public record CrdUpgrade(UnwatchedObjects objects) {

    /** Returns a sentence about what it did. */
    public String upgrade(Kind kind) throws RequestFailedException {
        String path =
                UnwatchedObjects.path("apiextensions.k8s.io/v1", "", "customresourcedefinitions/" + kind.resource());
        JsonNode ours = BundledCrd.of(kind).json();
        Optional<String> later = objects.find(path).stream()
                .flatMap(CrdUpgrade::fields)
                .filter(not(fields(ours).collect(toSet())::contains))
                .findFirst();
        if (later.isPresent()) {
            return "%s is from a later version, so it stays. It has %s.".formatted(kind.resource(), later.get());
        }
        objects.applyAsHelm(path, ours);
        return "Upgraded " + kind.resource() + ".";
    }

    private static Stream<String> fields(JsonNode crd) {
        return crd.at("/spec/versions")
                .valueStream()
                .flatMap(version -> fields(version.path("name").asText(), version.at("/schema/openAPIV3Schema")));
    }

    private static Stream<String> fields(String path, JsonNode schema) {
        Stream<String> inside = schema.has("items")
                ? fields(path, schema.path("items"))
                : schema.path("properties")
                        .propertyStream()
                        .flatMap(field -> fields(path + "." + field.getKey(), field.getValue()));
        return Stream.concat(Stream.of(path), inside);
    }
}
