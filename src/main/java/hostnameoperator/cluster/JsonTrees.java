package hostnameoperator.cluster;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reading and editing JSON that may have any shape. */
public final class JsonTrees {
    /** It shares the names of fields, for speed. Others choose some of those, so many may have one hash code. */
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .build());

    private JsonTrees() {}

    /** A hash of the parts of an object that we write. */
    public static int contentHash(JsonNode object) {
        return Objects.hash(
                object.path("spec"),
                object.at("/metadata/labels"),
                object.at("/metadata/annotations"),
                object.at("/metadata/ownerReferences"));
    }

    public static ObjectNode parse(String json) {
        try {
            return (ObjectNode) JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static ObjectNode parse(Document document) {
        try {
            return (ObjectNode) JSON.readTree(document.packed().bytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static ObjectNode blank(Ref ref) {
        ObjectNode object = JSON.createObjectNode()
                .put("apiVersion", ref.kind().apiVersion())
                .put("kind", ref.kind().toString());
        object.putObject("metadata").put("name", ref.name()).put("namespace", ref.namespace());
        return object;
    }

    /** The JSON of a copy after an edit, unless that changes nothing. */
    public static Optional<String> edited(ObjectNode object, Consumer<ObjectNode> edit) {
        ObjectNode copy = object.deepCopy();
        edit.accept(copy);
        return copy.equals(object) ? Optional.empty() : Optional.of(copy.toString());
    }

    public static Map<String, String> labels(JsonNode object) {
        Map<String, String> labels = new HashMap<>();
        object.at("/metadata/labels")
                .properties()
                .forEach(label -> labels.put(label.getKey(), label.getValue().asText()));
        return labels;
    }

    public static void label(ObjectNode object, LeaseId lease) {
        lease.labels().forEach(object.withObjectProperty("metadata").withObjectProperty("labels")::put);
    }

    /** Cuts an array down to one element and returns it: the first that fits, else the first, else a new one. */
    public static ObjectNode only(ObjectNode parent, String field, Predicate<JsonNode> fits) {
        JsonNode array = parent.path(field);
        JsonNode kept = array.valueStream().filter(fits).findFirst().orElse(array.path(0));
        ObjectNode element = kept instanceof ObjectNode object ? object : parent.objectNode();
        parent.putArray(field).add(element);
        return element;
    }

    /** Sets a field below {@code root}. With a null value it removes the field, and each parent that is then empty. */
    public static void set(ObjectNode root, String pointer, @Nullable Object value) {
        JsonPointer path = JsonPointer.compile(pointer);
        String field = path.last().getMatchingProperty();
        if (value != null) {
            root.withObject(path.head())
                    .set(field, value instanceof String text ? root.textNode(text) : JSON.valueToTree(value));
        } else if (root.at(path.head()) instanceof ObjectNode parent
                && parent.remove(field) != null
                && parent.isEmpty()
                && !path.head().matches()) {
            set(root, path.head().toString(), null);
        }
    }

    /** Points a policy's target reference at a route. */
    public static ObjectNode target(ObjectNode reference, Ref route) {
        return reference
                .put("group", route.kind().group())
                .put("kind", route.kind().toString())
                .put("name", route.name());
    }

    /** The condition of this type among {@code holder.conditions}, or a missing node. */
    public static JsonNode condition(JsonNode holder, String type) {
        for (JsonNode condition : holder.path("conditions")) {
            if (type.equals(condition.path("type").textValue())) {
                return condition;
            }
        }
        return JSON.missingNode();
    }

    public static boolean isCurrent(JsonNode condition, Meta of) {
        return !condition.isMissingNode()
                && condition.path("observedGeneration").asLong(1) >= of.generation();
    }

    static Instant transitionTime(JsonNode condition) {
        return Decoders.time(condition.path("lastTransitionTime"));
    }

    public static ConditionResult result(JsonNode condition) {
        return ConditionResult.foreign(
                condition.path("status").asText(),
                condition.path("reason").asText(),
                condition.path("message").asText());
    }

    /** Makes a route an owner, in place of an earlier route of that name. Returns the owner reference. */
    public static ObjectNode own(ObjectNode object, Ref route, String uid) {
        ArrayNode owners = object.withArray("/metadata/ownerReferences");
        ObjectNode owner = (ObjectNode) owners.valueStream()
                .filter(ref -> names(ref, route))
                .findFirst()
                .orElseGet(owners::addObject);
        owner.put("apiVersion", route.kind().apiVersion())
                .put("kind", route.kind().toString())
                .put("name", route.name())
                .put("uid", uid);
        return owner;
    }

    public static boolean names(JsonNode reference, Ref ref) {
        return reference.path("kind").asText().equals(ref.kind().toString())
                && reference.path("name").asText().equals(ref.name());
    }
}
