package hostnameoperator.tls;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.HostnameReport;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An order that the issuer refuses, and a renewal that is overdue. */
class FailedOrderTest {
    private final TlsFixture tls = new TlsFixture();
    private final FakeCluster cluster = tls.cluster;
    private final Ref certificate = tls.inLease(Kind.CERTIFICATE);

    @BeforeEach
    void order() {
        tls.configure("ingress", "lease");
    }

    private void refuse(String words) {
        tls.report(
                certificate,
                Yaml.object("{conditions: [{type: Issuing, status: 'False', reason: Failed, message: '%s'}]}", words));
    }

    @Test
    void theDocumentedCommandTriesAFailedOrderAgainAtOnce() {
        refuse("403 from 10.0.0.7");
        assertThat(tls.condition()).startsWith("False/IssuanceFailed").contains("403 from 10.0.0.7");
        assertThat(tls.issuerOf(certificate)).isEqualTo(TlsMarks.PAUSED_ISSUER);
        assertThat(tls.advice())
                .singleElement()
                .asString()
                .contains("could not be issued", "next try is at 2026-01-01T01:00:00Z")
                .doesNotContain("10.0.0.7");

        cluster.edit(
                certificate, json -> json.withObject("/metadata/annotations").remove(TlsMarks.STUCK_AT));

        assertThat(tls.condition()).startsWith("False/Issuing");
        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
    }

    @Test
    void theIssuersOwnRateLimitSetsTheNextTry() {
        refuse("429 urn:ietf:params:acme:error:rateLimited: too many certificates, retry "
                + "after 2026-01-02 10:00:00 UTC");
        assertThat(tls.condition()).startsWith("False/RateLimited").contains("next try is at 2026-01-02T10:00:00Z");
        assertThat(tls.advice()).singleElement().asString().contains("rate limit", "2026-01-02T10:00:00Z");

        tls.after(Duration.ofHours(34).minusSeconds(1));
        assertThat(tls.issuerOf(certificate)).isEqualTo(TlsMarks.PAUSED_ISSUER);
        tls.after(Duration.ofSeconds(1));
        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
    }

    @ParameterizedTest
    @CsvSource({
        "90, 15, True/Issued, false",
        "90, 9, True/Expiring, true",
        "6, 2, True/Issued, false",
        "6, 1, True/Expiring, true"
    })
    void aCertificateWhoseRenewalIsOverdueNeedsAttention(int lifetime, int left, String condition, boolean listed) {
        tls.report(
                certificate,
                Yaml.object(
                        "{notBefore: '%s', notAfter: '%s', conditions: [{type: Ready, status: 'True'}]}",
                        cluster.now, cluster.now.plus(Duration.ofDays(lifetime))));

        HostnameReport report =
                tls.after(Duration.ofDays(lifetime - left)).reports().get(0);

        assertThat(tls.condition()).startsWith(condition);
        assertThat(report.problems().stream().anyMatch(problem -> problem.type().equals("CertificateReady")))
                .isEqualTo(listed);
    }
}
