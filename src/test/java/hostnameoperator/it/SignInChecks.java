package hostnameoperator.it;

import static hostnameoperator.it.BrowserIT.OPERATOR;
import static hostnameoperator.sandbox.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Web;
import hostnameoperator.sandbox.Yaml;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests {@code auth=kubernetes} over HTTP. {@link BrowserIT} runs these. */
abstract class SignInChecks {
    private static final String HOST = "a.fine.example";

    private final Web web = BrowserIT.served.web();
    private final String staff = BrowserIT.staff;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/hostnames/" + HOST,
                "/api/v1/hostnames",
                "/api/v1/hostnameoperators/default",
                "/managed-hostnames",
                "/ignore-list",
                "/openapi"
            })
    void aPathNeedsATokenThatMayListBindings(String path) {
        assertThat(web.get(path).status()).isEqualTo(401);
        assertThat(web.get(path).headers().get("WWW-Authenticate")).isEqualTo("Bearer");
        assertThat(web.with("Authorization", "Bearer made-up").get(path).status())
                .isEqualTo(401);
        assertThat(web.with("Authorization", "Bearer " + ReaderTokens.withoutPermission(OPERATOR, "stranger"))
                        .get(path)
                        .status())
                .isEqualTo(403);
        assertThat(web.with("Authorization", "bearer " + staff).get(path).status())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/health", "/health/ready", "/version", "/metrics"})
    void healthVersionAndMetricsStayOpen(String path) {
        assertThat(web.get(path).status()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "//api/v1/hostnames",
                "/api/v1/hostnames/",
                "/api/v1/hostnames;x",
                "/%61pi/v1/hostnames",
                "/version/../api/v1/hostnames",
                "/version;/../api/v1/hostnames",
                "/health/../api/v1/hostnames",
                "/metrics/%2e%2e/managed-hostnames",
                "/ui/overview.xhtml",
                "/ui/jakarta.faces.resource/../overview.xhtml",
                "/ui/jakarta.faces.resource/status.css/../../overview.xhtml",
                "/ui/jakarta.faces.resource/status.css?ln=../..",
                "/overview.xhtml",
                "/version%2f..%2fapi/v1/hostnames",
                "/ui/jakarta.faces.resource/..%2foverview.xhtml",
                "/sign-in/../"
            })
    void noSpellingOfAPathBypassesSignIn(String path) throws IOException {
        // This uses a plain socket, because an HTTP client would normalize the path.
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), web.port())) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n")
                            .getBytes(StandardCharsets.US_ASCII));

            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 4")
                    .doesNotContain(HOST);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/hostnames/a.example, /hostnames/a.example",
        "/?state=Failed, /?state=Failed",
        "/hostnames/b%C3%BCcher.example/, /hostnames/b%C3%BCcher.example/",
        "//elsewhere.example, /",
        "/\\elsewhere.example, /",
        "https://elsewhere.example/, /"
    })
    void theFormSetsAnHttpOnlyCookieAndRedirectsOnlyToOurOwnPages(String next, String location) {
        Web.Answer answer = web.post("/sign-in", Map.of("token", " " + staff + "\n", "next", next));

        assertThat(answer.status()).isEqualTo(303);
        assertThat(answer.headers().get("Location")).isEqualTo(location);
        String cookie = answer.headers().get("Set-Cookie");
        assertThat(cookie).contains("HttpOnly", "SameSite=Lax");
        assertThat(web.with("Cookie", cookie.split(";")[0]).get("/").body())
                .contains(HOST)
                .doesNotContain(staff);
        assertThat(BrowserIT.served.operator().log()).doesNotContain(staff);
    }

    @Test
    void theFormHasAnAddressOfItsOwn() {
        assertThat(web.get("/sign-in").summary()).contains("<h1>Sign in</h1>");
    }

    @Test
    void aLinkOnAnotherSiteSignsNobodyOut() {
        Web.Answer answer = web.with("Sec-Fetch-Site", "same-site").get("/sign-out");

        assertThat(answer.status()).isEqualTo(303);
        assertThat(answer.headers().get("Set-Cookie")).isNull();
    }

    @Test
    void aFormSentFromAnotherSiteIsRefused() {
        assertThat(web.with("Sec-Fetch-Site", "same-site")
                        .post("/sign-in", Map.of("token", staff))
                        .status())
                .isEqualTo(403);
    }

    @Test
    void nobodyCanSignInWhileTokensCannotBeChecked() {
        Web reader = web.with("Authorization", "Bearer " + staff);
        try {
            OPERATOR.provider.grant("ClusterRole", "sign-in", Yaml.json("[]"));

            eventually(
                    () -> assertThat(reader.get("/api/v1/hostnames").status()).isEqualTo(503));
            assertThat(BrowserIT.served.operator().log())
                    .contains("Nobody can sign in")
                    .doesNotContain(staff);
        } finally {
            OPERATOR.provider.grant("ClusterRole", "sign-in", Provider.ourRules("signIn"));
            eventually(
                    () -> assertThat(reader.get("/api/v1/hostnames").status()).isEqualTo(200));
        }
    }
}
