package hostnameoperator.tls;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.net.RegisteredDomains;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaceTest {
    private static final String TLS = "mode: ingress, tls: {issuerRef: {name: letsencrypt}}";

    private final TlsFixture tls = new TlsFixture();
    private final FakeCluster cluster = tls.cluster;
    private final Ref certificate = tls.inLease(Kind.CERTIFICATE);

    @BeforeEach
    void configure() {
        tls.issuer("letsencrypt", "{http01: {ingress: {}}}");
        tls.configure(TLS);
    }

    /** What the records of other hostnames say, which may be all that is left of them. */
    private void used(int count, String name, String list, String of, String owner) {
        for (int i = 0; i < count; i++) {
            String hostname = name.formatted(i);
            ObjectNode spec = Yaml.object(
                    "{%s: [{of: '%s', owner: %s, time: '%s'}]}", list, of, owner, cluster.now.minusSeconds(3600));
            cluster.records.put(
                    hostname,
                    new HostnameRecord(
                            cluster.newMeta(new Ref(Kind.RECORD, "lease", hostname)),
                            Json.MAPPER.convertValue(spec, HostnameRecord.Spec.class)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        240 | a%d.example      | orders       | ClusterIssuer/letsencrypt | other | PT2H  | 240 orders in 3 hours
        239 | a%d.example      | orders       | ClusterIssuer/letsencrypt | other |       |
        240 | a%d.example      | orders       | ClusterIssuer/another     | other |       |
        120 | a%d.example      | orders       | ClusterIssuer/letsencrypt | same  | PT2H  | for one owner
        40  | a%d.shop.example | certificates | https://acme.test         | other | P7D   | one registered domain
        39  | a%d.shop.example | certificates | https://acme.test         | other |       |
        40  | a%d.shop.example | certificates | https://staging.test      | other |       |
        40  | a%d.blog.example | certificates | https://acme.test         | other |       |
        """)
    void anOrderWaitsUntilEachLimitHasRoom(
            int count, String name, String list, String of, String owner, Duration wait, String limit) {
        used(count, name, list, of, owner.equals("same") ? Lease.OWNER : Lease.OTHER_OWNER);

        if (wait != null) {
            Instant next = cluster.now.plus(wait);
            assertThat(tls.condition()).startsWith("False/RateLimited").contains(limit, "next try is at " + next);
            assertThat(tls.advice()).singleElement().asString().contains(limit, next.toString());
            assertThat(tls.settle().nextCheck())
                    .hasValueSatisfying(time -> assertThat(time).isBeforeOrEqualTo(next));
            tls.after(wait.minusSeconds(1));
            assertThat(cluster.documents).doesNotContainKey(certificate);
            tls.after(Duration.ofSeconds(1));
        }

        assertThat(tls.condition()).startsWith("False/Issuing");
    }

    @Test
    void theSixthRedeployOfAWeekWaitsEvenAfterARestart() {
        for (int deployment = 1; deployment <= 5; deployment++) {
            assertThat(tls.condition()).as("deployment %d", deployment).startsWith("False/Issuing");
            tls.issue(certificate);
            tls.settle();
            cluster.hosts.clear();
            cluster.documents.clear();
            tls.after(Duration.ofDays(1));
            cluster.states.clear();
            cluster.declare(TlsFixture.HOST, TlsFixture.HOST, tls.lease, true);
        }

        assertThat(tls.condition())
                .startsWith("False/RateLimited")
                .contains("5 certificates a week for one hostname", "2026-01-08T01:00:00Z");
    }

    @Test
    void aRedeployIsHeldOnlyToTheLimitOfItsName() {
        used(1, TlsFixture.HOST, "certificates", "https://acme.test", Lease.OWNER);
        used(40, "a%d.shop.example", "certificates", "https://acme.test", Lease.OWNER);
        used(240, "a%d.example", "orders", "ClusterIssuer/letsencrypt", Lease.OWNER);

        assertThat(tls.condition()).startsWith("False/Issuing");
    }

    @Test
    void ordersUnderWayCountAgainstWhatIsLeftOfADomain() {
        used(39, "a%d.shop.example", "certificates", "https://acme.test", Lease.OWNER);
        cluster.settle(
                cluster.deployListing(aLease().withHost("www.shop.example")).host());
        assertThat(cluster.all("Certificate")).hasSize(1);

        assertThat(tls.condition()).startsWith("False/Queued");
        assertThat(cluster.documents).doesNotContainKey(certificate);
    }

    @Test
    void aRenewalIsTriedAgainWhileEveryLimitIsReached() {
        tls.settle();
        tls.issue(certificate);
        tls.after(Duration.ofDays(60));
        tls.beginOrder(certificate);
        tls.after(Duration.ofHours(1));
        assertThat(tls.issuerOf(certificate)).isEqualTo(TlsMarks.PAUSED_ISSUER);
        used(240, "a%d.example", "orders", "ClusterIssuer/letsencrypt", Lease.OWNER);
        used(40, "a%d.shop.example", "certificates", "https://acme.test", Lease.OWNER);

        tls.after(Duration.ofHours(1));

        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
    }

    @Test
    void aRenewalDoesNotWaitForFirstOrders() {
        tls.settle();
        tls.issue(certificate);
        tls.settle();
        tls.fillPlaces(0);
        tls.beginOrder(certificate);

        assertThat(tls.settle().order().request()).isEmpty();
        assertThat(tls.issuerOf(certificate)).isEqualTo("letsencrypt");
    }

    @Test
    void anIssuerThatIsNotAcmeHasNoLimitsAndLeavesNoRecord() {
        cluster.others.clear();
        cluster.others.add(ClusterIssuer.decode(
                cluster.newMeta(new Ref(ClusterIssuer.KIND, "", "letsencrypt")), Yaml.object("{spec: {ca: {}}}")));
        used(240, "a%d.example", "orders", "ClusterIssuer/letsencrypt", Lease.OWNER);

        assertThat(tls.condition()).startsWith("False/Issuing");
        assertThat(cluster.records).doesNotContainKey(TlsFixture.HOST);
    }

    @ParameterizedTest
    @CsvSource({
        "www.shop.co.uk, shop.co.uk",
        "a.b.example.com, example.com",
        "me.duckdns.org, me.duckdns.org",
        "com, com"
    })
    void theRegisteredDomainFollowsThePublicSuffixList(String hostname, String domain) {
        assertThat(RegisteredDomains.of(hostname)).isEqualTo(domain);
    }
}
