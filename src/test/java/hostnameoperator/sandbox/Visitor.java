package hostnameoperator.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HexFormat;
import java.util.List;
import javax.net.SocketFactory;
import okhttp3.Headers;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** A client of a proxy with an address of its own on loopback. It keeps its connection open, as a browser does. */
public final class Visitor {
    private final Web proxy;
    private final OkHttpClient http;

    public Visitor(Web proxy, String address) {
        this.proxy = proxy;
        this.http = new OkHttpClient.Builder()
                .socketFactory(new From(address))
                .followRedirects(false)
                .build();
    }

    /** Returns the body if the status is 200, and otherwise the status. */
    public String get(String host) {
        return send(request(host, "/")).summary();
    }

    /** Asks, as a browser would, whether a script from this origin may send a PUT with a token. */
    public Web.Answer preflight(String host, String origin) {
        return send(request(host, "/")
                .method("OPTIONS", null)
                .header("Origin", origin)
                .header("Access-Control-Request-Method", "PUT")
                .header("Access-Control-Request-Headers", "authorization"));
    }

    /** Calls gRPC's standard health check, and returns the status in the trailers and the reply in hex. */
    public String checkGrpcHealth(String host) {
        byte[] emptyMessage = new byte[5];
        Request request = request(host, "/grpc.health.v1.Health/Check")
                .header("TE", "trailers")
                .post(RequestBody.create(emptyMessage, MediaType.get("application/grpc")))
                .build();
        OkHttpClient h2c = http.newBuilder()
                .protocols(List.of(Protocol.H2_PRIOR_KNOWLEDGE))
                .build();
        try (Response response = h2c.newCall(request).execute()) {
            String reply = HexFormat.of().formatHex(response.body().source().readByteArray());
            Headers trailers = response.trailers();
            return "grpc-status " + trailers.get("grpc-status") + ": " + reply;
        } catch (IOException e) {
            return e.toString();
        }
    }

    private Request.Builder request(String host, String path) {
        return new Request.Builder().url(proxy.url() + path).header("Host", host);
    }

    private Web.Answer send(Request.Builder request) {
        return Io.get(() -> {
            try (Response response = http.newCall(request.build()).execute()) {
                return new Web.Answer(response.code(), response.body().string(), response.headers());
            }
        });
    }

    /** OkHttp only ever asks for a socket that is not connected yet. */
    private static final class From extends SocketFactory {
        private final String address;

        From(String address) {
            this.address = address;
        }

        @Override
        public Socket createSocket() throws IOException {
            var socket = new Socket();
            socket.bind(new InetSocketAddress(address, 0));
            return socket;
        }

        @Override
        public Socket createSocket(String host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
            throw new UnsupportedOperationException();
        }
    }
}
