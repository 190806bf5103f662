package hostnameoperator.serving;

import static java.util.Objects.requireNonNull;

import hostnameoperator.text.Build;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Sends {@code HEAD /} for a hostname to the proxy. It connects to no other address, whatever the answer says. */
public final class HttpProbe implements AutoCloseable {
    public static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** Above the number that can be in flight at ten a second, so that none is queued and then sent in a burst. */
    private static final int MAX_IN_FLIGHT = 100;

    private final HttpUrl url;
    private final OkHttpClient client;

    public HttpProbe(InetSocketAddress proxy, Duration timeout) {
        url = new HttpUrl.Builder()
                .scheme("http")
                .host(proxy.getHostString())
                .port(proxy.getPort())
                .build();
        client = new OkHttpClient.Builder()
                .proxy(Proxy.NO_PROXY)
                .followRedirects(false)
                .retryOnConnectionFailure(false)
                .callTimeout(timeout)
                .addNetworkInterceptor(HttpProbe::exchange)
                .build();
        client.dispatcher().setMaxRequests(MAX_IN_FLIGHT);
        client.dispatcher().setMaxRequestsPerHost(MAX_IN_FLIGHT);
    }

    /** Waits for one probe, and for a second if that one fails, which is enough to say whether the site is down. */
    public static ProbeResult decide(InetSocketAddress proxy, String hostname) {
        try (var probe = new HttpProbe(proxy, TIMEOUT)) {
            ProbeResult first = probe.send(hostname).join();
            return first.succeeded()
                    ? first
                    : first.followedBy(probe.send(hostname).join());
        }
    }

    /** Does not block, and never completes exceptionally. */
    public CompletableFuture<ProbeResult> send(String hostname) {
        var exchange = new Exchange();
        client.newCall(new Request.Builder()
                        .url(url)
                        .head()
                        .header("Host", hostname)
                        .header("User-Agent", Build.NAME + "-probe")
                        .header("Connection", "close")
                        .tag(Exchange.class, exchange)
                        .build())
                .enqueue(exchange);
        return exchange.result;
    }

    /** The answer is hidden from OkHttp, which would act on some: it repeats a 503 that has {@code Retry-After: 0}. */
    private static Response exchange(Interceptor.Chain chain) throws IOException {
        Exchange exchange = requireNonNull(chain.request().tag(Exchange.class));
        exchange.connected = true;
        Response response = chain.proceed(chain.request());
        exchange.result.complete(ProbeResult.of(response.code(), true));
        return response.newBuilder().code(200).build();
    }

    @Override
    public void close() {
        client.dispatcher().cancelAll();
        client.dispatcher().executorService().shutdown();
    }

    private static final class Exchange implements Callback {
        final CompletableFuture<ProbeResult> result = new CompletableFuture<>();
        volatile boolean connected;

        @Override
        public void onResponse(Call call, Response response) {
            response.close();
        }

        @Override
        public void onFailure(Call call, IOException e) {
            result.complete(ProbeResult.of(0, connected));
        }
    }
}
