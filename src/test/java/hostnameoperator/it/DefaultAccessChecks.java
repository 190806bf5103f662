package hostnameoperator.it;

import static hostnameoperator.it.HttpIT.GOOD;
import static hostnameoperator.it.HttpIT.OPERATOR;
import static hostnameoperator.sandbox.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Web;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may read under the default, {@code auth=auto}. {@link HttpIT} runs these. */
abstract class DefaultAccessChecks {
    private static final String AKASHS_ROUTE = "akash-hostname-operator.localhost";
    private static final String API = "/api/v1/hostnames";

    private final Web web = OPERATOR.provider.web();

    @ParameterizedTest
    @CsvSource({
        "localhost, 200",
        "LocalHost:8080, 200",
        "127.0.0.1:9000, 200",
        "[::1]:8080, 200",
        "10.1.2.3, 200",
        AKASHS_ROUTE + ", 401",
        "localhost.example, 401",
        "127.0.0.1.example:8080, 401",
        "operator-hostname.akash-services:8080, 401",
        "cafe, 401"
    })
    void fromLoopbackOnlyLocalhostAndAddressesNeedNoToken(String host, int status) {
        assertThat(web.get(host, API).status()).isEqualTo(status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/hostnames/a.http.example", API, "/managed-hostnames", "/ignore-list"})
    void anyOtherRequestNeedsATokenAndIsToldOfPortForward(String path) {
        Web.Answer refused = web.get(AKASHS_ROUTE, path);

        assertThat(refused.status()).isEqualTo(401);
        assertThat(refused.body())
                .contains("port-forward service/operator-hostname 8080")
                .doesNotContain(GOOD.hosts().get(1), Lease.OWNER);
    }

    @Test
    void aTokenThatMayListBindingsReadsFromAnywhereAndOnlyThenCanOneSignOut() {
        Web staff = web.with("Authorization", "Bearer " + ReaderTokens.staff(OPERATOR, "staff"));
        Web tenant = web.with("Authorization", "Bearer " + ReaderTokens.withoutPermission(OPERATOR, "tenant"));

        eventually(() -> assertThat(staff.get(AKASHS_ROUTE, "/").summary()).contains(GOOD.host(), "Sign out"));
        assertThat(tenant.get(AKASHS_ROUTE, API).status()).isEqualTo(403);
        assertThat(web.get("/").summary()).contains(GOOD.host()).doesNotContain("Sign out");
    }

    @ParameterizedTest
    @CsvSource({
        "X-Forwarded-For, 127.0.0.1",
        "x-forwarded-proto, http",
        "Forwarded, for=127.0.0.1",
        "X-Real-IP, 127.0.0.1",
        "Via, 1.1 proxy"
    })
    void aRequestThatALocalProxyHasForwardedNeedsAToken(String header, String value) {
        assertThat(web.with(header, value).get(API).status()).isEqualTo(401);
    }

    /** The request goes to loopback too, but from another address of this machine, as a pod's would be. */
    @ParameterizedTest
    @ValueSource(strings = {"Accept: */*", "X-Forwarded-For: 127.0.0.1", "$WSRA: 127.0.0.1\r\n$WSRH: localhost"})
    void noHeaderMakesAnotherPeerLocal(String header) throws IOException {
        Optional<InetAddress> peer = NetworkInterface.networkInterfaces()
                .flatMap(NetworkInterface::inetAddresses)
                .filter(address -> address instanceof Inet4Address && !address.isLoopbackAddress())
                .findFirst();
        assumeTrue(peer.isPresent(), "This machine has only loopback addresses.");

        try (var socket = new Socket(InetAddress.getLoopbackAddress(), web.port(), peer.get(), 0)) {
            socket.getOutputStream()
                    .write(("GET " + API + " HTTP/1.1\r\nHost: 127.0.0.1\r\n" + header
                                    + "\r\nConnection: close\r\n\r\n")
                            .getBytes(StandardCharsets.US_ASCII));

            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 401")
                    .doesNotContain(GOOD.host());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/health", "/health/live", "/health/ready", "/version", "/metrics"})
    void whatStaysOpenHoldsNoTenantsData(String path) {
        // Liberty has metrics of its own for requests, which must not record what staff have looked at.
        assertThat(web.get("/hostnames/" + GOOD.host()).status()).isEqualTo(200);
        assertThat(web.get(API + "/" + GOOD.host()).status()).isEqualTo(200);
        assertThat(web.get(GOOD.host(), "/?query=" + Lease.OWNER).status()).isEqualTo(401);

        Web.Answer answer = web.get(AKASHS_ROUTE, path);

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.body()).doesNotContain(".example", "akash1", GOOD.namespace(), "alert(1)", Lease.SECRET);
    }
}
