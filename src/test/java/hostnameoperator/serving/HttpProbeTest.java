package hostnameoperator.serving;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpProbeTest {
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private static ProbeResult probe(int port, Duration timeout) {
        try (var http = new HttpProbe(timeout)) {
            return http.send(new Probe("shop.example", new ProxyAddress("127.0.0.1", port), 0))
                    .join();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "200, text/html, 404, ANSWERED, 200",
        "302, text/html, 404, ANSWERED, 302",
        "407, text/html, 404, ANSWERED, 407",
        "408, text/html, 404, ANSWERED, 408",
        "400, text/html, 404, ANSWERED, 400",
        "404, application/json, 404, ANSWERED, 404",
        "404, text/html, 404, LIKE_CONTROL, 404",
        "200, text/html, 200, LIKE_CONTROL, 200",
        "502, text/html, 404, FAILED, 502",
        "503, text/html, 404, FAILED, 503",
        "504, text/html, 301, FAILED, 504",
        "503, text/html, 502, NO_CONTROL, 502",
        "400, text/html, 400, NO_CONTROL, 400",
        "200, text/html, 503, ANSWERED, 200",
        "404, text/html, 503, LIKE_CONTROL, 404"
    })
    void itComparesOneHeadRequestWithAControlWhateverTheAnswerAsksFor(
            int status, String contentType, int control, ProbeResult.Type type, int reported) {
        server.createContext("/", exchange -> {
            String host = exchange.getRequestHeaders().getFirst("Host");
            boolean isControl = host.equals(HttpProbe.CONTROL);
            requests.add("%s %s %s".formatted(exchange.getRequestMethod(), exchange.getRequestURI(), host));
            exchange.getResponseHeaders().add("Content-Type", isControl ? "text/html" : contentType);
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.getResponseHeaders().add("Retry-After", "0");
            exchange.sendResponseHeaders(isControl ? control : status, -1);
            exchange.close();
        });

        assertThat(probe(server.getAddress().getPort(), Duration.ofSeconds(30)))
                .isEqualTo(ProbeResult.of(type, reported));
        assertThat(requests).containsExactly("HEAD / shop.example", "HEAD / " + HttpProbe.CONTROL);
    }

    @Test
    void anOldControlDoesNotVouchForAProxyThatHasDiedSince() {
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestHeaders().getFirst("Host"));
            exchange.sendResponseHeaders(requests.size() == 2 ? 404 : 200, -1);
            exchange.close();
        });
        var probe = new Probe(
                "shop.example",
                new ProxyAddress("127.0.0.1", server.getAddress().getPort()),
                0);
        try (var http = new HttpProbe(Duration.ofSeconds(30))) {
            http.send(probe).join();
            assertThat(http.send(probe).join().type()).isEqualTo(ProbeResult.Type.ANSWERED);
            assertThat(requests).containsExactly("shop.example", HttpProbe.CONTROL, "shop.example");

            server.stop(0);

            assertThat(http.decide(probe).join()).isEqualTo(new ProbeResult(ProbeResult.Type.NO_CONTROL, 0, true));
        }
    }

    @Test
    void silenceIsNoAnswer() {
        server.createContext("/", exchange -> {});

        assertThat(probe(server.getAddress().getPort(), Duration.ofMillis(200)))
                .isEqualTo(ProbeResult.of(ProbeResult.Type.NO_CONTROL, 0));
    }
}
