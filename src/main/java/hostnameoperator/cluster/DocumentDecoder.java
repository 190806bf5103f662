package hostnameoperator.cluster;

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
        // List items have no apiVersion or kind. An update without managedFields leaves the stored ones as they are.
        object.put("apiVersion", meta.kind().apiVersion())
                .put("kind", meta.kind().toString());
        object.withObject("/metadata").remove("managedFields");
        JsonNode status = object.path("status");
        return new Document(
                meta,
                object.toString(),
                status.isEmpty() ? 0 : status.hashCode(),
                object.at("/metadata/labels").has(LeaseId.DSEQ_LABEL));
    }

    public static Document forCache(Meta meta, ObjectNode object) {
        Document cached = wholeOrSummary(meta, object);
        return meta.kind().role() == Kind.Role.ROUTE
                ? cached.withClaims(HostClaimDecoder.decode(meta, object))
                : cached.withAttachments(Attachment.namesOf(cached, object));
    }

    private static Document wholeOrSummary(Meta meta, ObjectNode object) {
        Document whole = whole(meta, object);
        // Other people's policies and Certificates in a lease's namespace are inputs of every plan for that lease.
        boolean needed = whole.hasLeaseLabels()
                || object.at("/metadata/labels").has(TlsMarks.SOLVER_LABEL)
                || (meta.kind().role() != Kind.Role.ROUTE && LeaseId.isNamespace(meta.namespace()));
        if (needed && whole.packed().length() <= MAX_CACHED_SIZE) {
            return whole;
        }
        String summary = summaries(meta, object)
                .map(JsonNode::toString)
                .filter(json -> json.length() <= MAX_CACHED_SIZE)
                .findFirst()
                .orElse("{}");
        return new Document(meta, summary, whole.statusHash(), whole.hasLeaseLabels(), true);
    }

    /** What is worth keeping of an object that is not cached whole. The most complete choice is first. */
    private static Stream<JsonNode> summaries(Meta meta, ObjectNode object) {
        if (object.at("/metadata/labels").has(LeaseId.DSEQ_LABEL)) {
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
