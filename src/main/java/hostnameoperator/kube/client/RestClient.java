package hostnameoperator.kube.client;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.auth.Credentials;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.text.Build;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import okhttp3.Call;
import okhttp3.CipherSuite;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** Sends JSON requests to the API server. */
public final class RestClient {
    private static final int PAGE_SIZE = 500;

    /** Longer than the 30 s that a webhook may take, so that the webhook's own error is received. */
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(35);

    private static final Duration PAGE_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration PING_INTERVAL = Duration.ofSeconds(15);

    /** OkHttp's own ciphers, with ChaCha20 first: only the JVM's optimizing compiler, which is off, makes AES fast. */
    private static final ConnectionSpec TLS = new ConnectionSpec.Builder(ConnectionSpec.MODERN_TLS)
            .cipherSuites(requireNonNull(ConnectionSpec.MODERN_TLS.cipherSuites()).stream()
                    .sorted(comparing(suite -> !suite.javaName().contains("CHACHA20")))
                    .toArray(CipherSuite[]::new))
            .build();

    private final HttpUrl server;
    private final OkHttpClient calls;
    private final OkHttpClient lists;
    private final OkHttpClient watches;
    private final RateLimiter rateLimiter;
    private final RequestCounter counter;

    /** The response to a conditional GET. */
    public record Versioned(String etag, JsonNode body) {}

    /** An open watch. Only the thread that reads the response may close it, but any thread may cancel the call. */
    public record Watch(Call call, Response response) {}

    public RestClient(Credentials credentials, RateLimiter rateLimiter, RequestCounter counter)
            throws ClusterAccessException {
        this(
                credentials.server(),
                credentials
                        .client()
                        .newBuilder()
                        .addNetworkInterceptor(RestClient::sendAtOnce)
                        .build(),
                rateLimiter,
                counter);
    }

    public RestClient(HttpUrl server, OkHttpClient client, RateLimiter rateLimiter, RequestCounter counter) {
        this(server, client, CALL_TIMEOUT, rateLimiter, counter);
    }

    private RestClient(
            HttpUrl server, OkHttpClient base, Duration callTimeout, RateLimiter rateLimiter, RequestCounter counter) {
        this.server = server;
        this.rateLimiter = rateLimiter;
        this.counter = counter;
        this.calls = base.newBuilder()
                .connectionPool(new ConnectionPool())
                .connectionSpecs(List.of(TLS, ConnectionSpec.CLEARTEXT))
                .callTimeout(callTimeout)
                .readTimeout(callTimeout)
                .pingInterval(Collections.min(List.of(PING_INTERVAL, callTimeout)))
                .build();
        // Lists and watches have their own connections, so that a long list delays neither writes nor events.
        this.lists = calls.newBuilder()
                .connectionPool(new ConnectionPool())
                .callTimeout(PAGE_TIMEOUT)
                .build();
        this.watches = calls.newBuilder()
                .connectionPool(new ConnectionPool())
                .callTimeout(Duration.ZERO)
                .build();
    }

    /** Requests share a connection. With Nagle's algorithm, one may wait 40 ms for the acknowledgement of another. */
    private static Response sendAtOnce(Interceptor.Chain chain) throws IOException {
        requireNonNull(chain.connection()).socket().setTcpNoDelay(true);
        return chain.proceed(chain.request());
    }

    /** A client for the same server, with its own connection and its own rate limit. */
    public RestClient withRateLimit(RateLimiter ownLimiter, Duration callTimeout) {
        return new RestClient(server, calls, callTimeout, ownLimiter, counter);
    }

    /** A client for the same server, with its own connection and no rate limit. */
    public RestClient withoutRateLimit(Duration callTimeout) {
        return new RestClient(server, calls, callTimeout, RateLimiter.unlimited(), counter);
    }

    /**
     * A client that sends nothing unless the fence allows it. The fence is checked last: after the rate limiter, and
     * before each of OkHttp's own retries.
     */
    public RestClient fenced(LeaderFence fence) {
        Interceptor check = chain -> {
            if (!fence.mayWrite()) {
                throw new ProtocolException("the request was not sent, because this instance is not the leader");
            }
            return chain.proceed(chain.request());
        };
        return new RestClient(
                server, calls.newBuilder().addNetworkInterceptor(check).build(), CALL_TIMEOUT, rateLimiter, counter);
    }

    public HttpUrl.Builder url(String path) {
        return server.newBuilder().addPathSegments(path);
    }

    /** The objects of a kind in a namespace, or in all of them if that is empty. */
    public HttpUrl.Builder url(Kind kind, String namespace) {
        HttpUrl.Builder url = url(kind.apiPath());
        return (namespace.isEmpty() ? url : url.addPathSegment("namespaces").addPathSegment(namespace))
                .addPathSegment(kind.plural());
    }

    private HttpUrl.Builder collection(Kind kind, String namespace) {
        HttpUrl.Builder url = url(kind, namespace);
        return kind.labelSelector().isEmpty() ? url : url.addQueryParameter("labelSelector", kind.labelSelector());
    }

    public HttpUrl.Builder url(Ref ref) {
        return url(ref.kind(), ref.namespace()).addPathSegment(ref.name());
    }

    public JsonNode get(HttpUrl.Builder url) throws RequestFailedException {
        return read(new Request.Builder().url(url.build())).body();
    }

    /** Reads one object. The result is empty only if the API server answers with a NotFound that names it. */
    public Optional<JsonNode> find(HttpUrl.Builder url) throws RequestFailedException {
        List<String> path = url.build().pathSegments();
        String name = path.get(path.size() - 1);
        try {
            JsonNode object = get(url);
            if (!object.at("/metadata/name").asText().equals(name)) {
                throw RequestFailedException.unanswered(new IOException("its answer is not the requested object"));
            }
            return Optional.of(object);
        } catch (RequestFailedException e) {
            if (e.reportsMissing(name)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The OpenAPI document of a kind's group. Its body is a missing node if the ETag still matches. */
    public Versioned openApi(Kind kind, String etag) throws RequestFailedException {
        return read(new Request.Builder()
                .url(url("openapi/v3/" + kind.apiPath()).build())
                .header("If-None-Match", etag));
    }

    public JsonNode send(String method, HttpUrl.Builder url, String json) throws RequestFailedException {
        return send(method, url, json, method.equals("PATCH") ? "application/merge-patch+json" : "application/json");
    }

    /** A server-side apply. */
    public void apply(HttpUrl.Builder url, String json) throws RequestFailedException {
        send("PATCH", url, json, "application/apply-patch+yaml");
    }

    private JsonNode send(String method, HttpUrl.Builder url, String json, String type) throws RequestFailedException {
        var body = RequestBody.create(json.getBytes(StandardCharsets.UTF_8), MediaType.get(type));
        return read(new Request.Builder().url(url.build()).method(method, body)).body();
    }

    /** Reads an answer that is not JSON. */
    public String text(HttpUrl.Builder url) throws RequestFailedException {
        try (Response response = executeRateLimited(calls, new Request.Builder().url(url.build()))) {
            return response.body().string();
        } catch (IOException e) {
            throw RequestFailedException.unanswered(e);
        }
    }

    /** Lists in pages, parsing one object at a time. Returns the resource version to watch from. */
    public String list(Kind kind, String namespace, Consumer<ObjectNode> each) throws RequestFailedException {
        return list(kind, ListOptions.in(namespace), each);
    }

    public String list(Kind kind, ListOptions options, Consumer<ObjectNode> each) throws RequestFailedException {
        JsonNode page = Json.object();
        do {
            HttpUrl.Builder url = collection(kind, options.namespace())
                    .addQueryParameter("limit", Integer.toString(PAGE_SIZE))
                    .addQueryParameter("continue", page.path("continue").asText());
            if (!options.name().isEmpty()) {
                url.addQueryParameter("fieldSelector", "metadata.name=" + options.name());
            }
            if (!options.labels().isEmpty()) {
                url.setQueryParameter("labelSelector", options.labels());
            }
            if (kind.scope() == Kind.Scope.ALL_NAMESPACES
                    && options.namespace().isEmpty()
                    && !options.equals(ListOptions.ALL)) {
                // With a limit, the API server would read every object from etcd to find the few that match.
                url.removeAllQueryParameters("limit").addQueryParameter("resourceVersion", "0");
            }
            try (Response response = executeRateLimited(lists, new Request.Builder().url(url.build()));
                    JsonParser parser = Json.MAPPER.createParser(response.body().charStream())) {
                page = readPage(parser, each);
            } catch (IOException e) {
                throw RequestFailedException.unanswered(e);
            }
        } while (!page.path("continue").asText().isEmpty());
        return page.path("resourceVersion").asText();
    }

    private static JsonNode readPage(JsonParser parser, Consumer<ObjectNode> each) throws IOException {
        JsonNode metadata = null;
        parser.nextToken();
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
                while (parser.nextToken() == JsonToken.START_OBJECT) {
                    each.accept(parser.readValueAsTree());
                }
            } else if (field.equals("metadata")) {
                metadata = parser.readValueAsTree();
            } else {
                parser.skipChildren();
            }
        }
        // A Status has metadata too, and must not pass for an empty list.
        if (metadata == null || metadata.path("resourceVersion").asText().isEmpty()) {
            throw new IOException("its answer is not a list");
        }
        return metadata;
    }

    public String latestVersion(Kind kind, String namespace) throws RequestFailedException {
        // A label selector would make the API server search all objects for a match. Any namespace has the version.
        String searched = kind.labelSelector().isEmpty() ? namespace : "default";
        return get(collection(kind, searched).addQueryParameter("limit", "1"))
                .at("/metadata/resourceVersion")
                .asText();
    }

    /** The API server ends the watch after {@code timeout}. Reading fails after a silence of {@code readTimeout}. */
    public Watch watch(Kind kind, String namespace, String resourceVersion, Duration timeout, Duration readTimeout)
            throws RequestFailedException {
        HttpUrl.Builder url = collection(kind, namespace)
                .addQueryParameter("watch", "true")
                .addQueryParameter("allowWatchBookmarks", "true")
                .addQueryParameter("resourceVersion", resourceVersion)
                .addQueryParameter("timeoutSeconds", Long.toString(timeout.toSeconds()));
        Call call =
                newCall(watches.newBuilder().readTimeout(readTimeout).build(), new Request.Builder().url(url.build()));
        return new Watch(call, execute(call));
    }

    /** Cancels the requests in flight, including those of every client that was derived from this one. */
    public void cancelAll() {
        calls.dispatcher().cancelAll();
    }

    /** Closes this client's idle connections. */
    public void disconnect() {
        List.of(calls, lists, watches).forEach(client -> client.connectionPool().evictAll());
    }

    private Versioned read(Request.Builder request) throws RequestFailedException {
        try (Response response = executeRateLimited(calls, request)) {
            return new Versioned(
                    requireNonNullElse(response.header("ETag"), ""),
                    Json.MAPPER.readTree(response.body().charStream()));
        } catch (IOException e) {
            throw RequestFailedException.unanswered(e);
        }
    }

    private Response executeRateLimited(OkHttpClient client, Request.Builder request)
            throws RequestFailedException, IOException {
        if (rateLimiter.acquire() && request.build().method().equals("DELETE")) {
            throw new IOException(
                    "the delete was not sent, because the API server asked for a pause after its inputs were checked");
        }
        return execute(newCall(client, request));
    }

    private static Call newCall(OkHttpClient client, Request.Builder request) {
        return client.newCall(request.header("User-Agent", Build.NAME + "/" + Build.CURRENT.version())
                .header("Accept", "application/json")
                .build());
    }

    private Response execute(Call call) throws RequestFailedException {
        Request request = call.request();
        String host = server.host() + ":" + server.port();
        Response response;
        try {
            response = call.execute();
        } catch (IOException | RuntimeException e) {
            counter.count(host, request.method(), "<error>");
            // OkHttp throws an unchecked exception for a token that no header can hold.
            throw RequestFailedException.unanswered(e);
        }
        counter.count(host, request.method(), Integer.toString(response.code()));
        if (response.code() < 400) {
            return response;
        }
        try (response) {
            RequestFailedException error = RequestFailedException.refused(
                    request.method(), response.code(), status(response), response.header("Retry-After"));
            // A read also gets 429 while one kind's storage starts, which is no reason to pause other requests.
            if (response.code() == 429 && !request.method().equals("GET")) {
                rateLimiter.pause(error.failure().retryAfter());
            }
            throw error;
        }
    }

    private static JsonNode status(Response error) {
        try {
            return Json.MAPPER.readTree(error.body().charStream());
        } catch (IOException e) {
            return Json.MAPPER.missingNode();
        }
    }
}
