package hostnameoperator.kube;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.client.AccessReviews;
import hostnameoperator.kube.client.Discovery;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Permission;
import hostnameoperator.runtime.MonotonicClock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Reads the metadata of a CRD or a namespace, if we may. It is not thread-safe. */
final class MetadataReader {
    private static final Duration DENIAL_TTL = Duration.ofMinutes(10);

    private final RestClient client;
    private final MonotonicClock clock;
    private final Map<Permission, Instant> deniedUntil = new HashMap<>();

    MetadataReader(RestClient client, MonotonicClock clock) {
        this.client = client;
        this.clock = clock;
    }

    /** When a kind's CRD was created, or the epoch if we may not read it. Empty if it is gone or being deleted. */
    Optional<Instant> crdCreated(Kind kind) throws RequestFailedException {
        Optional<JsonNode> crd = metadata(Permission.GET_CRD, "apis/apiextensions.k8s.io/v1", kind.resource());
        // Without the permission, a deleted CRD shows only while it is missing from discovery.
        boolean deleted = crd.isPresent() ? isDeleted(crd.get()) : !new Discovery(client).serves(kind, kind.plural());
        return deleted
                ? Optional.empty()
                : Optional.of(
                        crd.map(metadata -> metadata.path("creationTimestamp").textValue())
                                .map(Instant::parse)
                                .orElse(Instant.EPOCH));
    }

    static boolean isDeleted(JsonNode metadata) {
        return metadata.isMissingNode() || metadata.has("deletionTimestamp");
    }

    /** Empty if we may not read the object, and a missing node if it does not exist. */
    Optional<JsonNode> metadata(Permission get, String apiPath, String name) throws RequestFailedException {
        if (clock.now().isBefore(deniedUntil.getOrDefault(get, Instant.MIN))) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    client.find(client.url(apiPath).addPathSegment(get.plural()).addPathSegment(name))
                            .orElse(Json.object())
                            .path("metadata"));
        } catch (RequestFailedException e) {
            if (e.forbidden() && isDenied(get, name)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private boolean isDenied(Permission get, String name) throws RequestFailedException {
        try {
            if (new AccessReviews(client).allows(get, "", name)) {
                return false;
            }
            deniedUntil.put(get, clock.now().plus(DENIAL_TTL));
            return true;
        } catch (RequestFailedException e) {
            if (e.forbidden()) {
                // Some clusters forbid access reviews. This is not remembered, because it may also be an outage.
                return true;
            }
            throw e;
        }
    }
}
