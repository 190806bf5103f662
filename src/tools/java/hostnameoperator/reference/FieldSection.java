package hostnameoperator.reference;

import static hostnameoperator.reference.Markdown.code;
import static hostnameoperator.reference.Markdown.codes;
import static hostnameoperator.reference.Markdown.row;
import static hostnameoperator.reference.Markdown.table;
import static hostnameoperator.reference.Markdown.text;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.deploy.Crds;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fields of our resources, from their CRDs. */
final class FieldSection {
    /** A pattern that only lists words. */
    private static final Pattern WORDS = Pattern.compile("\\^\\(([\\w|]+)\\)\\$");

    private FieldSection() {}

    static String markdown() {
        return """
                ## Fields

                These resources are in the manifest namespace. A number after a type is the most characters or entries
                that it may have. A required field is needed only if the object that holds it is set. Each condition
                has Kubernetes' usual fields, and its `lastTransitionTime` changes only when its `status` does.

                """ + Crds.ours().stream().map(FieldSection::resource).collect(joining("\n"));
    }

    private static String resource(JsonNode crd) {
        JsonNode schema = crd.at("/spec/versions/0/schema/openAPIV3Schema");
        return "### %s\n\n%s Its API version is `%s/%s`, and its short name is `%s`.\n\n%s"
                .formatted(
                        crd.at("/spec/names/kind").asText(),
                        text(schema.get("description").asText()),
                        crd.at("/spec/group").asText(),
                        crd.at("/spec/versions/0/name").asText(),
                        crd.at("/spec/names/shortNames/0").asText(),
                        table("Field | Type | Meaning", fields("", schema)));
    }

    private static Stream<String> fields(String prefix, JsonNode parent) {
        return parent.path("properties")
                .propertyStream()
                .filter(field -> !field.getKey().equals("metadata"))
                .flatMap(field -> field(prefix + field.getKey(), field.getValue(), requires(parent, field.getKey())));
    }

    private static boolean requires(JsonNode parent, String name) {
        return parent.path("required")
                .valueStream()
                .anyMatch(each -> each.asText().equals(name));
    }

    private static Stream<String> field(String path, JsonNode schema, boolean required) {
        String row = row(
                code(path),
                (required && path.startsWith("spec") ? "required: " : "") + type(schema),
                text(schema.required("description").asText()));
        Stream<String> below =
                schema.has("items") ? fields(path + "[].", schema.get("items")) : fields(path + ".", schema);
        return Stream.concat(Stream.of(row), path.equals("status.conditions") ? Stream.empty() : below);
    }

    private static String type(JsonNode schema) {
        if (schema.has("enum")) {
            return codes(schema.get("enum").valueStream().map(JsonNode::asText).toList());
        }
        Matcher words = WORDS.matcher(schema.path("pattern").asText());
        if (words.matches()) {
            return codes(List.of(words.group(1).split("\\|")));
        }
        if (schema.has("items")) {
            return "list" + bound(schema, "maxItems") + " of " + type(schema.get("items"));
        }
        if (schema.has("additionalProperties")) {
            return "map" + bound(schema, "maxProperties");
        }
        return schema.path("format").asText().equals("date-time")
                ? "time"
                : schema.get("type").asText() + bound(schema, "maxLength");
    }

    private static String bound(JsonNode schema, String keyword) {
        return schema.has(keyword) ? " (" + schema.get(keyword) + ")" : "";
    }
}
