package hostnameoperator.faults;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Records each write to a route, or to an object that belongs to one. It watches etcd directly, so it misses none while
 * the API server restarts.
 */
final class RouteWriteRecorder implements AutoCloseable {
    private static final Map<String, String> PREFIXES = Map.of(
            "Certificate", "/registry/cert-manager.io/certificates/",
            "SecurityPolicy", "/registry/gateway.envoyproxy.io/securitypolicies/",
            "HTTPRoute", "/registry/gateway.networking.k8s.io/httproutes/",
            "ListenerSet", "/registry/gateway.networking.k8s.io/listenersets/",
            "Ingress", "/registry/ingress/");

    private final List<String> kinds;
    private final BlockingQueue<Write> writes = new LinkedBlockingQueue<>();
    private final InputStream stream;
    private final CompletableFuture<Void> reading;

    /**
     * One write.
     *
     * @param createdAt the revision that created the object, or 0 if this write does
     * @param before the object as it was stored until then. An Ingress is stored as protobuf, so search it as text.
     * @param after the object as it is stored now
     */
    record Write(
            Instant at,
            String kind,
            String namespace,
            String name,
            long revision,
            long createdAt,
            String before,
            String after) {

        boolean deletion() {
            return after.isEmpty();
        }

        @Override
        public String toString() {
            String verb = deletion() ? "deleted" : (before.isEmpty() ? "created" : "updated");
            return "%s %s/%s, %s at %s,".formatted(kind, namespace, name, verb, at);
        }
    }

    /** One watch covers all the kinds and the keys between them, so that the writes arrive in order. */
    RouteWriteRecorder(Sandbox sandbox, List<String> kinds) {
        this.kinds = kinds;
        List<String> prefixes = kinds.stream().map(PREFIXES::get).toList();
        String request = Yaml.object(
                        "{create_request: {key: '%s', range_end: '%s', prev_kv: true}}",
                        encode(Collections.min(prefixes)), encode(Collections.max(prefixes) + "~"))
                .toString();
        stream = Io.get(() -> HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .build()
                        .send(
                                HttpRequest.newBuilder(URI.create(sandbox.etcd().url() + "/v3/watch"))
                                        .POST(HttpRequest.BodyPublishers.ofString(request))
                                        .build(),
                                HttpResponse.BodyHandlers.ofInputStream()))
                .body();
        reading = CompletableFuture.runAsync(
                () -> new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8))
                        .lines()
                        .forEach(line -> Yaml.json(line).at("/result/events").forEach(this::record)),
                task -> new Thread(task).start());
    }

    private void record(JsonNode event) {
        String key = decode(event.at("/kv/key"));
        kinds.stream().filter(kind -> key.startsWith(PREFIXES.get(kind))).forEach(kind -> {
            String[] parts = key.split("/");
            writes.add(new Write(
                    Instant.now(),
                    kind,
                    parts[parts.length - 2],
                    parts[parts.length - 1],
                    event.at("/kv/mod_revision").asLong(),
                    event.at("/prev_kv/create_revision").asLong(),
                    decode(event.at("/prev_kv/value")),
                    decode(event.at("/kv/value"))));
        });
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String decode(JsonNode text) {
        return new String(Base64.getDecoder().decode(text.asText()), StandardCharsets.ISO_8859_1);
    }

    /** The writes since the last call. */
    List<Write> takeWrites() {
        if (reading.isDone()) {
            reading.join();
            throw new IllegalStateException("etcd has ended the watch, so writes would go unchecked.");
        }
        List<Write> taken = new ArrayList<>();
        writes.drainTo(taken);
        return taken;
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
