package hostnameoperator.kube.rbac;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.client.AccessReviews;
import hostnameoperator.kube.client.RateLimiter;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Permission;
import java.time.Duration;
import java.util.stream.Stream;

/** Asks the API server which user a token belongs to, and whether that user may list HostnameBindings. */
public final class TokenReviewer {
    private static final int REVIEWS_PER_SECOND = 50;

    /** An open page waits 10 s for its refresh, and must learn before then that the API server is at fault. */
    private static final Duration TIMEOUT = Duration.ofSeconds(4);

    private final RestClient client;
    private final String namespace;

    public TokenReviewer(RestClient client, String manifestNamespace) {
        // Anyone who can reach the port can cause a review, so reviews do not share the workers' rate limit.
        this.client = client.withRateLimit(new RateLimiter(REVIEWS_PER_SECOND, REVIEWS_PER_SECOND), TIMEOUT);
        this.namespace = manifestNamespace;
    }

    /** For an empty token, it only finds out whether one could have been checked. */
    public AuthResult review(String token) throws RequestFailedException {
        if (token.isEmpty()) {
            return mayReview() ? AuthResult.UNAUTHENTICATED : AuthResult.CANNOT_REVIEW;
        }
        try {
            return ask(token);
        } catch (RequestFailedException e) {
            if (e.forbidden()) {
                return AuthResult.CANNOT_REVIEW;
            }
            throw e;
        }
    }

    private boolean mayReview() throws RequestFailedException {
        for (Permission permission : Permission.SIGN_IN) {
            if (!new AccessReviews(client).allows(permission, "", "")) {
                return false;
            }
        }
        return true;
    }

    private AuthResult ask(String token) throws RequestFailedException {
        ObjectNode tokenReview = Json.object();
        tokenReview.putObject("spec").put("token", token);
        JsonNode identity = client.send(
                        "POST", client.url("apis/authentication.k8s.io/v1/tokenreviews"), tokenReview.toString())
                .path("status");
        if (!identity.path("authenticated").booleanValue()) {
            return AuthResult.UNAUTHENTICATED;
        }
        ObjectNode accessReview = Json.object();
        ObjectNode spec = accessReview
                .putObject("spec")
                .put("user", identity.at("/user/username").asText());
        Stream.of("uid", "groups", "extra")
                .forEach(field -> spec.set(field, identity.path("user").get(field)));
        spec.putObject("resourceAttributes")
                .put("verb", "list")
                .put("group", Kind.BINDING.group())
                .put("resource", Kind.BINDING.plural())
                .put("namespace", namespace);
        JsonNode result = client.send(
                "POST", client.url("apis/authorization.k8s.io/v1/subjectaccessreviews"), accessReview.toString());
        return result.at("/status/allowed").booleanValue() ? AuthResult.GRANTED : AuthResult.FORBIDDEN;
    }
}
