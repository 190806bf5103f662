package hostnameoperator.serving;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import hostnameoperator.text.Build;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Sends {@code HEAD /} for a hostname to the proxy, and compares the answer with that for a name that nobody has, the
 * control. It connects to no other address, whatever an answer says.
 */
public final class HttpProbe implements AutoCloseable {

    /** The domain {@code invalid} is reserved. */
    static final String CONTROL = "probe-control.invalid";

    private static final Duration CONTROL_AGE = Duration.ofMinutes(1);

    /** Above the number that can be in flight, so that none is queued and then sent in a burst. */
    private static final int MAX_IN_FLIGHT = 250;

    private final OkHttpClient client;
    private final AsyncLoadingCache<ProxyAddress, Reply> controls;

    /** Enough of a response to tell a proxy's error page from a site's. The status is 0 if there was none. */
    private record Reply(
            int status,
            @Nullable String contentType,
            @Nullable String contentLength) {
        static final Reply NONE = new Reply(0, null, null);

        boolean isFailure() {
            return status == 0 || (status >= 502 && status <= 504);
        }

        /** A port for TLS, or one that wants the PROXY protocol, may answer 400 to everything. */
        boolean isUnusable() {
            return isFailure() || status == 400;
        }
    }

    public HttpProbe(Duration timeout) {
        client = new OkHttpClient.Builder()
                .proxy(Proxy.NO_PROXY)
                .connectionSpecs(List.of(ConnectionSpec.CLEARTEXT))
                .followRedirects(false)
                .retryOnConnectionFailure(false)
                .callTimeout(timeout)
                .addNetworkInterceptor(HttpProbe::exchange)
                .build();
        client.dispatcher().setMaxRequests(MAX_IN_FLIGHT);
        client.dispatcher().setMaxRequestsPerHost(MAX_IN_FLIGHT);
        controls = Caffeine.newBuilder()
                .expireAfterWrite(CONTROL_AGE)
                .executor(Runnable::run)
                .buildAsync((proxy, unused) -> head(proxy, CONTROL));
    }

    /** Sends one probe, and a second if that one fails, which is enough to say whether the site is down. */
    public CompletableFuture<ProbeResult> decide(Probe probe) {
        return send(probe)
                .thenCompose(
                        first -> first.undecided() ? send(probe).thenApply(first::followedBy) : completedFuture(first));
    }

    /** Does not block, and never completes exceptionally. */
    public CompletableFuture<ProbeResult> send(Probe probe) {
        return head(probe.proxy(), probe.hostname()).thenCompose(reply -> {
            // Only a control from after a failure shows that the proxy was not its cause.
            var control = reply.isUnusable() ? head(probe.proxy(), CONTROL) : controls.get(probe.proxy());
            return control.thenApply(other -> compare(reply, other));
        });
    }

    private static ProbeResult compare(Reply reply, Reply control) {
        if (reply.isUnusable() && control.isUnusable()) {
            return ProbeResult.of(ProbeResult.Type.NO_CONTROL, control.status());
        }
        if (reply.isFailure()) {
            return ProbeResult.of(ProbeResult.Type.FAILED, reply.status());
        }
        // Without a control, nothing shows whose 404 it is.
        boolean alike = control.isUnusable() ? reply.status() == 404 : reply.equals(control);
        return ProbeResult.of(alike ? ProbeResult.Type.LIKE_CONTROL : ProbeResult.Type.ANSWERED, reply.status());
    }

    private CompletableFuture<Reply> head(ProxyAddress proxy, String hostname) {
        var exchange = new Exchange();
        client.newCall(new Request.Builder()
                        .url(new HttpUrl.Builder()
                                .scheme("http")
                                .host(proxy.host())
                                .port(proxy.port())
                                .build())
                        .head()
                        .header("Host", hostname)
                        .header("User-Agent", Build.NAME + "-probe")
                        .header("Connection", "close")
                        .tag(Exchange.class, exchange)
                        .build())
                .enqueue(exchange);
        return exchange.reply;
    }

    /** The answer is hidden from OkHttp, which would act on some: it repeats a 503 that has {@code Retry-After: 0}. */
    private static Response exchange(Interceptor.Chain chain) throws IOException {
        Response response = chain.proceed(chain.request());
        // A proxy may answer our hanging up, as Traefik does with 499, while the socket is being closed.
        if (chain.call().isCanceled()) {
            response.close();
            throw new InterruptedIOException();
        }
        requireNonNull(chain.request().tag(Exchange.class))
                .reply
                .complete(
                        new Reply(response.code(), response.header("Content-Type"), response.header("Content-Length")));
        return response.newBuilder().code(200).build();
    }

    @Override
    public void close() {
        client.dispatcher().cancelAll();
        client.dispatcher().executorService().shutdown();
    }

    private static final class Exchange implements Callback {
        final CompletableFuture<Reply> reply = new CompletableFuture<>();

        @Override
        public void onResponse(Call call, Response response) {
            response.close();
        }

        @Override
        public void onFailure(Call call, IOException e) {
            reply.complete(Reply.NONE);
        }
    }
}
