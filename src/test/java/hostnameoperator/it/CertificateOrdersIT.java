package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.net.Hostnames;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The limit on orders counts the whole cluster's, so this class has a cluster of its own. */
@Execution(ExecutionMode.SAME_THREAD)
class CertificateOrdersIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "orders",
            sandbox -> sandbox.with(
                    Definitions.AKASH, Definitions.GATEWAY_API, Definitions.CERT_MANAGER, Definitions.OURS));

    private static final String CERTIFICATES = Kube.path("Certificate", Sandbox.GATEWAY, "");

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;
    private final FakeCertIssuer issuer = new FakeCertIssuer(OPERATOR);

    @BeforeAll
    static void configure() {
        OPERATOR.provider.withOurPermissions().grant("ClusterRole", "tls", Provider.ourRules("tls"));
        OPERATOR.sandbox.createGateway(Sandbox.GATEWAY, "none");
        OPERATOR.kube.patch(
                Kube.path("Gateway", Sandbox.GATEWAY, Sandbox.GATEWAY),
                "{spec: {allowedListeners: {namespaces: {from: Same}}}}");
        OPERATOR.configure(
                "default",
                "{mode: gateway-api, dns: {check: false}, tls: {issuerRef: {name: acme}, placement: gateway}}");
    }

    @AfterEach
    void emptyTheCluster() {
        provider.close();
        kube.delete(provider.path("ProviderHost", ""));
        kube.delete(CERTIFICATES);
    }

    private static String certificate(String hostname) {
        return Kube.path("Certificate", Sandbox.GATEWAY, hostname);
    }

    private List<String> ordered() {
        return kube.list(CERTIFICATES).stream()
                .map(found -> found.at("/metadata/name").asText())
                .toList();
    }

    @Test
    void twentyAreOrderedAndAStuckOneGivesItsPlaceToAnotherOwnerAfterARestart() {
        List<String> stale = new ArrayList<>();
        for (String owner : Lease.MORE_OWNERS) {
            Lease lease = aLease().of(owner);
            for (int i = 0; i < 6; i++) {
                stale.add("site" + stale.size() + ".stale.test");
                lease = lease.withHost(stale.get(stale.size() - 1));
            }
            provider.deploy(lease);
        }
        InProcessOperator first = provider.startInProcess();
        stale.forEach(hostname -> OPERATOR.expect(hostname, "CertificateReady", "False"));
        eventually(() -> assertThat(ordered()).hasSize(20));
        assertThat(kube.list(CERTIFICATES + "?labelSelector=" + LeaseId.OWNER_LABEL + "=" + Lease.MORE_OWNERS.get(0)))
                .hasSize(5);
        first.stop();

        provider.startInProcess();
        Lease good = provider.deploy(aLease().of(Lease.OTHER_OWNER).withHost("good.test"));
        OPERATOR.expect(good.host(), "CertificateReady", "False/Queued");
        assertThat(provider.runInProcess("explain", good.host()).out()).contains("waits for its turn");
        assertThat(ordered()).hasSize(20);

        String stuck = ordered().get(0);
        createChallenge(stuck, "dial tcp 203.0.113.5:80: i/o timeout");
        eventually(() -> assertThat(Conditions.of(OPERATOR.binding(stuck), "CertificateReady"))
                .startsWith("False/Issuing")
                .contains("i/o timeout"));
        Instant ordered = Instant.now().minus(Duration.ofHours(1));
        kube.patch(certificate(stuck), "{metadata: {annotations: {%s: '%s'}}}", TlsMarks.ORDERED_AT, ordered);
        kube.patch(
                certificate(stuck) + "/status",
                "{status: {conditions: [{type: Issuing, status: 'True', lastTransitionTime: '%s'}]}}",
                ordered);

        assertThat(OPERATOR.expect(stuck, "CertificateReady", "False/IssuanceFailed"))
                .contains("i/o timeout");
        OPERATOR.expect(good.host(), "CertificateReady", "False/Issuing");
        assertThat(ordered()).hasSize(21);
        assertThat(OPERATOR.sandbox.requestsOf("orders", Provider.ACCOUNT))
                .map(request -> request.at("/objectRef/resource").asText())
                .contains("challenges")
                .doesNotContain("secrets");
    }

    private void createChallenge(String hostname, String reason) {
        kube.put("""
                apiVersion: acme.cert-manager.io/v1
                kind: Challenge
                metadata: {name: challenge, namespace: %s}
                spec: {dnsName: %s, issuerRef: {name: acme}, type: HTTP-01, solver: {}, key: k, token: t, url: u,
                       authorizationURL: u}
                """, Sandbox.GATEWAY, hostname);
        kube.patch(
                Kube.path("Challenge", Sandbox.GATEWAY, "challenge") + "/status",
                "{status: {state: pending, presented: true, reason: '%s'}}",
                reason);
    }

    @Test
    void theObjectsOfAHostnameThatIsGoneAreFoundAfterARestartAndDeletedAfterSevenDays() {
        InProcessOperator first = provider.startInProcess();
        String hostname = ("a".repeat(60) + ".").repeat(4) + "gone.test";
        String name = Hostnames.childName(hostname);
        provider.deploy(aLease().withHost(hostname));
        issuer.report(certificate(name), "Ready True Ready issued");
        List<String> kept = List.of(certificate(name), Kube.path("ListenerSet", Sandbox.GATEWAY, name));
        kept.forEach(OPERATOR::expectObject);

        OPERATOR.undeclare(hostname);
        kept.forEach(path -> eventually(
                () -> assertThat(kube.get(path).at("/metadata/annotations").toString())
                        .contains("unused-since")));
        OPERATOR.expectGone(OPERATOR.bindingPath(hostname));
        first.stop();
        kept.forEach(path -> kube.patch(
                path,
                "{metadata: {annotations: {hostname.akash.network/unused-since: '%s'}}}",
                Instant.now().minus(Duration.ofDays(7))));
        provider.startInProcess();

        kept.forEach(OPERATOR::expectGone);
    }
}
