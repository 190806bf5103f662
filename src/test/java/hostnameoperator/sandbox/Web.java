package hostnameoperator.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import okhttp3.ConnectionPool;
import okhttp3.FormBody;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** An HTTP client for a port on loopback. Hostnames go into the Host header, so they are never looked up. */
public record Web(int port, Map<String, String> headers) {
    private static final OkHttpClient HTTP = new OkHttpClient.Builder()
            .readTimeout(Duration.ofSeconds(60))
            .followRedirects(false)
            .build();

    public record Answer(int status, String body, Headers headers) {
        public JsonNode json() {
            return Yaml.json(body);
        }

        /** Returns the body if the status is 200, and otherwise the status. */
        public String summary() {
            return status == 200 ? body.strip() : Integer.toString(status);
        }
    }

    public Web(int port) {
        this(port, Map.of());
    }

    /** Returns a client that sends this header. */
    public Web with(String header, String value) {
        return new Web(port, Map.of(header, value));
    }

    public Answer post(String path, Map<String, String> fields) {
        var form = new FormBody.Builder();
        fields.forEach(form::add);
        return send(request("127.0.0.1", path).post(form.build()));
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    public Answer get(String path) {
        return get("127.0.0.1", path);
    }

    public Answer get(String host, String path) {
        return send(request(host, path));
    }

    public static String getVerified(String host, int port, Pki pki) {
        return getVerified(host, InetAddress.getLoopbackAddress(), port, pki);
    }

    public static String getVerified(String host, InetAddress address, int port, Pki pki) {
        OkHttpClient client = HTTP.newBuilder()
                .connectionPool(new ConnectionPool())
                .proxy(Proxy.NO_PROXY)
                .dns(unused -> List.of(address))
                .sslSocketFactory(pki.tls(false).getSocketFactory(), pki.trust())
                .build();
        try (Response response = client.newCall(new Request.Builder()
                        .url("https://" + host + ":" + port)
                        .build())
                .execute()) {
            return new Answer(response.code(), response.body().string(), response.headers()).summary();
        } catch (IOException e) {
            return e.toString();
        }
    }

    public Answer upload(String host, int bytes) {
        return upload(host, "/", bytes);
    }

    public Answer upload(String host, String path, int bytes) {
        return send(
                request(host, path).header("Expect", "100-continue").post(RequestBody.create(new byte[bytes], null)));
    }

    private Request.Builder request(String host, String path) {
        return new Request.Builder()
                .url(url() + path)
                .headers(Headers.of(headers))
                .header("Host", host);
    }

    private static Answer send(Request.Builder request) {
        return Io.get(() -> {
            try (Response response = HTTP.newCall(request.build()).execute()) {
                return new Answer(response.code(), response.body().string(), response.headers());
            }
        });
    }
}
