package hostnameoperator.tls;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.dns.Delegation;
import hostnameoperator.dns.Query;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.FakeZone;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DelegationTest {
    private static final String HOST = TlsFixture.HOST;
    private static final String CHALLENGE = "_acme-challenge." + HOST;

    /** The start of the SHA-256 of the owner, a slash and the hostname. */
    private static final String TARGET = "f6a89dfae2fe16de81c32a50fbdcade3.acme.provider.test";

    private final TlsFixture tls = new TlsFixture();
    private final FakeCluster cluster = tls.cluster;
    private final Ref certificate = tls.inLease(Kind.CERTIFICATE);

    @BeforeEach
    void theSiteIsElsewhere() {
        tls.issuer("http", "{http01: {ingress: {}}}");
        tls.issuer("dns", "{dns01: {cnameStrategy: Follow}}");
        tls.configure("mode: ingress, dns: {expect: [203.0.113.5]}, tls: {issuerRef: {name: http}, "
                + "delegation: {domain: acme.provider.test, issuerRef: {name: dns}}}");
        cluster.zone.set(HOST, "A 198.51.100.1");
    }

    @Test
    void theTenantIsToldBothRecordsAndHasHttpsBeforeTheSecond() {
        assertThat(tls.advice())
                .singleElement()
                .asString()
                .containsSubsequence(CHALLENGE + " CNAME " + TARGET, "Once HTTPS is ready", HOST + " A 203.0.113.5");
        assertThat(tls.settle().wrongQueries()).contains(new Query(CHALLENGE, Query.Type.TXT));
        assertThat(cluster.documents).doesNotContainKey(certificate);

        cluster.zone.set(CHALLENGE, "CNAME " + TARGET);
        tls.settle();
        assertThat(tls.issuerOf(certificate)).isEqualTo("dns");
        tls.issue(certificate);
        assertThat(tls.condition()).startsWith("True/Issued");
        tls.assertHttpsIsServed();
        assertThat(tls.advice()).singleElement().asString().doesNotContain(CHALLENGE);

        cluster.zone.set(HOST, "A 203.0.113.5");
        assertThat(tls.advice()).isEmpty();
        assertThat(tls.issuerOf(certificate)).as("no second order").isEqualTo("dns");
    }

    @Test
    void anotherOwnersRecordCountsForNothing() {
        cluster.zone.set(CHALLENGE, "CNAME " + Delegation.target(Lease.OTHER_OWNER, HOST, "acme.provider.test"));

        assertThat(tls.condition()).startsWith("False/WaitingForDNS");
        assertThat(tls.advice()).singleElement().asString().contains(TARGET, "has a target of its own");
        assertThat(cluster.documents).doesNotContainKey(certificate);
    }

    @ParameterizedTest
    @CsvSource({"FAIL, dns", "PENDING, dns", "TXT gone, http"})
    void theUsualIssuerTakesOverOnlyOnceTheRecordIsKnownToBeGone(String record, String issuer) {
        cluster.zone.set(CHALLENGE, "CNAME " + TARGET);
        tls.settle();
        tls.issue(certificate);
        cluster.zone.set(HOST, "A 203.0.113.5").set(CHALLENGE, record);

        assertThat(tls.condition()).startsWith("True/Issued");
        assertThat(tls.issuerOf(certificate)).isEqualTo(issuer);
    }

    @Test
    void aRenewalThatIsStuckTriesTheOtherIssuerAfterItsBackoff() {
        cluster.zone.set(CHALLENGE, "CNAME " + TARGET).set(HOST, "A 203.0.113.5");
        tls.settle();
        tls.issue(certificate);
        tls.after(Duration.ofDays(60));
        tls.beginOrder(certificate);

        int hours = 1;
        for (String issuer : List.of("http", "dns", "http")) {
            tls.after(Duration.ofHours(1));
            tls.after(Duration.ofHours(hours).minusSeconds(1));
            assertThat(tls.issuerOf(certificate)).isEqualTo(TlsMarks.PAUSED_ISSUER);
            tls.after(Duration.ofSeconds(1));
            assertThat(tls.issuerOf(certificate)).isEqualTo(issuer);
            hours *= 2;
        }
    }

    @Test
    void aResolverThatDropsTxtRecordsChangesNoIssuer() {
        cluster.zone.set(CHALLENGE, "CNAME " + TARGET).set(HOST, "A 203.0.113.5");
        tls.settle();
        tls.issue(certificate);
        cluster.zone.resolver = FakeZone.Resolver.DROPS_TXT;

        tls.settle();

        assertThat(tls.issuerOf(certificate)).isEqualTo("dns");
    }

    @Test
    void aTenantWhoseSiteHasOnlyAWildcardRecordIsWarned() {
        assertThat(tls.advice()).singleElement().asString().doesNotContain("wildcard");
        cluster.zone.set(CHALLENGE, "A 198.51.100.1");

        assertThat(tls.advice()).singleElement().asString().contains("before that, give " + HOST + " a record");
    }

    @Test
    void noTenantIsToldARecordThatTheIssuerWouldNotFollow() {
        tls.issuer("dns", "{dns01: {}}");

        assertThat(tls.advice()).singleElement().asString().doesNotContain(CHALLENGE);
    }

    @Test
    void aWildcardAboveTheProvidersDomainIsNotTheTenantsFault() {
        cluster.zone.set(CHALLENGE, "CNAME " + TARGET).set(TARGET, "CNAME lb.provider.test");

        assertThat(tls.condition()).startsWith("False/SolverNotFound").contains("TXT record of its own");
        assertThat(cluster.documents).doesNotContainKey(certificate);
    }

    @Test
    void noTenantIsToldToMoveWhileTheOtherRecordIsBeingLookedUp() {
        cluster.zone.set(CHALLENGE, "PENDING");

        assertThat(tls.advice()).isEmpty();
    }
}
