package hostnameoperator.kube;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import hostnameoperator.cluster.Event;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.client.LeaderFence;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.rbac.CapabilityProbe;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.Component;
import hostnameoperator.text.Build;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.temporal.ChronoUnit;

/** Writes Events. If the same Event still exists, its count is increased instead. Use it from one thread at a time. */
@Component
public final class EventWriter {
    private static final int MAX_COUNTS = 4096;

    private final RestClient client;
    private final CapabilityProbe probe;
    private final Clock clock;

    /** The count of each Event that has been repeated, by its name. */
    private final Cache<String, Integer> counts = Caffeine.newBuilder()
            .maximumSize(MAX_COUNTS)
            .executor(Runnable::run)
            .build();

    @Inject
    public EventWriter(RestClient client, LeaderFence fence, CapabilityProbe probe, Clock clock) {
        this.client = client.fenced(fence);
        this.probe = probe;
        this.clock = clock;
    }

    public void write(Event event, String instance) throws RequestFailedException {
        try {
            createOrCount(event, instance);
        } catch (RequestFailedException e) {
            if (e.failure().type() == Failure.Type.FORBIDDEN) {
                probe.invalidate("events");
            }
            throw e;
        }
    }

    private void createOrCount(Event event, String instance) throws RequestFailedException {
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        String path = "api/v1/namespaces/" + event.subject().namespace() + "/events";
        try {
            client.send("POST", client.url(path), encode(event, instance, now).toString());
            counts.invalidate(event.name());
        } catch (RequestFailedException e) {
            if (e.failure().type() != Failure.Type.STALE) {
                throw e;
            }
            int count = requireNonNullElse(counts.getIfPresent(event.name()), 1) + 1;
            client.send(
                    "PATCH",
                    client.url(path).addPathSegment(event.name()),
                    Json.object().put("count", count).put("lastTimestamp", now).toString());
            counts.put(event.name(), count);
        }
    }

    private static ObjectNode encode(Event event, String instance, String now) {
        Ref subject = event.subject();
        ObjectNode json = Json.object()
                .put("type", event.warning() ? "Warning" : "Normal")
                .put("reason", event.reason())
                .put("message", event.message())
                .put("firstTimestamp", now)
                .put("lastTimestamp", now)
                .put("count", 1)
                .put("reportingComponent", Build.NAME)
                .put("reportingInstance", instance);
        json.putObject("metadata").put("name", event.name());
        json.putObject("source").put("component", Build.NAME);
        json.putObject("involvedObject")
                .put("apiVersion", subject.kind().apiVersion())
                .put("kind", subject.kind().toString())
                .put("namespace", subject.namespace())
                .put("name", subject.name())
                .put("uid", event.uid());
        return json;
    }
}
