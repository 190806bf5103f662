package hostnameoperator.deploy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import hostnameoperator.api.Schema;
import hostnameoperator.sandbox.Yaml;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns our records, and their {@link Schema} annotations, into the OpenAPI schemas of a CRD. */
final class Schemas {
    private Schemas() {}

    static ObjectNode of(Class<?> type, String description) {
        var config = new SchemaGeneratorConfigBuilder(SchemaVersion.DRAFT_7, OptionPreset.PLAIN_JSON)
                .with(Option.INLINE_ALL_SCHEMAS, Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES)
                .with(Option.FLATTENED_ENUMS_FROM_TOSTRING, Option.EXTRA_OPEN_API_FORMAT_VALUES)
                .without(Option.SCHEMA_VERSION_INDICATOR, Option.FLATTENED_ENUMS);
        config.forTypesInGeneral().withPropertySorter((a, b) -> 0);
        config.forFields()
                .withRequiredCheck(
                        field -> !field.getRawMember().getAnnotatedType().isAnnotationPresent(Nullable.class))
                .withInstanceAttributeOverride((node, field, context) -> constrain(node, field));
        return new SchemaGenerator(config.build()).generateSchema(type).put("description", description);
    }

    private static void constrain(ObjectNode node, FieldScope field) {
        Schema schema = requireNonNull(field.getRawMember().getAnnotation(Schema.class), field + " has no @Schema");
        if (field.getType().getErasedType() == String.class) {
            putUnless("", node, "pattern", schema.pattern());
            putUnless("", node, "format", schema.format());
            putUnless(0, node, "maxLength", schema.maxLength());
        }
        if (field.isFakeContainerItemScope()) {
            return;
        }
        node.put("description", schema.value());
        putUnless(0, node, field.isContainerType() ? "maxItems" : "maxProperties", schema.maxSize());
        if (!schema.key().isEmpty()) {
            node.put("x-kubernetes-list-type", "map")
                    .putArray("x-kubernetes-list-map-keys")
                    .add(schema.key());
        }
        Stream.of(schema.rules()).forEach(rule -> addRule(node, rule.cel(), rule.message()));
    }

    static void addRule(ObjectNode schema, String cel, String message) {
        schema.withArray("/x-kubernetes-validations")
                .addObject()
                .put("rule", cel)
                .put("message", message);
    }

    private static void putUnless(Object unset, ObjectNode node, String keyword, Object value) {
        if (!value.equals(unset)) {
            node.set(keyword, Yaml.MAPPER.valueToTree(value));
        }
    }
}
