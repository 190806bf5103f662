package hostnameoperator.kube.auth;

import static hostnameoperator.sandbox.Await.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.kube.client.RateLimiter;
import hostnameoperator.kube.client.RequestCounter;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Pki;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SharedSandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way of signing in, against a real API server. */
class CredentialsIT {
    private static final Sandbox SANDBOX = SharedSandbox.get();
    private static final int PORT = URI.create(SANDBOX.server()).getPort();
    private static final String CERTIFIED =
            SANDBOX.pki().client("certified", "EC", false).asKubeconfigUser();

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        SANDBOX.createNamespace("accounts");
    }

    private static String tokenOf(String account) {
        SANDBOX.kube()
                .put("{apiVersion: v1, kind: ServiceAccount, metadata: {name: %s, namespace: accounts}}", account);
        return SANDBOX.token("accounts", account);
    }

    private static JsonNode userInfo(RestClient api) throws RequestFailedException {
        return api.send("POST", api.url("apis/authentication.k8s.io/v1/selfsubjectreviews"), "{}")
                .at("/status/userInfo");
    }

    private static String whoAmI(RestClient api) throws RequestFailedException {
        return userInfo(api).path("username").asText();
    }

    private static Credentials find(Path kubeconfig) throws ClusterAccessException {
        return Credentials.find(kubeconfig.toString(), "", Map.of());
    }

    private static String whoIs(Path kubeconfig) throws Exception {
        return whoIs(find(kubeconfig));
    }

    private static String whoIs(Credentials credentials) throws Exception {
        return whoAmI(new RestClient(credentials, RateLimiter.unlimited(), RequestCounter.NONE));
    }

    private static RestClient renewingAtOnce(Credentials credentials) throws ClusterAccessException {
        return new RestClient(
                credentials.server(), credentials.client(Duration.ZERO), RateLimiter.unlimited(), RequestCounter.NONE);
    }

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }

    private Path kubeconfig(String user) throws IOException {
        return kubeconfig("server: '" + SANDBOX.server() + "', CA", user);
    }

    private Path kubeconfig(String cluster, String user) throws IOException {
        String fields =
                cluster.replace("PORT", Integer.toString(PORT)).replace("CA", "certificate-authority: certs/ca.crt");
        write("certs/ca.crt", SANDBOX.pki().own().certificate());
        return write("config", """
                current-context: here
                contexts:
                  - {name: here, context: {cluster: sandbox, user: me}}
                clusters:
                  - {name: sandbox, cluster: {%s}}
                users:
                  - {name: me, user: %s}
                """.formatted(fields, user));
    }

    @Test
    void aTokenInAFileSavedWithCrlfAndAByteOrderMark() throws Exception {
        Path file = kubeconfig("{token: " + tokenOf("windows") + "}");
        Files.writeString(file, "\ufeff" + Files.readString(file).replace("\n", "\r\n"));

        assertThat(whoIs(file)).endsWith(":windows");
    }

    @ParameterizedTest
    @CsvSource({
        "RSA, false, RSA PRIVATE KEY",
        "RSA, true, PRIVATE KEY",
        "EC, false, EC PRIVATE KEY",
        "EC, true, PRIVATE KEY",
        "Ed25519, true, PRIVATE KEY"
    })
    void aClientCertificateBesideTheFileWithItsKeyInEachFormat(String algorithm, boolean pkcs8, String label)
            throws Exception {
        Pki.Pem client = SANDBOX.pki().client("certified", algorithm, pkcs8);
        assertThat(client.key()).startsWith("-----BEGIN " + label);
        write("certs/me.pem", client.key() + "A comment\n" + client.certificate());

        assertThat(whoIs(kubeconfig("{client-certificate: certs/me.pem, client-key: certs/me.pem}")))
                .isEqualTo("certified");
    }

    /** A user whose plugin prints the file {@code answer}, and adds a line to {@code runs}. */
    private Path kubeconfigWithPlugin(String version) throws IOException {
        write("plugin.sh", "cd \"$FOLDER\"; echo \"$KUBERNETES_EXEC_INFO\" >> runs; cat answer\n");
        Files.createSymbolicLink(folder.resolve("shell"), Path.of("/bin/sh"));
        return kubeconfig(("{exec: {apiVersion: client.authentication.k8s.io/%s, command: ./shell, args: ['%s'], "
                        + "env: [{name: FOLDER, value: '%s'}], provideClusterInfo: true, interactiveMode: Never}}")
                .formatted(version, folder.resolve("plugin.sh"), folder));
    }

    private void answer(String version, Map<String, String> status) throws IOException {
        write(
                "answer",
                Json.MAPPER.writeValueAsString(Map.of(
                        "apiVersion",
                        "client.authentication.k8s.io/" + version,
                        "kind",
                        "ExecCredential",
                        "status",
                        status)));
    }

    private List<String> runs() throws IOException {
        return Files.readAllLines(folder.resolve("runs"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v1beta1"})
    void anExecPluginRunsOnceAndIsToldTheCluster(String version) throws Exception {
        answer(version, Map.of("token", tokenOf("plugged-" + version), "expirationTimestamp", "2999-01-01T00:00:00Z"));
        RestClient api = renewingAtOnce(find(kubeconfigWithPlugin(version)));

        assertThat(List.of(whoAmI(api), whoAmI(api.withoutRateLimit(Duration.ofMinutes(1)))))
                .allMatch(user -> user.endsWith(":plugged-" + version));
        assertThat(runs()).hasSize(1);
        JsonNode cluster = JsonTrees.parse(runs().get(0)).at("/spec/cluster");
        assertThat(cluster.path("server").asText()).isEqualTo(SANDBOX.server());
        assertThat(cluster.path("certificate-authority-data").asText())
                .isEqualTo(SANDBOX.pki().base64());
    }

    @Test
    void anExecPluginRunsOnceForACommandEvenIfItsTokenIsRejected() throws Exception {
        answer("v1", Map.of("token", "wrong"));

        Command.Result plan = InProcessCommand.run("plan", "--kubeconfig=" + kubeconfigWithPlugin("v1"));

        assertThat(plan.status()).isEqualTo(1);
        assertThat(plan.output()).contains("rejects your credentials: Unauthorized", "(from ");
        assertThat(runs()).hasSize(1);
    }

    @Test
    void aRejectedTokenIsRenewedAndTheRequestIsSentAgain() throws Exception {
        answer("v1", Map.of("token", "wrong"));
        RestClient api = renewingAtOnce(find(kubeconfigWithPlugin("v1")));
        write("answer", "secret");
        assertThatThrownBy(() -> whoAmI(api))
                .hasMessageContaining("other than JSON")
                .hasMessageNotContaining("secret");

        answer("v1", Map.of("token", tokenOf("renewed")));

        assertThat(whoAmI(api)).endsWith(":renewed");
    }

    @Test
    void aPluginsExpiredCertificateIsReplacedOnAnOpenConnection() throws Exception {
        answerWithExpiredCertificate("old");
        RestClient api = renewingAtOnce(find(kubeconfigWithPlugin("v1")));
        assertThat(whoAmI(api)).isEqualTo("old");

        answerWithExpiredCertificate("new");

        assertThat(whoAmI(api)).isEqualTo("new");
    }

    private void answerWithExpiredCertificate(String user) throws IOException {
        Pki.Pem pem = SANDBOX.pki().client(user, "EC", false);
        answer(
                "v1",
                Map.of(
                        "clientCertificateData",
                        pem.certificate(),
                        "clientKeyData",
                        pem.key(),
                        "expirationTimestamp",
                        "2020-01-01T00:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {exec: {V1, command: no-such-plugin, installHint: Ask staff}} | no-such-plugin is not installed, or cannot be run. Ask staff.
            {exec: {V1, command: sh, args: [-c, exit 3]}}                 | sh exited with 3
            {exec: {V1, command: echo, args: ["{}"]}}                     | printed no ExecCredential
            {exec: {apiVersion: v2, command: echo}}                       | apiVersion is "v2"
            {auth-provider: {name: azure}}                                | "azure" is not supported
            {auth-provider: {name: oidc, config: {id-token: x}}}          | there is no refresh-token
            {client-certificate: certs/ca.crt}                            | the client key is missing
            {client-certificate-data: eA==, client-key-data: eA==}        | is not a PEM certificate
            {token: x, as-groups: [staff]}                                | need a user
            """)
    void credentialsThatCannotBeUsedAreNamedWithTheCause(String user, String cause) throws Exception {
        Path file = kubeconfig(user.replace("V1", "apiVersion: client.authentication.k8s.io/v1"));

        assertThatThrownBy(() -> whoIs(file))
                .isInstanceOf(ClusterAccessException.class)
                .hasMessageContainingAll(file.toString(), cause);
    }

    @Test
    void anExpiredOidcTokenIsRefreshedAtTheIssuer() throws Exception {
        String token = tokenOf("oidc");
        HttpsServer issuer = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        issuer.setHttpsConfigurator(new HttpsConfigurator(SANDBOX.pki().tls(true)));
        String url = "https://127.0.0.1:" + issuer.getAddress().getPort();
        List<String> requests = new CopyOnWriteArrayList<>();
        issuer.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(200, 0);
            Json.MAPPER.writeValue(
                    exchange.getResponseBody(), Map.of("token_endpoint", url + "/token", "id_token", token));
        });
        issuer.start();
        try {
            String user = "{auth-provider: {name: oidc, config: {id-token: %s, refresh-token: r, client-id: a, "
                    + "client-secret: b, idp-issuer-url: '%s', idp-certificate-authority-data: %s}}}";
            assertThat(whoIs(kubeconfig(user.formatted(token, url, SANDBOX.pki().base64()))))
                    .endsWith(":oidc");
            assertThat(requests).isEmpty();

            // The claims are {"exp":1}.
            assertThat(whoIs(kubeconfig(user.formatted(
                            "e30.eyJleHAiOjF9.x", url, SANDBOX.pki().base64()))))
                    .endsWith(":oidc");
            assertThat(requests)
                    .containsExactly(
                            "/.well-known/openid-configuration null ",
                            "/token Basic YTpi grant_type=refresh_token&refresh_token=r");
        } finally {
            issuer.stop(0);
        }
    }

    @Test
    void anExpiredGcpTokenIsReplacedByItsCommand() throws Exception {
        Path answer = write("answer", "{\"credential\": {\"access_token\": \"%s\"}}".formatted(tokenOf("gcp")));

        assertThat(whoIs(kubeconfig("{auth-provider: {name: gcp, config: {access-token: old, "
                        + "expiry: 2020-01-01T00:00:00Z, cmd-path: cat, cmd-args: '" + answer + "'}}}")))
                .endsWith(":gcp");
    }

    /** The API server no longer accepts passwords, but a proxy in front of it may. */
    @Test
    void aUsernameAndPasswordAreBasicAuthentication() throws Exception {
        var location = new ConfigLocation(List.of(kubeconfig("{username: a, password: b}")));

        assertThat(Identities.of(Kubeconfig.read(location, ""), Map.of())
                        .fetch()
                        .authorization())
                .isEqualTo("Basic YTpi");
    }

    @Test
    void aUserCanBeImpersonated() throws Exception {
        SANDBOX.kube().put("""
                {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: impersonator},
                 roleRef: {kind: ClusterRole, name: cluster-admin},
                 subjects: [{kind: ServiceAccount, name: impersonator, namespace: accounts}]}
                """);
        RestClient api = renewingAtOnce(find(kubeconfig("{token: " + tokenOf("impersonator")
                + ", as: zoë, as-uid: u1, as-groups: [a, b], as-user-extra: {example.com/team: [x, z]}}")));

        eventually(() -> assertThat(userInfo(api)).isEqualTo(JsonTrees.parse("""
                {"username": "zoë", "uid": "u1", "groups": ["a", "b", "system:authenticated"],
                 "extra": {"example.com/team": ["x", "z"]}}
                """)));
    }

    @Test
    void theContextCanBeChosen() throws Exception {
        Path first = kubeconfig("{token: " + tokenOf("current") + "}");
        Path second = write("more", """
                contexts: [{name: 2026-01-31, context: {cluster: sandbox, user: other}}]
                users: [{name: other, user: {token: %s}}]
                ---
                """.formatted(tokenOf("chosen")));
        Map<String, String> both = Map.of("KUBECONFIG", first + ":" + second);

        assertThat(whoIs(Credentials.find("", "2026-01-31", both))).endsWith(":chosen");
        assertThat(InProcessCommand.run(List.of("plan", "--context=there"), both)
                        .output())
                .contains("no context named \"there\", only here, 2026-01-31.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            server: "https://localhost:PORT", CA                             | not verified
            server: "https://localhost:PORT", CA, tls-server-name: 127.0.0.1 |
            server: "https://127.0.0.1:PORT", CA, tls-server-name: a.example | not verified
            server: "https://127.0.0.1:PORT"                                 | certification path
            server: "https://localhost:PORT", insecure-skip-tls-verify: true |
            server: "127.0.0.1:PORT", CA                                     |
            """)
    void theServerIsVerifiedAsTheClusterSays(String cluster, String error) throws Exception {
        Path file = kubeconfig(cluster, CERTIFIED);

        if (error == null) {
            assertThat(whoIs(file)).isEqualTo("certified");
        } else {
            assertThatThrownBy(() -> whoIs(file)).hasMessageContaining(error);
        }
    }

    /** Only the proxy knows the server's name. */
    @ParameterizedTest
    @CsvSource({"http, true", "https, true", "socks5, true", "http, false"})
    void aProxyWithAPasswordIsUsed(String scheme, boolean inKubeconfig) throws Exception {
        try (var proxy = new TunnelProxy(scheme, SANDBOX.pki(), PORT)) {
            String url = scheme + "://me:p%40ss@127.0.0.1:" + proxy.port();
            Path file = kubeconfig(
                    "server: 'https://kube.invalid:6443', CA, tls-server-name: 127.0.0.1"
                            + (inKubeconfig ? ", proxy-url: '" + url + "'" : ""),
                    CERTIFIED);
            Map<String, String> variables = inKubeconfig ? Map.of("NO_PROXY", "*") : Map.of("https_proxy", url);

            assertThat(whoIs(Credentials.find(file.toString(), "", variables))).isEqualTo("certified");
            assertThat(proxy.tunnels()).containsExactly("me:p@ss to kube.invalid:6443");
        }
    }

    @Test
    void aListOfFilesIsMergedWithTheFirstWinningAndEachKeepingItsOwnPaths() throws Exception {
        write("first/token", tokenOf("first") + "\n");
        Path first = write("first/config", "users: [{name: me, user: {tokenFile: token}}]");
        Path second = kubeconfig("{token: " + tokenOf("second") + "}");

        assertThat(whoIs(Credentials.find(
                        "", "", Map.of("KUBECONFIG", folder.resolve("missing") + ":" + first + "::" + second))))
                .endsWith(":first");
    }

    @Test
    void inAPodTheRotatedTokenIsReadAgain() throws Exception {
        write("ca.crt", SANDBOX.pki().own().certificate());
        write("token", tokenOf("before"));
        Map<String, String> pod =
                Map.of("KUBERNETES_SERVICE_HOST", "127.0.0.1", "KUBERNETES_SERVICE_PORT", Integer.toString(PORT));
        RestClient api = renewingAtOnce(Credentials.find("", "", pod, folder));
        assertThat(whoAmI(api)).endsWith(":before");

        write("token", "");
        assertThat(whoAmI(api)).endsWith(":before");

        write("token", tokenOf("after"));
        assertThat(whoAmI(api)).endsWith(":after");
    }
}
