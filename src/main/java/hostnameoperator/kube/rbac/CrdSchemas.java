package hostnameoperator.kube.rbac;

import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.kube.client.OwnCrds;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.resource.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Reads from the API server's OpenAPI documents whether a CRD has a field. That needs no RBAC permission. */
final class CrdSchemas {
    private final RestClient client;
    private final ClusterStore store;
    private final Predicate<Kind> mayHaveSchema;
    private final Map<Kind, Answer> answers = new HashMap<>();

    /** {@code etag} is empty while the schema cannot be read. */
    private record Answer(String etag, boolean hasField) {}

    CrdSchemas(RestClient client, ClusterStore store, Predicate<Kind> mayHaveSchema) {
        this.mayHaveSchema = mayHaveSchema;
        this.client = client;
        this.store = store;
    }

    boolean hasRecentField(Kind kind) {
        return kind.recentField().filter(field -> hasField(kind, field)).isPresent();
    }

    private boolean hasField(Kind kind, String field) {
        Answer answer = read(kind, field, answers.getOrDefault(kind, new Answer("", false)));
        answers.put(kind, answer);
        // While the schema cannot be read, a field that is in use must not be taken away.
        return answer.hasField
                || (answer.etag.isEmpty()
                        && store.documents(kind).stream()
                                .anyMatch(object ->
                                        JsonTrees.parse(object).path("spec").has(field)));
    }

    private Answer read(Kind kind, String field, Answer last) {
        if (!mayHaveSchema.test(kind)) {
            return new Answer("", last.hasField);
        }
        try {
            RestClient.Versioned document = client.openApi(kind, last.etag);
            return OwnCrds.schemaOf(kind, document.body())
                    .map(schema -> new Answer(
                            document.etag(),
                            schema.at("/properties/spec/properties").has(field)))
                    .orElse(last);
        } catch (RequestFailedException e) {
            return new Answer("", last.hasField);
        }
    }
}
