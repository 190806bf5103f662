package hostnameoperator.kube.rbac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Notices that an RBAC rule or a CRD has changed, with two requests that any account may make. So a kind that is
 * forbidden or missing does not have to be listed again and again to find out.
 */
final class AccessChanges {
    /** The API server applies a change in several places, so the first list after it may still be refused. */
    private static final int RETRIES_AFTER_A_CHANGE = 2;

    private final RestClient client;
    private final ClusterStore store;
    private List<Object> lastSeen = List.of();
    /** A hash of the schemas of each API group, by path. It is a missing node while that is not known. */
    private JsonNode schemas = Json.MAPPER.missingNode();

    private int retriesLeft;

    AccessChanges(RestClient client, ClusterStore store) {
        this.client = client;
        this.store = store;
    }

    /** Has the unavailable kinds listed again, if anything has changed that could make them available. */
    void poll() {
        List<Kind> unavailable = store.unavailableKinds();
        schemas = unavailable.isEmpty() ? Json.MAPPER.missingNode() : readSchemas();
        List<Object> seen = unavailable.isEmpty() ? List.of() : List.of(unavailable, schemas, readRules());
        if (!seen.equals(lastSeen)) {
            lastSeen = seen;
            retriesLeft = RETRIES_AFTER_A_CHANGE;
        }
        if (retriesLeft > 0) {
            retriesLeft--;
            unavailable.forEach(store::listSoon);
        }
    }

    /** False only if the API server is known to publish no schema for the kind's API group. */
    boolean mayHaveSchema(Kind kind) {
        return schemas.isMissingNode() || schemas.has(kind.apiPath());
    }

    private JsonNode readSchemas() {
        try {
            return client.get(client.url("openapi/v3")).path("paths");
        } catch (RequestFailedException e) {
            return Json.MAPPER.missingNode();
        }
    }

    /** The rules come in no fixed order, and include those that apply to the whole cluster. */
    private Set<JsonNode> readRules() {
        ObjectNode review =
                Json.object().put("apiVersion", "authorization.k8s.io/v1").put("kind", "SelfSubjectRulesReview");
        review.putObject("spec").put("namespace", store.namespaceOf(Kind.Scope.MANIFEST_NAMESPACE));
        try {
            return client.send(
                            "POST",
                            client.url("apis/authorization.k8s.io/v1/selfsubjectrulesreviews"),
                            review.toString())
                    .at("/status/resourceRules")
                    .valueStream()
                    .collect(Collectors.toSet());
        } catch (RequestFailedException e) {
            return Set.of();
        }
    }
}
