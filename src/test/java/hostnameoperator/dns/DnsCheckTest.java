package hostnameoperator.dns;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import hostnameoperator.api.Problem;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.Finding;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.advice.Advice;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DnsCheckTest extends DnsFixture {
    private static final String EXPECT = "dns: {expect: [203.0.113.5]}";

    private String dnsReady(String hostname) {
        return cluster.condition(hostname, "DNSReady");
    }

    private void report(String hostname, String... addresses) {
        cluster.settle(hostname);
        cluster.edit(
                new Ref(Kind.INGRESS, lease.namespace(), hostname),
                ingress -> Stream.of(addresses)
                        .forEach(address -> ingress.withArray("/status/loadBalancer/ingress")
                                .add(Yaml.object(
                                        "{%s: '%s'}", address.matches("[a-z.]+") ? "hostname" : "ip", address))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            192.0.2.1        | A 192.0.2.1            | True/PointsHere       | www.a.test A 192.0.2.1
            '0:0::1'         | AAAA ::1               | True/PointsHere       | www.a.test AAAA ::1
            p.test           | A 192.0.2.1            | True/PointsHere       | www.a.test A 192.0.2.1
            p.test           | CNAME p.test           | True/PointsHere       | an alias of p.test
            192.0.2.1        |                        | False/NoRecord        | Create: www.a.test A 192.0.2.1.
            p.test           |                        | False/NoRecord        | Create: www.a.test CNAME p.test (or,
            192.0.2.1        | CNAME none.test        | False/NoRecord        | Found: www.a.test CNAME none.test.
            192.0.2.1        | CNAME x.test           | False/PointsElsewhere | www.a.test CNAME x.test.
            192.0.2.1        | A 192.0.2.1 + AAAA ::9 | False/PointsElsewhere | points to ::9, which is not this
            192.0.2.1, 2a::1 | A 10.9.9.9             | False/PointsElsewhere | A 192.0.2.1, www.a.test AAAA 2a::1.
            broken.test      | A 192.0.2.1            | Unknown/LookupFailed  | the provider's own name (broken.test)
            192.0.2.1        | FAIL                   | Unknown/LookupFailed  | Looking up www.a.test failed
                             | A 192.0.2.1            | Unknown/AwaitingController | set dns.expect
            """)
    void theResultNamesWhatWasFoundAndWhatToCreate(String expected, String records, String result, String words) {
        configure("dns: {expect: [%s]}".formatted(expected == null ? "" : expected));
        deploy(aLease().withHost("www.a.test"));
        zone.set("p.test", "A 192.0.2.1").set("x.test", "A 10.9.9.9").set("broken.test", "FAIL");
        zone.set("www.a.test", records(records));

        assertThat(dnsReady("www.a.test")).startsWith(result).contains(words);
    }

    @Test
    void otherAddressesBehindTheSameAliasDoNotChangeTheResult() {
        configure(EXPECT);
        zone.set(SHOP, "CNAME cdn.test").set("cdn.test", "A 192.0.2.1");
        String first = dnsReady(SHOP);

        zone.set("cdn.test", "A 192.0.2.2");

        assertThat(dnsReady(SHOP)).isEqualTo(first).contains("cdn.test");
    }

    @ParameterizedTest
    @ValueSource(strings = {EXPECT, "dns: {}"})
    void aDomainBehindCloudflareIsProxiedAndGetsACertificate(String dns) {
        configure(dns + ", " + TLS);
        zone.set(SHOP, "A 104.16.0.1", "AAAA 2606:4700::1");

        assertThat(dnsReady(SHOP)).startsWith("Unknown/Proxied");
        assertThat(advice(SHOP)).isEmpty();
        assertThat(cluster.all("Certificate")).hasSize(1);
        assertThat(cluster.settle(SHOP).wrongQueries()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            null               | A 104.23.255.255           | Unknown/Proxied
            null               | A 104.15.255.255           | False/PointsElsewhere
            null               | A 104.16.0.1 + A 192.0.2.1 | False/PointsElsewhere
            []                 | A 104.16.0.1               | False/PointsElsewhere
            [198.51.100.0/24]  | A 104.16.0.1               | False/PointsElsewhere
            [198.51.100.0/24]  | A 198.51.100.7             | Unknown/Proxied
            [0.0.0.0/1]        | AAAA 2001:db8::1           | False/PointsElsewhere
            [0.0.0.0/0]        | A 203.0.113.5              | True/PointsHere
            [0.0.0.0/1]        |                            | False/NoRecord
            """)
    void aHostnameIsProxiedOnlyIfAllItsAddressesLieInTheRanges(String proxies, String records, String result) {
        configure("dns: {expect: [203.0.113.5], proxies: %s}".formatted(proxies));
        zone.set(SHOP, records(records));

        assertThat(dnsReady(SHOP)).startsWith(result);
    }

    @ParameterizedTest
    @ValueSource(strings = {EXPECT, "dns: {}"})
    void anAliasOfTheLeasesOwnHostnamePointsHereWhateverItsAddress(String dns) {
        configure(dns);
        zone.set(SHOP, "CNAME www.example.com")
                .set("www.example.com", "CNAME " + OWN)
                .set(OWN, "A 198.51.100.9");

        assertThat(dnsReady(SHOP)).startsWith("True/PointsHere").contains("alias of " + OWN);
    }

    @Test
    void anAliasOfATenantsDomainOrOfAnotherLeasesHostnameProvesNothing() {
        configure(EXPECT);
        deploy(aLease().withHost("a.test").withHost("b.test").withHost("c.test"));
        zone.set("a.test", "CNAME b.test").set("b.test", "A 192.0.2.1");
        zone.set("c.test", "CNAME " + OWN).set(OWN, "A 192.0.2.1");

        assertThat(dnsReady("a.test")).startsWith("False/PointsElsewhere");
        assertThat(dnsReady("c.test")).startsWith("False/PointsElsewhere");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1",
                "::1",
                "169.254.3.4",
                "fe80::1",
                "100.64.0.1",
                "100.127.255.254",
                "10.0.0.1",
                "fd00::1",
                "0.0.0.0",
                "localhost",
                "proxy.internal"
            })
    void nobodyIsToldToPointAtAnAddressThatTheInternetCannotReach(String reported) {
        configure("dns: {}");
        zone.set("proxy.internal", "A 10.0.0.1");
        report(SHOP, reported);

        assertThat(dnsReady(SHOP)).startsWith("Unknown/AwaitingController").contains("Set dns.expect");
        assertThat(advice(SHOP)).isEmpty();
    }

    @Test
    void onlyThePublicOnesOfTheReportedAddressesAreRecommended() {
        configure("dns: {}");
        zone.set(SHOP);
        report(SHOP, "127.0.0.1", "100.128.0.1");

        assertThat(advice(SHOP)).singleElement().asString().endsWith("Create: shop.example.com A 100.128.0.1.");
    }

    @Test
    void aHostnameThatPointsToTheReportedPrivateAddressPasses() {
        configure("dns: {}");
        zone.set(SHOP, "A 10.0.0.1");
        report(SHOP, "10.0.0.1");

        assertThat(dnsReady(SHOP)).startsWith("True/PointsHere");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.5                 |             | False/NoRecord        | Create: *.ingress.provider.test A 203.0.113.5.
            lb.test                     |             | False/NoRecord        | Create: *.ingress.provider.test CNAME lb.test.
            cname.ingress.provider.test |             | False/NoRecord        | an A record for *.ingress.provider.test
            ''                          |             | False/NoRecord        | an A record for *.ingress.provider.test
            203.0.113.5                 | A 192.0.2.1 | False/PointsElsewhere | add it to dns.expect
            203.0.113.5                 | FAIL        | Unknown/LookupFailed  | hostnames in ingress.provider.test
            """)
    void aFaultOfTheProvidersOwnHostnamesIsTheSameForAllAndReachesNoTenant(
            String expected, String records, String result, String words) {
        String second = "defghijklmnopqrstuv0123456.ingress.provider.test";
        configure("dns: {expect: [%s]}".formatted(expected));
        cluster.declare(second, second, deploy(aLease().of(Lease.OTHER_OWNER)), true);
        zone.set(OWN, records(records)).set(second, records(records)).set("lb.test", "A 203.0.113.5");

        assertThat(dnsReady(OWN)).startsWith(result).contains(words).isEqualTo(dnsReady(second));
        assertThat(advice(OWN)).isEmpty();
        restart();
        assertThat(advice(OWN)).isEmpty();
    }

    @Test
    void aFindingsIdSelectsExactlyItsHostnames() {
        configure(EXPECT);
        zone.set(OWN);
        zone.set(SHOP, "CNAME " + OWN);
        List<HostnameReport> reports = Stream.of(OWN, SHOP)
                .map(hostname -> cluster.settle(hostname).reports().get(0))
                .toList();

        assertThat(Finding.of(reports))
                .isNotEmpty()
                .allSatisfy(finding -> assertThat(reports)
                        .filteredOn(report -> report.problems().stream()
                                .anyMatch(problem ->
                                        problem.isPartOf(finding.problem().id())))
                        .containsExactlyInAnyOrderElementsOf(finding.hostnames()));
    }

    @Test
    void aMissingWildcardRecordIsOneFindingForItsDomain() {
        String second = "defghijklmnopqrstuv0123456.ingress.provider.test";
        configure(EXPECT);
        cluster.declare(second, second, deploy(aLease().of(Lease.OTHER_OWNER)), true);
        zone.set(OWN);

        List<Finding> findings = Finding.of(Stream.of(OWN, second, SHOP)
                .map(hostname -> cluster.settle(hostname).reports().get(0))
                .toList());

        assertThat(findings)
                .filteredOn(finding -> finding.problem().type().equals("DNSReady"))
                .extracting(
                        finding -> finding.problem().subject(),
                        finding -> finding.hostnames().size())
                .containsExactlyInAnyOrder(tuple("ingress.provider.test", 2), tuple("", 1));
    }

    static Stream<Arguments> failures() {
        return Stream.of(
                arguments(NameServer.ALIAS_LOOP, "form a loop", Actor.TENANT),
                arguments(NameServer.ANSWERED + "SERVFAIL", "SERVFAIL", Actor.TENANT),
                arguments(NameServer.TOO_LARGE, "too many", Actor.TENANT),
                arguments(NameServer.ANSWERED + "REFUSED", "resolver", Actor.PROVIDER));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aDomainThatCannotBeLookedUpIsOneProblemThatNamesItsFaultAndItsActor(String why, String words, Actor actor) {
        configure(EXPECT + ", " + TLS);
        zone.set(SHOP, "FAIL " + why);
        cluster.settleWithController(SHOP);

        HostnameReport report = cluster.settle(SHOP).reports().get(0);

        assertThat(report.problems())
                .extracting(Problem::type, Problem::actor)
                .containsExactly(tuple("DNSReady", actor));
        assertThat(Advice.of(report, cluster, "lease").summary())
                .startsWith("Visitors may not reach the site")
                .contains(words);
    }

    @Test
    void aRestartDoesNotChangeWhoMustActOnAFailedLookUp() {
        configure(EXPECT);
        zone.set(SHOP, "CNAME " + OWN).set(OWN, "FAIL");
        assertThat(cluster.settle(SHOP).reports().get(0).problems())
                .singleElement()
                .matches(Problem::shared);

        restart();

        assertThat(cluster.plan(SHOP).statusActions()).isEmpty();
    }

    @Test
    void aProvidersZoneThatCannotBeLookedUpIsAFindingToo() {
        configure(EXPECT);
        zone.set(OWN, "FAIL");

        assertThat(cluster.settle(OWN).reports().get(0).problems())
                .containsExactly(new Problem("DNSReady", "LookupFailed", "", "ingress.provider.test", Actor.PROVIDER));
    }

    @ParameterizedTest
    @ValueSource(strings = {"FAIL", "TXT no address"})
    void aTenantWhoseAliasIsRightIsNotBlamedForTheProvidersRecord(String record) {
        configure(EXPECT);
        zone.set(SHOP, "CNAME " + OWN).set(OWN, record);

        assertThat(dnsReady(SHOP)).startsWith("Unknown/LookupFailed").contains("*.ingress.provider.test");
        assertThat(advice(SHOP)).isEmpty();
    }

    @Test
    void aTenantIsNotBlamedWhenNoNameAtAllCanBeLookedUp() {
        configure("dns: {expect: [lb.test]}");
        zone.set(SHOP, "FAIL").set("lb.test", "A 203.0.113.5");
        assertThat(advice(SHOP)).hasSize(1);

        zone.set("lb.test", "FAIL");

        assertThat(advice(SHOP)).isEmpty();
    }

    @Test
    void aRestartOrAFailedLookUpWritesToNoRouteOrCertificate() {
        configure(EXPECT + ", " + TLS);
        zone.set(SHOP, "A 203.0.113.5");
        cluster.settle(SHOP);
        assertThat(cluster.all("Certificate")).hasSize(1);

        restart();
        assertThat(cluster.plan(SHOP).actions()).isEmpty();
        assertThat(dnsReady(SHOP)).startsWith("True");
        zone.set(SHOP, "FAIL");
        assertThat(cluster.plan(SHOP).actions()).isEmpty();
        assertThat(cluster.plan(SHOP).wrongQueries()).containsExactly(Query.addresses(SHOP));
    }
}
