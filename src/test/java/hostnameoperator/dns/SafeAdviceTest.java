package hostnameoperator.dns;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.plan.FakeZone;
import hostnameoperator.status.Finding;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No tenant is told to change a record that works, and staff are told once of what is theirs. */
class SafeAdviceTest extends DnsFixture {
    private static final String TARGET = "cname.ingress.provider.test";

    @BeforeEach
    void configure() {
        configure("dns: {expect: [" + TARGET + "]}, " + TLS);
        zone.set(TARGET, "A 203.0.113.5");
    }

    private String dnsReady(String hostname) {
        return cluster.condition(hostname, "DNSReady");
    }

    private List<Finding> findings(String... hostnames) {
        return Finding.of(Stream.of(hostnames)
                        .map(hostname -> cluster.settle(hostname).reports().get(0))
                        .toList())
                .stream()
                .filter(finding -> finding.problem().type().equals("DNSReady"))
                .toList();
    }

    @Test
    void staffAreToldIfTheClusterSeesOnlyAPrivateAddress() {
        deploy(aLease().withHost("a.test").withHost("b.test"));
        zone.set(TARGET, "A 10.20.0.5").set(SHOP, "A 203.0.113.5").set("a.test", "A 203.0.113.5");

        assertThat(dnsReady(SHOP)).startsWith("Unknown/NoPublicAddress");
        assertThat(cluster.settle(SHOP).reports().get(0).tenantAdvice()).isEmpty();
        assertThat(findings(SHOP, "a.test"))
                .singleElement()
                .matches(finding -> finding.problem().actor() == Actor.PROVIDER);
        assertThat(advice("b.test")).noneMatch(text -> text.contains("10.20.0.5"));

        configure("dns: {expect: [" + TARGET + ", 203.0.113.5]}, " + TLS);
        assertThat(dnsReady(SHOP)).startsWith("True/PointsHere");
        assertThat(cluster.all("Certificate")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "d111abc.cloudfront.net, Unknown/Proxied",
        "shop.b-cdn.net, Unknown/Proxied",
        "notcloudfront.net, False/PointsElsewhere",
        "shop.hosting.test, False/PointsElsewhere"
    })
    void anAliasOfAWellKnownCdnIsProxied(String alias, String result) {
        zone.set("shop.hosting.test", "CNAME d2.cloudfront.net");
        Stream.of("d111abc.cloudfront.net", "d2.cloudfront.net", "shop.b-cdn.net", "notcloudfront.net")
                .forEach(name -> zone.set(name, "A 198.51.100.1"));
        zone.set(SHOP, "CNAME " + alias);

        assertThat(dnsReady(SHOP)).startsWith(result);
        assertThat(advice(SHOP)).hasSize(result.startsWith("False") ? 1 : 0);
    }

    @Test
    void anApexIsToldAnARecordAndItsWwwKeepsItsAlias() {
        deploy(aLease().withHost("example.co.uk").withHost("www.example.co.uk"));
        zone.set("example.co.uk", "A 198.51.100.1").set("www.example.co.uk", "CNAME example.co.uk");

        assertThat(advice("example.co.uk")).singleElement().asString().contains("create: example.co.uk A 203.0.113.5.");
        assertThat(advice("www.example.co.uk"))
                .singleElement()
                .asString()
                .contains("Keep its CNAME record", "create: example.co.uk A 203.0.113.5.");

        zone.set("example.co.uk", "A 203.0.113.5");
        assertThat(dnsReady("www.example.co.uk")).startsWith("True/PointsHere");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CNAME lb.cloud.test", "A 104.16.0.1"})
    void anApexIsNotGivenTheAddressOfTheProvidersCloudOrCdn(String record) {
        deploy(aLease().withHost("example.org"));
        zone.set(TARGET, record).set("lb.cloud.test", "A 198.51.100.9");

        assertThat(advice("example.org"))
                .singleElement()
                .asString()
                .contains("example.org ALIAS " + TARGET)
                .doesNotContain("198.51.100.9", "104.16");
    }

    @Test
    void aTenantIsWarnedThatAnOwnerRecordWouldHideAWildcard() {
        configure("dns: {expect: [203.0.113.5], ownership: required}");
        zone.set(SHOP, "A 203.0.113.5").set("_akash-owner." + SHOP, "A 203.0.113.5");

        assertThat(advice(SHOP)).singleElement().asString().contains("before that, give " + SHOP + " a record");
    }

    @Test
    void aResolverThatIsDownIsOneFindingForStaff() {
        configure("dns: {expect: [203.0.113.5]}");
        deploy(aLease().withHost("a.test"));
        zone.resolver = FakeZone.Resolver.FAILS;

        assertThat(findings(SHOP, "a.test")).singleElement().satisfies(finding -> {
            assertThat(finding.problem().actor()).isEqualTo(Actor.PROVIDER);
            assertThat(finding.hostnames()).hasSize(2);
        });
        assertThat(advice(SHOP)).isEmpty();
    }
}
