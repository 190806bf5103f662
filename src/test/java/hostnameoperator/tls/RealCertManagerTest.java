package hostnameoperator.tls;

import static hostnameoperator.tls.TlsFixture.HOST;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gives the planner the statuses that the real cert-manager wrote in the interop suite. */
class RealCertManagerTest {
    private final TlsFixture tls = new TlsFixture();
    private final FakeCluster cluster = tls.cluster;
    private final Ref certificate = tls.inLease(Kind.CERTIFICATE);

    @BeforeEach
    void orderAtTheTimeOfTheRecording() {
        cluster.now = Instant.parse(
                recorded("certificate-issued").at("/status/notBefore").asText());
        tls.configure("ingress", "lease");
    }

    @ParameterizedTest
    @CsvSource({
        "certificate-first-order, False/Issuing, false, true",
        "certificate-issued, True/Issued, true, false",
        "certificate-renewing, True/Issued, true, true",
        "certificate-new-issuer, True/Issued, true, true",
        "certificate-paused-renewal, True/Issued, true, false"
    })
    void aCertificatesStatusDecidesHttpsAndWhetherItHoldsAPlace(
            String name, String condition, boolean served, boolean holdsPlace) {
        ObjectNode recorded = recorded(name);
        tls.report(certificate, recorded.get("status"));
        tls.settle();

        assertThat(tls.condition()).startsWith(condition);
        assertThat(cluster.json(tls.inLease(Kind.INGRESS)).at("/spec/tls")).hasSize(served ? 1 : 0);
        ObjectNode object = cluster.json(certificate);
        object.withObject("/spec").set("issuerRef", recorded.at("/spec/issuerRef"));
        assertThat(CertificateIndex.isBeingIssued(cluster.newMeta(certificate), object))
                .isEqualTo(holdsPlace);
    }

    @ParameterizedTest
    @CsvSource({"challenge-failing, true", "challenge-valid, false"})
    void onlyAPendingChallengeSaysWhyAnOrderWaits(String name, boolean quoted) {
        tls.report(certificate, recorded("certificate-first-order").get("status"));
        ObjectNode challenge = recorded(name);
        challenge
                .withObject("/spec")
                .put("dnsName", HOST)
                .withObject("/issuerRef")
                .put("name", "letsencrypt");
        cluster.others.add(
                Challenge.decode(cluster.newMeta(new Ref(Challenge.KIND, certificate.namespace(), name)), challenge));
        tls.settle();

        JsonNode reason = challenge.at("/status/reason");
        assertThat(tls.condition().contains(reason.asText()))
                .as(tls.condition())
                .isEqualTo(quoted);
    }

    @Test
    void anOrderThatTheIssuerRefusedIsPausedWithTheWordsOfItsChallenge() {
        ObjectNode challenge = recorded("challenge-refused");
        challenge.withObject("/spec").put("dnsName", HOST);
        cluster.others.add(
                Challenge.decode(cluster.newMeta(new Ref(Challenge.KIND, certificate.namespace(), "a")), challenge));
        tls.report(certificate, recorded("certificate-refused").get("status"));

        assertThat(tls.condition()).startsWith("False/IssuanceFailed").contains("acme:error:unauthorized");
        assertThat(tls.issuerOf(certificate)).isEqualTo(TlsMarks.PAUSED_ISSUER);
    }

    @Test
    void theRecipesIssuerIsReadyAndSolvesThroughAkashsGateway() {
        ClusterIssuer issuer = ClusterIssuer.decode(
                cluster.newMeta(new Ref(ClusterIssuer.KIND, "", "letsencrypt")), recorded("clusterissuer-ready"));

        assertThat(issuer.ready().isTrue()).isTrue();
        assertThat(issuer.acme().solvers())
                .singleElement()
                .satisfies(solver -> assertThat(solver.parents())
                        .extracting(Solver.Parent::name)
                        .containsExactly(TlsFixture.GATEWAY));
    }

    static ObjectNode recorded(String name) {
        return (ObjectNode) Yaml.read(Path.of("src/test/resources/cert-manager", name + ".yaml"))
                .get(0);
    }
}
