package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Mode;
import hostnameoperator.core.RandomSettings;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Backend;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Visitor;
import hostnameoperator.sandbox.Web;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SnippetsFilters for tenants' settings and staff's limits, in a real nginx. */
class NginxSettingsIT {
    private final Backend backend = new Backend("Hello");
    private final List<JsonNode> filters = new ArrayList<>();

    @TempDir
    private Path folder;

    @AfterEach
    void stop() {
        backend.close();
    }

    /** Plans a site. The first is served as h1, and h0 has no filter. */
    private void site(String policy, String... settings) {
        var cluster = new FakeCluster();
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.controller = FakeCluster.NGINX;
        Lease lease = cluster.deploy(aLease().withHost("site.example"));
        cluster.serveStaffsCertificate(lease.host());
        cluster.applyPolicy("site", "{hostnames: [site.example], %s}", policy);
        cluster.sendSettings(lease, settings);
        cluster.settleWithController(lease.host());
        cluster.all("SnippetsFilter").stream()
                .filter(filter -> filter.at("/metadata/name").asText().endsWith("-policy"))
                .forEach(filters::add);
    }

    private Nginx nginx() {
        return new Nginx(
                folder,
                backend.port(),
                Stream.concat(Stream.of(List.<String>of()), filters.stream().map(FakeNginxGateway::directives))
                        .toList(),
                filters.stream()
                        .map(filter -> FakeNginxGateway.snippet(filter, "http"))
                        .collect(joining()));
    }

    @Test
    void theRedirectSparesTheAcmePath() {
        site("", "HTTPS_REDIRECT=true");
        Nginx nginx = nginx();

        try (Daemon unused = nginx.start()) {
            Web.Answer answer = nginx.web().get("h1", "/cart?item=1");
            assertThat(answer.status()).isEqualTo(308);
            assertThat(answer.headers().get("Location")).isEqualTo("https://h1/cart?item=1");
            assertThat(nginx.web()
                            .get("h1", "/.well-known/acme-challenge/token")
                            .summary())
                    .isEqualTo("Hello");
            assertThat(nginx.web().get("h1", "/.well-known/security.txt").status())
                    .isEqualTo(308);
        }
    }

    @Test
    void aFloodFromADeniedAddressUsesUpNoneOfTheRate() {
        site("denyFrom: [127.0.0.3/32], rateLimit: {requestsPerSecond: 1}");
        site("rateLimit: {requestsPerSecond: 100}");
        Nginx nginx = nginx();
        var abuser = new Visitor(nginx.web(), "127.0.0.3");
        var visitor = new Visitor(nginx.web(), "127.0.0.2");

        try (Daemon unused = nginx.start()) {
            assertThat(Stream.generate(() -> abuser.get("h1")).limit(20)).containsOnly("403");
            assertThat(Stream.generate(() -> visitor.get("h1")).limit(20))
                    .startsWith("Hello")
                    .contains("429");
            assertThat(Stream.generate(() -> visitor.get("h2")).limit(20)).containsOnly("Hello");
        }
    }

    @Test
    void aRequestAboveMaxConnectionsIsRefusedUntilAnotherEnds() {
        site("maxConnections: 1");
        Nginx nginx = nginx();

        try (Daemon unused = nginx.start()) {
            // The request that should hang is refused itself if the other one overtakes it.
            eventually(() -> {
                try (var socket =
                        new Socket(InetAddress.getLoopbackAddress(), nginx.web().port())) {
                    socket.getOutputStream().write("GET /hang HTTP/1.1\r\nHost: h1\r\n\r\n".getBytes(UTF_8));
                    assertThat(nginx.web()
                                    .with("Connection", "close")
                                    .get("h1", "/")
                                    .status())
                            .isEqualTo(503);
                }
            });
            eventually(() -> assertThat(nginx.web().get("h1", "/").summary()).isEqualTo("Hello"));
        }
    }

    @Test
    void nginxLoadsWhateverTenantsWrite() {
        var settings = new RandomSettings(new Random(Long.getLong("seed", 1)));
        for (int i = 0; i < Integer.getInteger("sites", 60); i++) {
            site("maxConnections: " + HostnamePolicy.MAX_LIMIT, settings.next());
        }

        Command.Result check = nginx().check();

        assertThat(filters).hasSizeGreaterThan(20);
        check.checked();
    }
}
