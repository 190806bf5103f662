package hostnameoperator.serving;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import hostnameoperator.sandbox.Ports;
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
        try (var probe = new HttpProbe(InetSocketAddress.createUnresolved("127.0.0.1", port), timeout)) {
            return probe.send("shop.example").join();
        }
    }

    @ParameterizedTest
    @CsvSource({"200, 0", "302, 0", "404, 0", "407, 0", "408, 0", "500, 0", "502, 1", "503, 1", "504, 1"})
    void itSendsOneHeadRequestWhateverTheAnswerAsksFor(int status, int failures) {
        server.createContext("/", exchange -> {
            requests.add("%s %s %s"
                    .formatted(
                            exchange.getRequestMethod(),
                            exchange.getRequestURI(),
                            exchange.getRequestHeaders().get("Host")));
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.getResponseHeaders().add("Retry-After", "0");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });

        assertThat(probe(server.getAddress().getPort(), Duration.ofSeconds(30)))
                .isEqualTo(new ProbeResult(status, true, failures));
        assertThat(requests).containsExactly("HEAD / [shop.example]");
    }

    @Test
    void silenceIsNoAnswer() {
        server.createContext("/", exchange -> {});

        ProbeResult result = probe(server.getAddress().getPort(), Duration.ofMillis(200));

        assertThat(result.status()).isZero();
        assertThat(result.succeeded()).isFalse();
    }

    @Test
    void aRefusedConnectionIsToldApart() {
        assertThat(probe(Ports.free(), Duration.ofSeconds(30))).isEqualTo(new ProbeResult(0, false, 1));
    }
}
