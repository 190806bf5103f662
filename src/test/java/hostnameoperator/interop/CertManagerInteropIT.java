package hostnameoperator.interop;

import static hostnameoperator.interop.HttpsProvider.ALIAS;
import static hostnameoperator.interop.HttpsProvider.WILDCARD;
import static hostnameoperator.interop.HttpsProvider.slowly;
import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SteadyRequests;
import hostnameoperator.sandbox.Yaml;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What happens to a certificate later in its life, with the real cert-manager. */
class CertManagerInteropIT {
    private static final String GATEWAY = Sandbox.GATEWAY;
    private static final String ISSUER = "tenant-domains";
    private static final HttpsProvider HTTPS = new HttpsProvider("cert-manager");

    @BeforeAll
    static void start() {
        HTTPS.start(".");
    }

    @AfterEach
    void check() {
        HTTPS.checkNothingWasRejectedAndNoSecretRead();
    }

    @AfterAll
    static void stop() throws Exception {
        HTTPS.close();
    }

    @Test
    void aRenewalFailsNoRequest() {
        String host = HTTPS.serve("renewal.test").host();
        Certificate first = HTTPS.visitor.certificateOf(host);

        try (var requests = new SteadyRequests(HTTPS.visitor::get, List.of(host))) {
            HTTPS.issuance.beginRenewal(host);

            slowly(() -> assertThat(HTTPS.visitor.certificateOf(host)).isNotEqualTo(first));
            assertThat(requests.failures()).isEmpty();
        }
        assertThat(HTTPS.issuance.ordersFor(host)).isEqualTo(2);
    }

    @Test
    void aStuckRenewalIsPausedAndTriedAgainWithNoFailedRequest() {
        String host = HTTPS.serve("stuck.test").host();
        Certificate first = HTTPS.visitor.certificateOf(host);
        HTTPS.solvers.breakFor(host);

        try (var requests = new SteadyRequests(HTTPS.visitor::get, List.of(host))) {
            HTTPS.issuance.beginRenewal(host);
            slowly(() ->
                    assertThat(HTTPS.condition(host)).startsWith("True/Issued").contains("wrong status code"));
            HTTPS.issuance.backdateOrder(host, Duration.ofHours(1));

            slowly(() ->
                    assertThat(HTTPS.condition(host)).startsWith("True/Issued").contains("was stuck"));
            slowly(() -> assertThat(HTTPS.issuance.challenges()).doesNotContain(host));

            HTTPS.solvers.repairFor(host);
            try (var steps = HTTPS.procedure("The queue of orders").with("shop.example.com", host)) {
                steps.run("annotate");
            }

            slowly(() -> assertThat(HTTPS.visitor.certificateOf(host)).isNotEqualTo(first));
            slowly(() -> assertThat(HTTPS.condition(host)).endsWith("cert-manager renews it."));
            assertThat(requests.failures()).isEmpty();
        }
    }

    @Test
    void aMoveToANewLeaseFailsNoRequestAndOrdersNothing() {
        Lease old = HTTPS.serve("move.test");
        Certificate first = HTTPS.visitor.certificateOf(old.host());

        try (var requests = new SteadyRequests(HTTPS.visitor::get, old.hosts())) {
            Lease next = HTTPS.deploy(aLease().withHost(old.host()));

            HTTPS.expectServed(old.host(), next);
            slowly(() -> assertThat(HTTPS.kube.exists(old.path("HTTPRoute"))).isFalse());
            assertThat(requests.failures()).isEmpty();
        }
        assertThat(HTTPS.visitor.certificateOf(old.host())).isEqualTo(first);
        assertThat(HTTPS.issuance.ordersFor(old.host())).isEqualTo(1);
    }

    @Test
    void nothingIsOrderedUntilTheCaaRecordsAllowIt() {
        String host = "www.caa.test";
        configure("caa", "gateway-api", ISSUER, "gateway");
        HTTPS.zone.set("caa.test", "CAA 0 issue \"ca.example.net\"").set(host, ALIAS);
        Lease lease = HTTPS.deploy(aLease().withHost(host));

        HTTPS.expect(host, "False/CAAForbids");
        eventually(() -> assertThat(HTTPS.events(lease))
                .anyMatch(message -> message.contains("caa.test CAA 0 issue \"letsencrypt.org\"")));
        assertThat(HTTPS.kube.exists(Issuance.certificate(host))).isFalse();

        HTTPS.zone.set("caa.test", "CAA 0 issue \"ca.example.net\"", "CAA 0 issue \"letsencrypt.org\"");
        HTTPS.expectServed(host, lease);
    }

    @Test
    void goodDomainsAreIssuedWhileSeventyBadOnesWait() {
        List<Lease> leases = Lease.MORE_OWNERS.stream()
                .limit(2)
                .map(owner -> aLease().of(owner))
                .toList();
        List<String> bad = new ArrayList<>();
        for (int i = 0; i < 70; i++) {
            bad.add("site" + i + ".bad.test");
            HTTPS.solvers.breakFor(bad.get(i));
            leases.get(i % 2).withHost(bad.get(i));
        }
        HTTPS.zone.set("*.bad.test", ALIAS).set("sibling.test", ALIAS);
        leases.forEach(HTTPS::deploy);
        slowly(() -> assertThat(conditions(bad))
                .filteredOn(text -> text.startsWith("False/Queued"))
                .hasSize(60));
        slowly(() -> assertThat(conditions(bad))
                .filteredOn(text -> text.contains("wrong status code"))
                .hasSize(10));

        HTTPS.zone.set("good.test", ALIAS);
        HTTPS.expectServed(
                "good.test", HTTPS.deploy(aLease().of(Lease.OTHER_OWNER).withHost("good.test")));

        // The owner of bad domains has no place left, so its good one waits until a failing order gives one up.
        Lease sibling = HTTPS.deploy(aLease().of(Lease.MORE_OWNERS.get(0)).withHost("sibling.test"));
        HTTPS.expect(sibling.host(), "False/Queued");
        String failing = HTTPS.issuance.challenges().stream()
                .filter(leases.get(0).hosts()::contains)
                .findFirst()
                .orElseThrow();
        assertThat(bad.stream().mapToLong(HTTPS.issuance::ordersFor).sum()).isEqualTo(10);
        HTTPS.issuance.backdateOrder(failing, Duration.ofMinutes(15));

        HTTPS.expectServed(sibling.host(), sibling);
        assertThat(HTTPS.condition(failing)).startsWith("False/IssuanceFailed").contains("wrong status code");
        assertThat(HTTPS.issuance.challenges()).doesNotContain(failing);
    }

    @Test
    void changingThePlacementFailsNoRequest() {

        configure("placement", "gateway-api", ISSUER, "lease");
        Lease lease = HTTPS.serve("placement.test");

        try (var requests = new SteadyRequests(HTTPS.visitor::get, lease.hosts())) {
            configure("placement", "gateway-api", ISSUER, "gateway");
            expectOnlyIn(GATEWAY, lease);
            configure("placement", "gateway-api", ISSUER, "lease");
            expectOnlyIn(lease.namespace(), lease);

            assertThat(requests.failures()).isEmpty();
        }
    }

    @Test
    void changingTheIssuerOrTheModeFailsNoRequest() {
        HTTPS.sandbox.createIngressClass();
        ObjectNode second =
                Yaml.object("{apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: second}}");
        second.set(
                "spec", HTTPS.kube.get(Kube.path("ClusterIssuer", "", ISSUER)).get("spec"));
        second.withObject("/spec/acme/privateKeySecretRef").put("name", "second-account");
        HTTPS.kube.put(second);
        Lease lease = HTTPS.serve("issuer.test");
        Certificate first = HTTPS.visitor.certificateOf(lease.host());

        try (var requests = new SteadyRequests(HTTPS.visitor::get, lease.hosts())) {
            configure("issuer", "gateway-api", "second", "gateway");
            slowly(() -> assertThat(HTTPS.visitor.certificateOf(lease.host())).isNotEqualTo(first));

            configure("issuer", "both", "second", "gateway");
            slowly(() -> assertThat(HTTPS.kube.get(lease.path("Ingress")).at("/spec/tls"))
                    .hasSize(1));
            configure("issuer", "gateway-api", "second", "gateway");
            slowly(() -> assertThat(HTTPS.kube.exists(lease.path("Ingress"))).isFalse());
            expectOnlyIn(GATEWAY, lease);

            assertThat(requests.failures()).isEmpty();
        }
    }

    /** Gives the domain NAME.test a HostnameOperator of its own. */
    private static void configure(String name, String mode, String issuer, String placement) {
        HTTPS.kube.put("""
                apiVersion: hostname.akash.network/v1alpha1
                kind: HostnameOperator
                metadata: {name: %s, namespace: lease}
                spec:
                  domains: [%1$s.test]
                  mode: %s
                  tls: {issuerRef: {name: %s}, placement: %s, caaIdentity: letsencrypt.org}
                  dns: {expect: [cname.%s]}
                """, name, mode, issuer, placement, WILDCARD);
    }

    /** Waits until the hostname has one Certificate and one ListenerSet, and its lease has one route. */
    private static void expectOnlyIn(String namespace, Lease lease) {
        slowly(() -> {
            for (String kind : List.of("Certificate", "ListenerSet")) {
                assertThat(HTTPS.kube.list(Kube.path(kind, "", "") + "?fieldSelector=metadata.name=" + lease.host()))
                        .map(object -> object.at("/metadata/namespace").asText())
                        .as(kind)
                        .containsExactly(namespace);
            }
            assertThat(HTTPS.kube.list(Kube.path("HTTPRoute", lease.namespace(), "")))
                    .hasSize(1);
        });
    }

    private static List<String> conditions(List<String> hostnames) {
        return HTTPS.kube.list(HTTPS.provider.path("HostnameBinding", "")).stream()
                .filter(binding ->
                        hostnames.contains(binding.at("/metadata/name").asText()))
                .map(binding -> Conditions.of(binding, "CertificateReady"))
                .toList();
    }
}
