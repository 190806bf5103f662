package hostnameoperator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Reasons;
import hostnameoperator.config.Flag;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Yaml;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many released names are derived from Java identifiers. These tests fail when a rename changes one. */
class ReleasedNamesTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");

    private static List<String> released(String section) {
        JsonNode names = Yaml.read(RELEASED.resolve("names.yaml")).get(0).required(section);
        return names.valueStream().map(JsonNode::asText).toList();
    }

    @Test
    void everyFlagKeepsItsNames() {
        assertThat(Stream.of(Flag.values()).flatMap(flag -> flag.names().stream()))
                .containsAll(released("flags"));
    }

    @Test
    void everyFlagKeepsItsVariables() {
        assertThat(Stream.of(Flag.values()).flatMap(flag -> flag.variables().stream()))
                .containsAll(released("variables"));
    }

    @Test
    void everyReasonKeepsItsName() {
        assertThat(Reasons.ALL).map(Object::toString).containsAll(released("reasons"));
    }

    @Test
    void everyStateKeepsItsName() {
        assertThat(List.of(HostnameStatus.State.values())).map(Object::toString).containsAll(released("states"));
    }

    @Test
    void everyConditionKeepsItsType() {
        assertThat(Stream.of(Condition.class.getFields())
                        .filter(field -> Modifier.isStatic(field.getModifiers()))
                        .map(field -> Io.get(() -> field.get(null))))
                .containsAll(released("conditionTypes"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hostnamebindings.yaml", "hostnameoperators.yaml", "hostnamepolicies.yaml"})
    void aCrdKeepsEveryFieldTypeAndEnumValue(String file) {
        assertThat(contract(Path.of("deploy/crds", file))).containsAll(contract(RELEASED.resolve("crds/" + file)));
    }

    private static List<String> contract(Path crd) {
        JsonNode spec = Yaml.read(crd).get(0).required("spec");
        JsonNode version = spec.required("versions").get(0);
        return Stream.of(
                        Stream.of(spec.get("group") + " " + version.get("name") + " " + spec.get("names")),
                        version.path("additionalPrinterColumns")
                                .valueStream()
                                .map(column -> "column " + column.get("name")),
                        fields("", version.requiredAt("/schema/openAPIV3Schema")))
                .flatMap(lines -> lines)
                .toList();
    }

    private static Stream<String> fields(String path, JsonNode schema) {
        return Stream.of(
                        Stream.of(path + ": " + schema.path("type").asText()),
                        schema.path("enum").valueStream().map(value -> path + " = " + value.asText()),
                        schema.path("properties")
                                .propertyStream()
                                .flatMap(field -> fields(path + "." + field.getKey(), field.getValue())),
                        schema.has("items") ? fields(path + "[]", schema.get("items")) : Stream.<String>empty())
                .flatMap(lines -> lines);
    }
}
