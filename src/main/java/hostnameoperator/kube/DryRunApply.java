package hostnameoperator.kube;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Ref;
import java.time.Clock;
import java.util.Optional;
import java.util.UUID;

/** Works out what {@code kubectl apply} would make of an object, and stores nothing. */
public final class DryRunApply {
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    private final RestClient client;
    private final Clock clock;

    /** {@code refusal} is present if we may not ask the API server, so that nothing has validated the object. */
    public record Result(ObjectNode object, Optional<String> refusal) {}

    public DryRunApply(RestClient client, Clock clock) {
        this.clock = clock;
        this.client = client;
    }

    /** Throws if the API server finds the object invalid. A field that its schema lacks is an error too. */
    public Result apply(Ref ref, Optional<ObjectNode> live, ObjectNode applied) throws RequestFailedException {
        ObjectNode patch = live.map(object -> patch(object, applied)).orElse(applied);
        var url = (live.isPresent() ? client.url(ref) : client.url(ref.kind(), ref.namespace()))
                .addQueryParameter("dryRun", "All")
                .addQueryParameter("fieldValidation", "Strict");
        try {
            JsonNode stored = client.send(live.isPresent() ? "PATCH" : "POST", url, patch.toString());
            return new Result((ObjectNode) stored, Optional.empty());
        } catch (RequestFailedException e) {
            if (!e.forbidden()) {
                throw e;
            }
            ObjectNode merged = merge(live.map(ObjectNode::deepCopy).orElseGet(Json::object), patch);
            return new Result(asStored(merged), Optional.ofNullable(e.getMessage()));
        }
    }

    /** Adds what the API server would set when it stores a new or changed object. */
    public ObjectNode asStored(ObjectNode object) {
        ObjectNode metadata = object.withObject("/metadata");
        metadata.put("generation", metadata.path("generation").asLong() + 1);
        if (!metadata.has("uid")) {
            metadata.put("uid", UUID.randomUUID().toString())
                    .put("creationTimestamp", clock.instant().toString());
        }
        return object;
    }

    /** A merge patch that sets the applied fields, and removes those that only the last apply had. */
    private static ObjectNode patch(ObjectNode live, ObjectNode applied) {
        ObjectNode patch = applied.deepCopy();
        nullDropped(patch.withObject("/spec"), lastApplied(live).path("spec"));
        return patch;
    }

    private static void nullDropped(ObjectNode patch, JsonNode last) {
        last.forEachEntry((field, value) -> {
            if (!patch.has(field)) {
                patch.putNull(field);
            } else if (patch.get(field) instanceof ObjectNode inner) {
                nullDropped(inner, value);
            }
        });
    }

    private static ObjectNode merge(ObjectNode target, JsonNode patch) {
        patch.forEachEntry((field, value) -> {
            if (value.isNull()) {
                target.remove(field);
            } else if (value.isObject()) {
                target.set(field, merge(target.get(field) instanceof ObjectNode inner ? inner : Json.object(), value));
            } else {
                target.set(field, value);
            }
        });
        return target;
    }

    private static JsonNode lastApplied(ObjectNode live) {
        try {
            return Json.MAPPER.readTree(
                    live.at("/metadata/annotations").path(LAST_APPLIED).asText());
        } catch (JsonProcessingException e) {
            return Json.object();
        }
    }
}
