package hostnameoperator.kube.client;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.CrdFields;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.Memo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the fields that the installed CRDs of our own kinds lack, from the API server's OpenAPI document. That needs no
 * RBAC permission. The API server hides such a field when an object is read, and erases it when any part is written.
 */
public final class OwnCrds {
    private static final Memo<String, JsonPointer> FIELD = new Memo<>(path -> pointer("/", path));
    private static final Memo<String, JsonPointer> MANAGED_FIELD = new Memo<>(path -> pointer("/f:", path));

    private final RestClient client;
    private final List<Kind> kinds;
    private volatile Answer last = new Answer("", Map.of());

    private record Answer(String etag, Map<Kind, List<String>> missing) {}

    /** Other projects' kinds are left out. */
    public OwnCrds(RestClient client, List<Kind> kinds) {
        this.client = client;
        this.kinds = kinds.stream().filter(CrdFields::isOurs).toList();
    }

    /** The result of the last {@link #read}. */
    public Map<Kind, List<String>> lastRead() {
        return last.missing;
    }

    /** The missing fields by kind. While the document is absent or forbidden, the last answer stands. */
    public Map<Kind, List<String>> read() throws RequestFailedException {
        Answer answer = last;
        try {
            RestClient.Versioned document = client.openApi(Kind.OPERATOR, answer.etag);
            if (!document.body().isMissingNode()) {
                Map<Kind, List<String>> missing = new HashMap<>();
                kinds.forEach(kind -> schemaOf(kind, document.body())
                        .map(schema -> missingFrom(schema, kind))
                        .filter(fields -> !fields.isEmpty())
                        .ifPresent(fields -> missing.put(kind, fields)));
                answer = new Answer(document.etag(), Map.copyOf(missing));
            }
        } catch (RequestFailedException e) {
            if (!e.notFound() && !e.forbidden()) {
                throw e;
            }
        }
        last = answer;
        return answer.missing;
    }

    /** A kind's schema in the OpenAPI document of its group. */
    public static Optional<JsonNode> schemaOf(Kind kind, JsonNode document) {
        return document.at("/components/schemas")
                .valueStream()
                .filter(schema -> schema.at("/x-kubernetes-group-version-kind/0/kind")
                        .asText()
                        .equals(kind.toString()))
                .findFirst();
    }

    /** The fields inside a missing one are not listed. */
    static List<String> missingFrom(JsonNode schema, Kind kind) {
        List<String> missing = new ArrayList<>();
        for (String path : CrdFields.of(kind)) {
            if (schema.at(pointer("/properties/", path)).isMissingNode()
                    && missing.stream().noneMatch(outer -> CrdFields.isWithin(path, outer))) {
                missing.add(path);
            }
        }
        return List.copyOf(missing);
    }

    /**
     * Those of these fields that someone has set in an object's spec, and that the object does not show. Its
     * {@code managedFields} tell, because the API server never prunes metadata.
     */
    public static List<String> hiddenIn(JsonNode object, List<String> fields) {
        return fields.stream()
                .filter(path -> CrdFields.isInSpec(path) && !shows(object, path))
                .filter(path -> object.at("/metadata/managedFields")
                        .valueStream()
                        .anyMatch(entry -> !entry.path("fieldsV1")
                                .at(MANAGED_FIELD.get(path))
                                .isMissingNode()))
                .toList();
    }

    /** Whether an object has a value in this field. */
    public static boolean shows(JsonNode object, String path) {
        return !object.at(FIELD.get(path)).isMissingNode();
    }

    /** Reads an object as its CRD shows it now. The operator may list each of our kinds, but may not get each. */
    public JsonNode readObject(Ref ref) throws RequestFailedException {
        return client.get(client.url(ref.kind(), ref.namespace())
                        .addQueryParameter("fieldSelector", "metadata.name=" + ref.name()))
                .at("/items/0");
    }

    private static JsonPointer pointer(String prefix, String path) {
        return JsonPointer.compile(prefix + path.replace(".", prefix));
    }
}
