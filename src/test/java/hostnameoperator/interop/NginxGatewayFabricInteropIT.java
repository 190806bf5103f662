package hostnameoperator.interop;

import static hostnameoperator.interop.NginxGatewayFabric.GATEWAY;
import static hostnameoperator.interop.NginxGatewayFabric.HTTP;
import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.net.Hostnames;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SteadyRequests;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceAccessMode;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.ResourceLockTarget;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The packaged operator beside the real NGINX Gateway Fabric, with every request passing through its real nginx. */
@ResourceLock(value = "reloads", mode = ResourceAccessMode.READ, target = ResourceLockTarget.CHILDREN)
class NginxGatewayFabricInteropIT {
    private static final Map<Role, Provider> PROVIDERS = new EnumMap<>(Role.class);

    private static Sandbox sandbox;
    private static Kube kube;
    private static NginxGatewayFabric gateway;
    private static Workloads workloads;
    private static NginxChecks checks;

    /** An operator runs with each role, in a manifest namespace of its own. */
    enum Role {
        /** Our chart's role allows policies and filters. */
        OURS,
        /** Provider v0.17's role allows only filters. */
        STOCK
    }

    @BeforeAll
    static void start() {
        PrivateNetwork.require();
        sandbox = new Sandbox().start().with(Definitions.OURS, Definitions.CERT_MANAGER);
        kube = sandbox.kube();
        Stream.of("akash", "gateway-api").forEach(project -> InteropFolder.installCrds(kube, project));
        gateway = new NginxGatewayFabric(sandbox);
        sandbox.withGarbageCollection();
        workloads = new Workloads(sandbox);
        checks = new NginxChecks(kube, gateway);

        Provider ours = new Provider(sandbox, "ours").withOurPermissions();
        ours.grant("ClusterRole", "tls", Provider.ourRules("tls"));
        PROVIDERS.put(Role.OURS, ours.start("--ingress-mode=gateway-api"));
        PROVIDERS.put(Role.STOCK, ProviderV017.startWithStockRole(sandbox, "stock"));
    }

    @AfterAll
    static void stop() {
        Stream.ofNullable(sandbox).forEach(started -> InteropLogs.save(started, "nginx"));
        Stream.ofNullable(workloads).forEach(Workloads::close);
        Stream.ofNullable(sandbox).forEach(Sandbox::close);
    }

    /** One configuration that nginx refuses would hold back the changes of every tenant. */
    @AfterEach
    void nginxHasLoadedEveryConfiguration() {
        assertThat(gateway.failedReloads()).isEmpty();
    }

    private static Lease lease(String options) {
        Lease lease = aLease().withOptions(options);
        return lease.withHost("site-" + lease.id().dseq() + ".example");
    }

    private static Lease declare(Provider provider, Lease lease) {
        return provider.declare(provider.sendManifest(lease));
    }

    private static Lease deploy(Role role, String options) {
        Lease lease = lease(options);
        workloads.start(lease, 1);
        return enforce(role, lease);
    }

    /** Declares the lease, and waits until the operator reports its options in force. */
    private static Lease enforce(Role role, Lease lease) {
        Provider provider = PROVIDERS.get(role);
        declare(provider, lease);
        checks.expect(provider, lease, "OptionsEnforced", "True");
        checks.expectLoaded(provider, lease);
        gateway.awaitReload();
        return lease;
    }

    @ParameterizedTest
    @EnumSource
    void aTenantWithNoOptionsKeepsTheGatewaysSettings(Role role) {
        Lease lease = deploy(role, "{}");

        assertThat(checks.objects(lease)).isEmpty();
        eventually(
                () -> assertThat(HTTP.upload(lease.host(), 3_000_000).status()).isEqualTo(200));
        assertThat(HTTP.get(lease.host(), "/headers").status()).isEqualTo(502);
    }

    @ParameterizedTest
    @EnumSource
    void aBodyOverTheLimitIsRefused(Role role) {
        Lease lease = deploy(role, "{max_body_size: 2048}");

        eventually(() -> assertThat(HTTP.upload(lease.host(), 2049).status()).isEqualTo(413));
        assertThat(HTTP.upload(lease.host(), 2048).status()).isEqualTo(200);
        assertThat(kube.exists(lease.path("ClientSettingsPolicy"))).isEqualTo(role == Role.OURS);
    }

    @ParameterizedTest
    @EnumSource
    void theReadTimeoutEndsAWaitForAnAnswer(Role role) {
        Lease lease = deploy(role, "{max_body_size: 1048576, read_timeout: 1500}");

        assertThat(HTTP.get(lease.host(), "/hang").status()).isEqualTo(504);
    }

    @ParameterizedTest
    @EnumSource
    void theSendTimeoutEndsAnUploadThatThePodDoesNotRead(Role role) {
        Lease lease = lease("{max_body_size: 104857600, send_timeout: 1000, read_timeout: 3600000}");
        workloads.startNeverReading(lease);
        enforce(role, lease);

        assertThat(HTTP.upload(lease.host(), 32 << 20).status()).isEqualTo(504);
    }

    @ParameterizedTest
    @EnumSource
    void theConnectTimeoutEndsAWaitForAConnection(Role role) {
        Lease lease = lease("{max_body_size: 1048576, proxy_connect_timeout: 1000}");
        workloads.startNeverConnecting(lease);
        enforce(role, lease);

        assertThat(HTTP.get(lease.host(), "/").status()).isEqualTo(504);
    }

    @ParameterizedTest
    @EnumSource
    void aGetIsTriedAsOftenAsAskedAndAPostOnce(Role role) {
        Lease lease = lease("{max_body_size: 1048576, next_tries: 2, next_cases: ['503']}");
        List<TenantPod> pods = workloads.start(lease, 5);
        enforce(role, lease);

        assertThat(HTTP.get(lease.host(), "/flaky/9").status()).isEqualTo(503);
        assertThat(HTTP.upload(lease.host(), "/flaky/9", 1).status()).isEqualTo(503);

        assertThat(received(pods, "GET /flaky/9")).isEqualTo(2);
        assertThat(received(pods, "POST /flaky/9")).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void noRetryStartsAfterTheRetryTimeout(Role role) {
        Lease lease = lease("{max_body_size: 1048576, read_timeout: 3000, next_timeout: 1000, next_cases: [timeout]}");
        List<TenantPod> pods = workloads.start(lease, 3);
        enforce(role, lease);

        assertThat(HTTP.get(lease.host(), "/hang").status()).isEqualTo(504);
        eventually(() -> assertThat(received(pods, "GET /hang")).isEqualTo(1));
    }

    private static int received(List<TenantPod> pods, String request) {
        return pods.stream().mapToInt(pod -> pod.received(request)).sum();
    }

    @ParameterizedTest
    @EnumSource
    void onlyWithoutBufferingDoesTheStartOfAnAnswerArriveBeforeTheRest(Role role) throws IOException {
        Lease unbuffered = lease("{max_body_size: 1048576, proxy_buffering_disable: true}");
        Lease buffered = lease("{}");
        Stream.of(unbuffered, buffered).forEach(workloads::startNeverFinishing);
        Stream.of(unbuffered, buffered).forEach(lease -> enforce(role, lease));

        assertThat(firstLineOfBody(unbuffered, 60_000)).isEqualTo("start");
        assertThatThrownBy(() -> firstLineOfBody(buffered, 2000)).isInstanceOf(SocketTimeoutException.class);
    }

    private static String firstLineOfBody(Lease lease, int timeoutMillis) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), HTTP.port())) {
            socket.setSoTimeout(timeoutMillis);
            socket.getOutputStream()
                    .write("GET / HTTP/1.0\r\nHost: %s\r\n\r\n"
                            .formatted(lease.host())
                            .getBytes(UTF_8));
            var answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            while (!answer.readLine().isEmpty()) {
                // The headers end with an empty line.
            }
            return answer.readLine();
        }
    }

    @ParameterizedTest
    @EnumSource
    void largerBuffersPassLargeHeadersOn(Role role) {
        Lease lease = deploy(role, """
                {max_body_size: 1048576, proxy_buffer_size: 65536, proxy_buffers_number: 6, proxy_buffers_size: 32768,
                 proxy_busy_buffers_size: 98304}""");

        eventually(() -> assertThat(HTTP.get(lease.host(), "/headers").status()).isEqualTo(200));
        assertThat(gateway.nginx().directivesFrom(lease.namespace()))
                .contains("proxy_buffer_size 64k;", "proxy_buffers 6 32k;", "proxy_busy_buffers_size 96k;");
    }

    @ParameterizedTest
    @EnumSource
    void theControllerAndNginxAcceptWhateverATenantAsksFor(Role role) {
        Provider provider = PROVIDERS.get(role);
        var random = new RandomOptions(new Random(20_261_226));
        // The busy size is at each end of what nginx allows. A ProxySettingsPolicy allows neither end.
        Stream<String> limits = Stream.of(8192, 16_384).map("""
                {max_body_size: 1, proxy_buffer_size: 8192, proxy_buffers_number: 3, proxy_buffers_size: 8192,
                 proxy_busy_buffers_size: %d}"""::formatted);
        List<Lease> leases = Stream.concat(limits, Stream.generate(random::next).limit(20))
                .map(NginxGatewayFabricInteropIT::lease)
                .toList();
        leases.forEach(lease -> workloads.start(lease, 1));
        leases.forEach(lease -> declare(provider, lease));

        for (Lease lease : leases) {
            checks.expect(provider, lease, "OptionsEnforced", "True|False/InvalidOption");
            checks.expectLoaded(provider, lease);
        }
        leases.subList(0, 2).forEach(lease -> checks.expect(provider, lease, "OptionsEnforced", "True"));
    }

    /**
     * It runs alone. nginx chooses between a hostname's two routes by a key in matches.json, and the agent can replace
     * that file for the next change while nginx still loads the previous one. The hostname then answers 500.
     */
    @ParameterizedTest
    @EnumSource
    @ResourceLock("reloads")
    void aHostnameMovesToAnotherLeaseWithNoFailedRequest(Role role) {
        Lease from = deploy(role, "{max_body_size: 2048, next_tries: 2}");
        Lease to = aLease().withHost(from.host()).withOptions("{max_body_size: 4096, next_tries: 4}");
        workloads.start(to, 1);
        checks.expectServed(from);

        try (var requests = new SteadyRequests(HTTP, from.hosts())) {
            declare(PROVIDERS.get(role), to);
            Await.patiently().until(() -> !kube.exists(from.path("HTTPRoute")));
            checks.expectServed(to);
            checks.expect(PROVIDERS.get(role), to, "OptionsEnforced", "True");

            eventually(() -> assertThat(HTTP.upload(to.host(), 4097).status()).isEqualTo(413));
            assertThat(HTTP.upload(to.host(), 4096).summary()).isEqualTo(to.greeting());
            assertThat(requests.failures()).isEmpty();
        }
    }

    @Test
    void optionsMoveFromTheFilterToPoliciesOnceTheRoleAllowsThem() {
        Provider provider = ProviderV017.startWithStockRole(sandbox, "upgraded");
        Lease lease = lease("{max_body_size: 2048, read_timeout: 9000, next_tries: 2, proxy_buffer_size: 65536}");
        workloads.start(lease, 1);
        declare(provider, lease);
        checks.expect(provider, lease, "OptionsEnforced", "True");
        checks.expectServed(lease);

        try (provider;
                var requests = new SteadyRequests(HTTP, lease.hosts())) {
            provider.withOurPermissions();
            eventually(() -> assertThat(checks.objects(lease)).hasSameSizeAs(NginxChecks.KINDS));
            checks.expect(provider, lease, "OptionsEnforced", "True");
            checks.expectLoaded(provider, lease);
            gateway.awaitReload();

            assertThat(HTTP.upload(lease.host(), 2049).status()).isEqualTo(413);
            assertThat(kube.exists(lease.path("Ingress")))
                    .as("the mode has changed")
                    .isFalse();
            assertThat(requests.failures()).isEmpty();
        }
    }

    @Test
    void theFilterDoesNotRepeatAPolicyThatTheRoleCannotRead() {
        Provider provider = PROVIDERS.get(Role.STOCK);
        Lease lease = deploy(Role.STOCK, "{}");
        kube.put("""
                apiVersion: gateway.nginx.org/v1alpha1
                kind: ClientSettingsPolicy
                metadata: {name: by-hand, namespace: '%s'}
                spec: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: %s}, body: {maxSize: 1k}}
                """, lease.namespace(), lease.host());
        eventually(() ->
                assertThat(kube.get(lease.path("HTTPRoute")).toString()).contains("ClientSettingsPolicyAffected"));
        gateway.awaitReload();

        provider.sendManifest(lease.withOptions("{max_body_size: 2048, next_tries: 2}"));

        eventually(() -> assertThat(gateway.nginx().directivesFrom(lease.namespace()))
                .containsExactlyInAnyOrder("client_max_body_size 1k;", "proxy_next_upstream_tries 2;"));
        checks.expect(provider, lease, "OptionsEnforced", "False/Unsupported: .*max_body_size");
    }

    @ParameterizedTest
    @EnumSource
    void theLongestHostnameIsServedWithItsOptions(Role role) {
        Lease lease = aLease().withHost(longestHostnameIn(role.name().toLowerCase(Locale.ROOT) + ".example"));
        workloads.start(lease.withOptions("{max_body_size: 2048, next_tries: 2}"), 1);
        enforce(role, lease);

        assertThat(HTTP.upload(lease.host(), 2048).summary()).isEqualTo(lease.greeting());
        assertThat(HTTP.upload(lease.host(), 2049).status()).isEqualTo(413);
    }

    private static String longestHostnameIn(String domain) {
        String hostname = ("a".repeat(62) + ".").repeat(4) + domain;
        return hostname.substring(hostname.length() - 253);
    }

    @Test
    void threeHostnamesWithListenerSetsLeaveEveryRouteServing() {
        Provider provider = PROVIDERS.get(Role.OURS);
        kube.put("""
                apiVersion: hostname.akash.network/v1alpha1
                kind: HostnameOperator
                metadata: {name: secure, namespace: ours}
                spec:
                  domains: [secure.example]
                  dns: {check: false}
                  tls: {issuerRef: {name: letsencrypt}, placement: lease}
                """);
        List<Lease> secure = Stream.of("a.secure.example", "b.secure.example", longestHostnameIn("secure.example"))
                .map(hostname -> aLease().withHost(hostname).withOptions("{max_body_size: 2048}"))
                .toList();
        Lease wildcard = aLease().withHost("abc.ingress.example");
        List<Lease> all =
                Stream.concat(secure.stream(), Stream.of(wildcard, lease("{}"))).toList();
        all.forEach(lease -> workloads.start(lease, 1));
        all.forEach(lease -> declare(provider, lease));
        all.forEach(checks::expectServed);

        try (var requests =
                new SteadyRequests(HTTP, all.stream().map(Lease::host).toList())) {
            secure.forEach(NginxGatewayFabricInteropIT::issueCertificate);
            for (Lease lease : secure) {
                checks.expect(provider, lease, "CertificateReady", "True");
                eventually(() -> assertThat(gateway.https(lease.host())).isEqualTo(lease.greeting()));
                checks.expect(provider, lease, "OptionsEnforced", "True");
                assertThat(HTTP.upload(lease.host(), 2049).status()).isEqualTo(413);
            }

            all.forEach(lease -> checks.expect(provider, lease, "Ready", "True"));
            assertThat(gateway.https(wildcard.host())).isEqualTo(wildcard.greeting());
            assertThat(Conditions.of(kube.get(GATEWAY), "Programmed")).startsWith("True");
            assertThat(requests.failures()).isEmpty();
        }
    }

    /** Plays cert-manager's part. */
    private static void issueCertificate(Lease lease) {
        String path = Kube.path("Certificate", lease.namespace(), Hostnames.childName(lease.host()));
        JsonNode certificate = Await.patiently().until(() -> kube.get(path), found -> !found.isMissingNode());
        gateway.createCertificate(
                lease.namespace(), certificate.at("/spec/secretName").asText(), lease.host());
        kube.patch(
                path + "/status",
                "{status: {conditions: [{type: Ready, status: 'True', reason: Ready, observedGeneration: %s}]}}",
                certificate.at("/metadata/generation"));
    }
}
