package hostnameoperator.sandbox;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/** A tenant's workload. It responds with its greeting. /hang never responds, and /headers adds 40 KiB of headers. */
public final class Backend implements AutoCloseable {
    private final HttpServer server =
            Io.get(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    private final String greeting;

    public Backend(String greeting) {
        this.greeting = greeting;
        server.createContext("/", this::answer);
        server.createContext("/hang", exchange -> {});
        server.createContext("/headers", exchange -> {
            IntStream.range(0, 10).forEach(i -> exchange.getResponseHeaders().add("X-Filler-" + i, "x".repeat(4096)));
            answer(exchange);
        });
        server.start();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            byte[] body = (greeting + "\n").getBytes(StandardCharsets.UTF_8);
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(200, -1);
            } else {
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
