package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.StrippingWebhook;
import hostnameoperator.sandbox.TestTimings;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.sandbox.Zone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What nobody has to turn on, with real traffic and a real name server. Each test has a domain of its own. */
class SafeDefaultsIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("safe");

    private static final String TLS = "dns: {check: false}, tls: {issuerRef: {name: safe}}";
    private static final String WHITELIST = "nginx.ingress.kubernetes.io/whitelist-source-range";
    private static Zone zone;

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;
    private final FakeCertIssuer issuer = new FakeCertIssuer(OPERATOR);

    @BeforeAll
    static void start() {
        zone = new Zone();
        OPERATOR.provider.withOurPermissions().grant("ClusterRole", "tls", Provider.ourRules("tls"));
        OPERATOR.provider.startInProcess(zone.flag());
    }

    @AfterAll
    static void stop() {
        zone.close();
    }

    /** Declares the lease's generated hostname too, as the daemon does. */
    private Lease deploy(Lease lease) {
        provider.deploy(lease);
        kube.put(lease.providerHost(provider.namespace(), lease.generatedHost()));
        return lease;
    }

    private void expectHttps(Lease lease) {
        eventually(() -> assertThat(OPERATOR.sandbox.https(lease.host())).isEqualTo(lease.greeting()));
    }

    private void expectAnswer(String hostname, int status) {
        eventually(() -> assertThat(OPERATOR.sandbox.proxy().get(hostname, "/").status())
                .as(hostname)
                .isEqualTo(status));
    }

    private String tenantEvent(Lease lease, String reason) {
        return Await.patiently()
                .until(
                        () -> kube.list(Kube.path("Event", lease.namespace(), "")).stream()
                                .filter(event -> event.path("reason").asText().equals(reason))
                                .map(event -> event.path("message").asText())
                                .collect(joining()),
                        text -> !text.isEmpty());
    }

    @Test
    void aCertificateOutlastsEveryHostnameOperatorUntilOneTurnsTlsOff(@TempDir Path folder) throws IOException {
        OPERATOR.configureDomain("kept", TLS);
        Lease lease = deploy(aLease().withHost("shop.kept.test"));
        issuer.issue(lease);
        expectHttps(lease);
        String certificate = OPERATOR.uid(lease.path("Certificate"));

        OPERATOR.configure("kept-shop", "{domains: [shop.kept.test], annotations: {team: a}}");
        OPERATOR.expectField(lease.path("Ingress"), "/metadata/annotations/team", "a");
        eventually(() -> assertThat(OPERATOR.expectOperator("kept-shop", "Ready", "True"))
                .contains("keep their certificate"));
        OPERATOR.expectOperator("kept-shop", "Progressing", "False/Settled");
        Stream.of("kept", "kept-shop").forEach(name -> kube.delete(provider.path("HostnameOperator", name)));
        OPERATOR.expectField(lease.path("Ingress"), "/metadata/annotations/team", "");
        assertThat(OPERATOR.uid(lease.path("Certificate"))).isEqualTo(certificate);
        expectHttps(lease);

        Path file = Files.writeString(folder.resolve("off.yaml"), """
                apiVersion: hostname.akash.network/v1alpha1
                kind: HostnameOperator
                metadata: {generateName: kept-}
                spec: {domains: [kept.test], tls: {enabled: false}}
                """);
        assertThat(provider.runInProcess("plan", "-f", file.toString(), "-n", provider.namespace(), zone.flag())
                        .out())
                .containsOnlyOnce("delete Certificate " + lease.namespace() + "/shop.kept.test");
        OPERATOR.configureDomain("kept", "tls: {enabled: false}");
        OPERATOR.expectGone(lease.path("Certificate"));
        assertThatThrownBy(() -> OPERATOR.configureDomain("kept", "tls: {}")).hasMessageContaining("needs issuerRef");
    }

    @Test
    void aClosedLeasesDomainGetsHttpsForAnotherOwnerOnlyWithConsent() {
        OPERATOR.configureDomain("closed", TLS);
        Lease first = deploy(aLease().withHost("closed.test"));
        issuer.issue(first);
        OPERATOR.undeclare(first.host());
        OPERATOR.expectGone(OPERATOR.bindingPath(first.host()));

        Lease next = deploy(aLease().of(Lease.OTHER_OWNER).withHost(first.host()));

        OPERATOR.expect(next.host(), "CertificateReady", "False/OwnerChanged");
        OPERATOR.expectServed(next);
        assertThat(tenantEvent(next, "OwnerChanged"))
                .contains("_akash-owner.closed.test TXT")
                .doesNotContain(Lease.OWNER);
        assertThat(kube.exists(next.path("Certificate"))).isFalse();

        zone.set("_akash-owner.closed.test", "TXT " + Lease.OTHER_OWNER);
        issuer.issue(next);
        expectHttps(next);
        // The record stays, because it counts the certificates.
        eventually(() -> assertThat(
                        kube.get(provider.path("HostnameRecord", next.host())).at("/spec/holders"))
                .isEmpty());
    }

    @Test
    void neitherTheDaemonsNameNorStaffsOwnSiteGoesToATenant() {
        OPERATOR.configureDomain("provider", TLS);
        OPERATOR.sandbox.createNamespace("monitoring");
        kube.put("""
                apiVersion: networking.k8s.io/v1
                kind: Ingress
                metadata: {name: grafana, namespace: monitoring, annotations: {seen: first}}
                spec:
                  ingressClassName: akash-ingress-class
                  rules:
                    - host: grafana.provider.test
                      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: grafana, port: {number: 80}}}}]}
                """);
        // The operator has seen that Ingress once it has repaired a later one.
        Lease marker = provider.deploy(aLease().withHost("marker.safe.test"));
        String uid = OPERATOR.uid(marker.path("Ingress"));
        kube.delete(marker.path("Ingress"));
        eventually(() -> assertThat(OPERATOR.uid(marker.path("Ingress"))).isNotEqualTo(uid));

        Lease lease = aLease().withHost("provider.provider.test").withHost("grafana.provider.test");
        provider.sendManifest(provider.startWorkload(lease));
        kube.put(lease.providerHost(provider.namespace(), lease.generatedHost()));
        provider.declare(lease);

        lease.hosts().forEach(host -> OPERATOR.expect(host, "Routed", "False/HostnameReserved"));
        OPERATOR.expect("grafana.provider.test", "Serving", "False/Shadowed");
        assertThat(tenantEvent(lease, "HostnameReserved")).doesNotContain("monitoring", "daemon");
        assertThat(provider.writes())
                .noneMatch(write -> write.matches(".*" + lease.namespace() + "/(provider|grafana).*"));

        OPERATOR.applyPolicy(provider, "ours", "{hostnames: [%s], allowReserved: true}", lease.host());
        OPERATOR.expect(lease.host(), "Routed", "True");

        // The other tests' generated hostnames are in this domain, and their orders would fill the queue.
        OPERATOR.configureDomain("provider", "tls: {enabled: false}");
    }

    @Test
    void anAllowListAndABlockCoverTheGeneratedHostname() {
        Lease lease = deploy(aLease().withHost("admin.site.test"));
        expectAnswer(lease.generatedHost(), 200);

        OPERATOR.applyPolicy(provider, "site", "{hostnames: [admin.site.test], allowFrom: [192.0.2.0/24]}");
        expectAnswer(lease.generatedHost(), 403);
        OPERATOR.applyPolicy(provider, "site", "{domains: [site.test], block: {reason: abuse}}");
        expectAnswer(lease.generatedHost(), 404);
        OPERATOR.expectField(provider.path("HostnamePolicy", "site"), "/status/hostnames", "2");

        kube.delete(provider.path("HostnamePolicy", "site"));
        expectAnswer(lease.generatedHost(), 200);
    }

    @Test
    void aHostnameThatLeavesTheManifestStillObeysItsRecord() {
        OPERATOR.configureDomain("left", "dns: {check: false, ownership: ifPresent}");
        Lease lease = deploy(aLease().withHost("left.test"));
        OPERATOR.expectServed(lease);
        kube.edit(
                provider.path("Manifest", lease.namespace()),
                manifest -> manifest.findParents("hosts").forEach(expose -> ((ObjectNode) expose).remove("hosts")));

        zone.set("_akash-owner.left.test", "TXT none");

        OPERATOR.expect(lease.host(), "Routed", "False/OwnerNotAuthorized");
        OPERATOR.expectGone(lease.path("Ingress"));
    }

    @Test
    void planShowsTheRouteThatRequiredOwnershipThenDeletes(@TempDir Path folder) throws IOException {
        zone.set("planned.test", "A 203.0.113.5").awaitLoaded();
        Lease lease = deploy(aLease().withHost("planned.test"));
        OPERATOR.expect(lease.host(), "Ready", "True");
        String spec = "dns: {check: false, ownership: required}";
        Path file = Files.writeString(folder.resolve("operator.yaml"), """
                apiVersion: hostname.akash.network/v1alpha1
                kind: HostnameOperator
                metadata: {name: planned}
                spec: {domains: [planned.test], %s}
                """.formatted(spec));

        assertThat(provider.runInProcess("plan", "-f", file.toString(), "-n", provider.namespace(), zone.flag())
                        .out())
                .contains("delete Ingress " + lease.namespace() + "/planned.test, because its owner may not");

        OPERATOR.configureDomain("planned", spec);
        OPERATOR.expectGone(lease.path("Ingress"));
    }

    @Test
    void theCommandsCheckDnsWhereOnlyAPolicyAsksForIt() {
        OPERATOR.applyPolicy(provider, "checked", "{hostnames: [checked.test], dns: {check: true}}");
        zone.set("checked.test", "A 104.16.0.1").awaitLoaded();
        Lease lease = provider.deploy(aLease().withHost("checked.test"));
        OPERATOR.expect(lease.host(), "DNSReady", "Unknown/Proxied");

        // A command that made no look-up would repeat the stored answer.
        try (Zone other = new Zone().set("checked.test", "A 192.0.2.1")) {
            other.awaitLoaded();
            assertThat(provider.runInProcess("explain", lease.host(), other.flag())
                            .out())
                    .contains("only private addresses");
        }
    }

    @Test
    void aCertificateThatIsRestoredBeforeItsProviderHostKeepsItsIssuer() {
        Lease lease = aLease().withHost("restored.test");
        ObjectNode certificate = Yaml.object("""
                apiVersion: cert-manager.io/v1
                kind: Certificate
                metadata:
                  name: restored.test
                  namespace: akash-gateway
                  annotations:
                    hostname.akash.network/hostname: restored.test
                    hostname.akash.network/manifest-namespace: safe
                spec: {dnsNames: [restored.test], secretName: restored.test-hostname-operator-tls, issuerRef: {name: safe}}
                """);
        lease.id().labels().forEach(certificate.withObject("/metadata/labels")::put);
        String path = Kube.path(kube.create(certificate));
        OPERATOR.awaitDeletionGracePeriod();

        assertThat(provider.writes()).noneMatch(write -> write.contains("/restored.test"));
        kube.delete(path);
    }

    @Test
    void aWebhookThatStripsTheAllowListLeavesTheSiteClosedAndExplainSaysWhy() {
        try (var webhook = new StrippingWebhook(OPERATOR.sandbox, "stripped.test")) {
            webhook.setStripping(true);
            OPERATOR.applyPolicy(provider, "stripped", "{hostnames: [stripped.test], allowFrom: [192.0.2.0/24]}");
            Lease lease = provider.deploy(aLease().withHost("stripped.test"));

            // The API server takes a moment to load a webhook, and a route that it let through must be tried again.
            eventually(() -> {
                kube.delete(lease.path("Ingress"));
                assertThat(Conditions.of(OPERATOR.binding(lease.host()), "Routed"))
                        .contains("a mutating webhook");
            });

            assertThat(provider.runInProcess("explain", lease.host(), zone.flag())
                            .out())
                    .contains("a mutating webhook");
            expectAnswer(lease.host(), 404);
            OPERATOR.undeclare(lease.host());
        }
    }

    @Test
    void weBackOffFromAnotherWriterButNotWhileThatLeavesASiteOpen() {
        Provider patient = OPERATOR.newProvider("safe-fight").withOurPermissions();
        OPERATOR.applyPolicy(patient, "office", "{hostnames: [fight.test], allowFrom: [192.0.2.0/24]}");
        Lease lease = patient.deploy(aLease().withHost("fight.test"));
        // With these timings, the backoff after five repairs would outlast the test.
        patient.launchInProcess(TestTimings.withTransientBackoff(Duration.ofMinutes(10)));
        String pointer = "/metadata/annotations/" + WHITELIST.replace("/", "~1");

        for (int round = 0; round < 11; round++) {
            OPERATOR.expectField(lease.path("Ingress"), pointer, "192.0.2.0/24");
            kube.patch(lease.path("Ingress"), "{metadata: {annotations: {%s: 0.0.0.0/0}}}", WHITELIST);
        }

        OPERATOR.expectField(lease.path("Ingress"), pointer, "192.0.2.0/24");
        expectAnswer(lease.host(), 403);
        OPERATOR.expect(patient, lease.host(), "Routed", "False/Reverted");
    }
}
