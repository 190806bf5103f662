package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Zone;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** DNS and certificates. Each test has a HostnameOperator for a domain of its own. */
class HttpsIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("https");

    private static final String TLS = "tls: {issuerRef: {name: letsencrypt}}";
    private static final String NO_CHECK = "dns: {check: false}, " + TLS;
    private static Zone zone;

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;
    private final FakeCertIssuer issuer = new FakeCertIssuer(OPERATOR);

    @BeforeAll
    static void start() {
        zone = new Zone().set("provider.test", "A 203.0.113.1");
        OPERATOR.provider.withOurPermissions().grant("ClusterRole", "tls", Provider.ourRules("tls"));
        OPERATOR.provider.startInProcess(zone.flag());
    }

    @AfterAll
    static void stop() {
        zone.close();
    }

    private void expectHttps(Lease lease) {
        eventually(() -> assertThat(OPERATOR.sandbox.https(lease.host())).isEqualTo(lease.greeting()));
    }

    private List<String> secrets(Lease lease) {
        return kube.get(lease.path("Ingress")).findValuesAsText("secretName");
    }

    @Test
    void aTenantIsToldWhatToFixAndGetsHttpsOnceItIsFixedAndKeepsItWhenDnsBreaks() {
        OPERATOR.configureDomain("shop", "dns: {expect: [203.0.113.1]}, " + TLS);
        zone.set("old.test", "A 192.0.2.7").set("www.shop.test", "CNAME old.test.");
        Lease lease = provider.deploy(aLease().withHost("www.shop.test"));

        assertThat(OPERATOR.expect(lease.host(), "DNSReady", "False/PointsElsewhere"))
                .contains("create: www.shop.test A 203.0.113.1.", "Found: www.shop.test CNAME old.test.");
        OPERATOR.expect(lease.host(), "CertificateReady", "False/WaitingForDNS");
        OPERATOR.expectServed(lease);
        eventually(() -> assertThat(kube.list(Kube.path("Event", lease.namespace(), "")))
                .anyMatch(event -> event.at("/involvedObject/kind").asText().equals("Ingress")
                        && event.path("message").asText().contains("create: www.shop.test A 203.0.113.1.")));

        assertThat(provider.runInProcess("plan", zone.flag()).out())
                .contains(
                        "www.shop.test is not DNSReady (PointsElsewhere)",
                        "www.shop.test is not CertificateReady (WaitingForDNS)");
        assertThat(kube.exists(lease.path("Certificate"))).isFalse();

        zone.set("www.shop.test", "CNAME provider.test.");
        OPERATOR.expect(lease.host(), "CertificateReady", "False/Issuing");
        issuer.report(
                lease.path("Certificate"),
                "Ready False DoesNotExist no Secret",
                "Issuing False Failed 429 rateLimited");
        assertThat(OPERATOR.expect(lease.host(), "CertificateReady", "False/IssuanceFailed"))
                .contains("cert-manager said: 429 rateLimited");
        assertThat(secrets(lease)).isEmpty();
        assertThat(OPERATOR.sandbox.https(lease.host())).contains("SSL");

        kube.patch(lease.path("Certificate"), "{metadata: {annotations: {%s: null}}}", TlsMarks.STUCK_AT);
        OPERATOR.expectField(lease.path("Certificate"), "/spec/issuerRef/name", "letsencrypt");
        issuer.issue(lease);
        expectHttps(lease);
        eventually(() -> assertThat(Conditions.of(OPERATOR.binding(lease.host()), "CertificateReady"))
                .startsWith("True/Issued")
                .contains(FakeCertIssuer.EXPIRY));
        assertThat(provider.runInProcess("explain", lease.host(), zone.flag()).out())
                .containsPattern("DNSReady +True")
                .containsPattern("CertificateReady +True");

        zone.set("www.shop.test");
        OPERATOR.expect(lease.host(), "DNSReady", "False/NoRecord");
        OPERATOR.configureDomain("shop", "tls: {issuerRef: {name: other}}, annotations: {seen: other}");
        OPERATOR.expectField(lease.path("Ingress"), "/metadata/annotations/seen", "other");
        OPERATOR.expect(lease.host(), "CertificateReady", "True");
        assertThat(kube.get(lease.path("Certificate"))
                        .at("/spec/issuerRef/name")
                        .asText())
                .isEqualTo("letsencrypt");
        expectHttps(lease);
    }

    @Test
    void aFailedLookUpDelaysNoRouteAndNothingIsLookedUpUnlessAskedFor() {
        OPERATOR.configure(
                "failing", "{domains: [silent.test, servfail.test, right.test], dns: {expect: [provider.test]}}");
        OPERATOR.expectOperator("failing", "Accepted", "True");
        zone.set("right.test", "A 203.0.113.1");
        Lease unchecked = provider.deploy(aLease().withHost("unchecked.test"));
        OPERATOR.expectServed(unchecked);
        Lease lease = provider.deploy(
                aLease().withHost("a.silent.test").withHost("a.servfail.test").withHost("right.test"));

        OPERATOR.expectServed(lease);
        OPERATOR.expect("right.test", "DNSReady", "True/PointsHere");
        assertThat(OPERATOR.expect("a.servfail.test", "DNSReady", "Unknown/LookupFailed"))
                .contains("SERVFAIL");
        assertThat(OPERATOR.expect("a.silent.test", "DNSReady", "Unknown/LookupFailed"))
                .contains("did not answer");
        assertThat(zone.wasAskedFor("right.test")).isTrue();
        assertThat(zone.wasAskedFor(unchecked.host())).isFalse();
        assertThat(OPERATOR.binding(unchecked.host()).toString()).doesNotContain("DNSReady", "CertificateReady");
        assertThat(kube.list(Kube.path("Certificate", lease.namespace(), ""))).isEmpty();
    }

    @Test
    void aChangeOfModeKeepsTheCertificateAndAddsAListenerSetOnceTheGatewayAllowsIt() {
        String gateway = Kube.path("Gateway", Sandbox.GATEWAY, "https");
        OPERATOR.sandbox.createGateway("https", "traefik");
        OPERATOR.configureDomain("modes", "mode: ingress, " + NO_CHECK);
        Lease lease = provider.deploy(aLease().withHost("www.modes.test"));
        issuer.issue(lease);
        String certificate = OPERATOR.uid(lease.path("Certificate"));
        expectHttps(lease);

        OPERATOR.configureDomain("modes", "mode: gateway-api, gateway: {name: https}, " + NO_CHECK);
        // The Gateway cannot serve HTTPS yet, so the Ingress stays until staff accept that loss.
        OPERATOR.expectOperator("modes", "Progressing", "True/MigrationBlocked");
        expectHttps(lease);
        kube.patch(lease.path("Ingress"), "{metadata: {annotations: {hostname.akash.network/accept-loss: 'true'}}}");
        OPERATOR.expectGone(lease.path("Ingress"));
        assertThat(OPERATOR.expect(lease.host(), "CertificateReady", "False/ListenerNotAllowed"))
                .contains("spec.allowedListeners");
        eventually(() -> assertThat(kube.get(lease.path("Certificate"))
                        .at("/metadata/ownerReferences")
                        .findValuesAsText("kind"))
                .containsExactly("HTTPRoute"));
        assertThat(OPERATOR.uid(lease.path("Certificate"))).isEqualTo(certificate);
        assertThat(kube.get(lease.path("HTTPRoute")).at("/spec/parentRefs")).hasSize(1);
        OPERATOR.expectServed(lease);

        kube.patch(gateway, "{spec: {allowedListeners: {namespaces: {from: All}}}}");
        JsonNode listener = OPERATOR.expectObject(lease.path("ListenerSet")).at("/spec/listeners/0");
        assertThat(listener.path("hostname").asText()).isEqualTo(lease.host());
        assertThat(kube.exists(Kube.path(
                        "Secret",
                        lease.namespace(),
                        listener.at("/tls/certificateRefs/0/name").asText())))
                .isTrue();
        assertThat(kube.get(lease.path("HTTPRoute")).at("/spec/parentRefs").findValuesAsText("kind"))
                .containsExactly("Gateway", "ListenerSet");
        OPERATOR.expect(lease.host(), "CertificateReady", "Unknown/AwaitingController");
        issuer.report(lease.path("ListenerSet"), "Accepted True Accepted yes", "Programmed True Programmed yes");
        OPERATOR.expect(lease.host(), "CertificateReady", "True");
        OPERATOR.expect(lease.host(), "Admitted", "True");
        OPERATOR.expectServed(lease);
        assertThat(provider.writes())
                .filteredOn(write -> write.contains(" listenersets "))
                .hasSize(1);

        OPERATOR.configureDomain("modes", "mode: gateway-api, gateway: {name: https}, tls: {enabled: false}");
        OPERATOR.expectGone(lease.path("Certificate"));
        assertThat(kube.exists(lease.path("ListenerSet"))).isFalse();
        assertThat(kube.get(lease.path("HTTPRoute")).toString()).doesNotContain("ListenerSet");
        kube.delete(gateway);
    }

    @Test
    void whatOthersMadeIsLeftAloneAndTurningTlsOffRemovesOnlyOurs() {
        OPERATOR.configureDomain("mixed", "suspend: false");
        Lease ours = provider.deploy(aLease().withHost("ours.mixed.test"));
        Lease byHand = provider.deploy(aLease().withHost("by-hand.mixed.test"));
        Lease shimmed = provider.deploy(aLease().withHost("shimmed.mixed.test"));
        Stream.of(ours, byHand, shimmed).forEach(lease -> OPERATOR.expectObject(lease.path("Ingress")));
        kube.patch(ours.path("Ingress"), "{spec: {tls: [{hosts: [another.test], secretName: another}]}}");
        kube.patch(byHand.path("Ingress"), "{spec: {tls: [{hosts: ['*.mixed.test'], secretName: bought}]}}");
        JsonNode theirs = kube.put(
                """
                apiVersion: cert-manager.io/v1
                kind: Certificate
                metadata: {name: %s, namespace: '%s', labels: %s}
                spec: {secretName: theirs, dnsNames: [%1$s], issuerRef: {name: theirs}}
                """,
                shimmed.host(),
                shimmed.namespace(),
                kube.get(shimmed.path("Ingress")).at("/metadata/labels"));

        OPERATOR.configureDomain("mixed", NO_CHECK);
        issuer.issue(ours);
        eventually(() -> assertThat(secrets(ours)).containsExactly("another", "ours.mixed.test-hostname-operator-tls"));
        Stream.of(byHand, shimmed)
                .forEach(lease -> OPERATOR.expect(lease.host(), "CertificateReady", "Unknown/NotManaged"));
        OPERATOR.expectGone(byHand.path("Certificate"));

        kube.patch(ours.path("Ingress"), "{metadata: {annotations: {cert-manager.io/cluster-issuer: theirs}}}");
        OPERATOR.expect(ours.host(), "CertificateReady", "Unknown/NotManaged");
        assertThat(secrets(ours))
                .as("an annotation takes no working certificate away")
                .hasSize(2);

        OPERATOR.configureDomain("mixed", "tls: {enabled: false}");
        OPERATOR.expectGone(ours.path("Certificate"));
        eventually(() -> assertThat(OPERATOR.binding(shimmed.host()).toString()).doesNotContain("CertificateReady"));
        assertThat(secrets(ours)).containsExactly("another");
        assertThat(secrets(byHand)).containsExactly("bought");
        assertThat(kube.exists(byHand.path("Certificate"))).isFalse();
        assertThat(kube.get(shimmed.path("Certificate"))).isEqualTo(theirs);
        assertThat(zone.wasAskedFor(ours.host())).isFalse();
    }

    @Test
    void theLongestHostnameGetsACertificateAndItsKeyStaysBehindWhenItChangesOwner() {
        OPERATOR.configureDomain("long", NO_CHECK);
        String hostname = ("a".repeat(60) + ".").repeat(4) + "long.test";
        Lease seller = provider.deploy(aLease().withHost(hostname));
        issuer.issue(seller);
        expectHttps(seller);

        Lease buyer = provider.deploy(aLease().of(Lease.OTHER_OWNER).withHost(hostname));

        OPERATOR.expectGone(FakeCertIssuer.path("Certificate", seller));
        String record = "_akash-owner" + hostname.substring(60);
        assertThat(OPERATOR.expect(hostname, "CertificateReady", "False/OwnerChanged"))
                .as("the hostname is too long for a record of its own")
                .contains("add: " + record + " TXT");
        zone.set(record, "TXT " + Lease.OTHER_OWNER);
        OPERATOR.expect(hostname, "CertificateReady", "False/Issuing");
        assertThat(hostname).hasSize(253);
        assertThat(secrets(buyer)).isEmpty();
        assertThat(kube.list(Kube.path("Secret", buyer.namespace(), ""))).isEmpty();
        issuer.issue(buyer);
        expectHttps(buyer);
    }

    @Test
    void theExampleIsAcceptedAndAMistakeInTheSpecIsNamed() {
        OPERATOR.sandbox.createNamespace("lease");
        OPERATOR.sandbox
                .kubectl("apply", "--dry-run=server", "-f", "deploy/examples/https.yaml")
                .run()
                .checked();
        assertThatThrownBy(
                        () -> OPERATOR.configure("typo", "{domains: [typo.test], dns: {expect: ['https://a.test']}}"))
                .hasMessageContaining("each must be an IP address");
        assertThatThrownBy(() -> OPERATOR.configure("typo", "{domains: [typo.test], tls: {}}"))
                .hasMessageContaining("needs issuerRef");
        OPERATOR.configure("typo", "{domains: [typo.test], dns: {expect: [300.0.0.1]}}");
        assertThat(OPERATOR.expectOperator("typo", "Accepted", "False/InvalidSpec"))
                .contains("300.0.0.1");
    }
}
