package hostnameoperator.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import java.util.stream.Stream;

/**
 * Decides how much of a route, policy, filter, Certificate or ListenerSet is cached. Only a small object that may be
 * ours is cached whole. Any other is read from the API server when a hostname needs it.
 */
public final class DocumentDecoder {
    /** The objects that we write have about 2 KiB of JSON. */
    static final int MAX_CACHED_SIZE = 32 * 1024;

    private DocumentDecoder() {}

    public static Document whole(Meta meta, ObjectNode object) {
        return new Document(meta, text(meta, object), statusHash(object), hasLabel(object, LeaseId.DSEQ_LABEL));
    }

    private static String text(Meta meta, ObjectNode object) {
        // List items have no apiVersion or kind. An update without managedFields leaves the stored ones as they are.
        object.put("apiVersion", meta.kind().apiVersion())
                .put("kind", meta.kind().toString());
        object.withObject("/metadata").remove("managedFields");
        return object.toString();
    }

    private static int statusHash(JsonNode object) {
        JsonNode status = object.path("status");
        return status.isEmpty() ? 0 : status.hashCode();
    }

    private static boolean hasLabel(JsonNode object, String label) {
        return object.path("metadata").path("labels").has(label);
    }

    public static Document forCache(Meta meta, ObjectNode object) {
        Document cached = wholeOrSummary(meta, object);
        return meta.kind().role() == Kind.Role.ROUTE
                ? cached.withClaims(HostClaimDecoder.decode(meta, object))
                : cached.withAttachments(Attachment.namesOf(cached, object));
    }

    private static Document wholeOrSummary(Meta meta, ObjectNode object) {
        boolean labelled = hasLabel(object, LeaseId.DSEQ_LABEL);
        // Other people's policies and Certificates in a lease's namespace are inputs of every plan for that lease.
        boolean needed = labelled
                || hasLabel(object, TlsMarks.SOLVER_LABEL)
                || (meta.kind().role() != Kind.Role.ROUTE && LeaseId.isNamespace(meta.namespace()));
        if (needed) {
            String whole = text(meta, object);
            if (whole.getBytes(UTF_8).length <= MAX_CACHED_SIZE) {
                return new Document(meta, whole, statusHash(object), labelled);
            }
        }
        String summary = summaries(meta, object)
                .map(JsonNode::toString)
                .filter(json -> json.length() <= MAX_CACHED_SIZE)
                .findFirst()
                .orElse("{}");
        return new Document(meta, summary, statusHash(object), labelled, true);
    }

    /** What is worth keeping of an object that is not cached whole. The most complete choice is first. */
    private static Stream<JsonNode> summaries(Meta meta, ObjectNode object) {
        if (hasLabel(object, LeaseId.DSEQ_LABEL)) {
            return Stream.of(Json.object().set("metadata", only(object.path("metadata"), "labels", "ownerReferences")));
        }
        if (meta.kind() == Kind.LISTENER_SET) {
            return Stream.of(only(object, "spec"));
        }
        JsonNode targets = only(object.path("spec"), "targetRef", "targetRefs", "targetSelectors");
        // A policy on a Gateway applies to all of our routes.
        return meta.kind().role() == Kind.Role.EXTENSION
                        && targets.findValuesAsText("kind").contains(Kind.GATEWAY.toString())
                ? Stream.of(only(object, "spec", "status"), Json.object().set("spec", targets))
                : Stream.empty();
    }

    private static JsonNode only(JsonNode object, String... fields) {
        ObjectNode copy = Json.object();
        Stream.of(fields).filter(object::has).forEach(field -> copy.set(field, object.get(field)));
        return copy;
    }
}
