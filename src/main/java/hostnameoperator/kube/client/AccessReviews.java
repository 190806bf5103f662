package hostnameoperator.kube.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.resource.Permission;
import java.io.IOException;

/** Asks the API server what our own account may do. */
public record AccessReviews(RestClient client) {

    /** An empty {@code namespace} or {@code name} means all of them. */
    public boolean allows(Permission permission, String namespace, String name) throws RequestFailedException {
        ObjectNode review =
                Json.object().put("apiVersion", "authorization.k8s.io/v1").put("kind", "SelfSubjectAccessReview");
        review.withObject("/spec/resourceAttributes")
                .put("verb", permission.verb())
                .put("group", permission.group())
                .put("resource", permission.plural())
                .put("subresource", permission.subresource())
                .put("namespace", namespace)
                .put("name", name);
        JsonNode allowed = client.send(
                        "POST", client.url("apis/authorization.k8s.io/v1/selfsubjectaccessreviews"), review.toString())
                .at("/status/allowed");
        if (!allowed.isBoolean()) {
            throw RequestFailedException.unanswered(new IOException("its answer is not an access review"));
        }
        return allowed.booleanValue();
    }
}
