package hostnameoperator.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.kube.client.YamlFiles;
import hostnameoperator.resource.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.stream.Stream;

/** This version's CRD of one of our kinds. */
public record BundledCrd(JsonNode json) {

    public static BundledCrd of(Kind kind) {
        try (InputStream in = BundledCrd.class.getResourceAsStream("/crds/" + kind.plural() + ".yaml")) {
            return new BundledCrd(
                    YamlFiles.parse(new String(in.readAllBytes(), UTF_8)).get(0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The path of the first field in this object's spec that the CRD does not have. */
    public Optional<String> unknownField(JsonNode object) {
        return unknown("spec.", object.path("spec"), json.at("/spec/versions/0/schema/openAPIV3Schema/properties/spec"))
                .findFirst();
    }

    private static Stream<String> unknown(String prefix, JsonNode value, JsonNode schema) {
        JsonNode known = schema.path("properties");
        return value.propertyStream()
                .filter(field -> !known.isEmpty())
                .flatMap(field -> known.has(field.getKey())
                        ? unknown(prefix + field.getKey() + ".", field.getValue(), known.get(field.getKey()))
                        : Stream.of(prefix + field.getKey()));
    }
}
