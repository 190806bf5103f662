package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.OTHER_OWNER;
import static hostnameoperator.sandbox.Lease.OWNER;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.TestTimings;
import hostnameoperator.sandbox.Zone;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The DNS check, ownership and CAA, with a real name server. Each test has a HostnameOperator and a domain. */
class DnsIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("dns");

    private static final String TLS = "tls: {issuerRef: {name: letsencrypt}, caaIdentity: letsencrypt.org}";
    private static Zone zone;
    private static InProcessOperator running;

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void start() {
        zone = new Zone();
        OPERATOR.provider.withOurPermissions().grant("ClusterRole", "tls", Provider.ourRules("tls"));
        running = OPERATOR.provider.launchInProcess(TestTimings.withEventRepeat(Duration.ofSeconds(2)), zone.flag());
    }

    @AfterAll
    static void stop() {
        zone.close();
    }

    private List<JsonNode> events(String namespace, String reason) {
        return kube.list(Kube.path("Event", namespace, "")).stream()
                .filter(event -> event.path("reason").asText().equals(reason))
                .toList();
    }

    private void expectRepeatedEvent(Lease lease, String reason, String words) {
        eventually(() -> assertThat(events(lease.namespace(), reason))
                .anyMatch(event -> event.path("message").asText().contains(words)
                        && event.path("count").asInt() > 2));
    }

    /** Declares a hostname that the lease's Manifest does not list, as the provider's daemon does. */
    private void giveOwnHostname(Lease lease, String hostname) {
        kube.put(lease.providerHost(provider.namespace(), hostname));
    }

    @Test
    void aDomainBehindCloudflareGetsACertificateOnceItsCaaRecordsAllowIt() {
        OPERATOR.configureDomain("cdn", TLS);
        zone.set("cdn.test", "CAA 0 issue \"ca.example.net\"")
                .set("www.cdn.test", "A 104.16.0.1", "AAAA 2606:4700::1")
                .awaitLoaded();
        Lease lease = provider.deploy(aLease().withHost("www.cdn.test"));

        OPERATOR.expect(lease.host(), "DNSReady", "Unknown/Proxied");
        OPERATOR.expect(lease.host(), "CertificateReady", "False/CAAForbids");
        expectRepeatedEvent(lease, "CAAForbids", "Add: cdn.test CAA 0 issue \"letsencrypt.org\".");
        assertThat(provider.runInProcess("explain", lease.host(), zone.flag()).out())
                .contains("CAAForbids");
        assertThat(kube.exists(lease.path("Certificate"))).isFalse();

        zone.set("cdn.test", "CAA 0 issue \"ca.example.net\"", "CAA 0 issue \"letsencrypt.org\"");
        OPERATOR.expectObject(lease.path("Certificate"));
    }

    @Test
    void aMissingWildcardRecordIsOneFindingForStaffAndNoTenantHearsOfIt() {
        OPERATOR.configureDomain("own", "dns: {expect: [203.0.113.5]}");
        zone.set("shop.own.test", "CNAME abcdefghijklmnopqrstuv0123.ingress.own.test.")
                .awaitLoaded();
        Lease first = provider.sendManifest(provider.startWorkload(aLease().withHost("shop.own.test")));
        Lease second = provider.deploy(aLease().withHost("unset.own.test"));
        giveOwnHostname(first, "abcdefghijklmnopqrstuv0123.ingress.own.test");
        giveOwnHostname(second, "defghijklmnopqrstuv0123456.ingress.own.test");
        provider.declare(first);

        eventually(() -> assertThat(running.overview().findings())
                .filteredOn(finding -> finding.problem().subject().equals("ingress.own.test"))
                .singleElement()
                .matches(finding -> finding.hostnames().size() == 3)
                .matches(finding -> finding.message().contains("Create: *.ingress.own.test A 203.0.113.5.")));
        OPERATOR.expect(first.host(), "DNSReady", "Unknown/LookupFailed");
        expectRepeatedEvent(second, "NoRecord", "Create: unset.own.test A 203.0.113.5.");
        assertThat(events(second.namespace(), "NoRecord").toString()).doesNotContain("ingress.own.test");
        assertThat(events(first.namespace(), "NoRecord")).isEmpty();

        zone.set("*.ingress.own.test", "A 198.51.100.9");
        assertThat(OPERATOR.expect(first.host(), "DNSReady", "True/PointsHere"))
                .contains("alias of abcdefghijklmnopqrstuv0123.ingress.own.test");
    }

    @Test
    void aTenantIsNotToldToPointAtTheLoopbackAddressThatTheIngressReports() {
        OPERATOR.configureDomain("loopback", "dns: {}");
        Lease lease = provider.deploy(aLease().withHost("www.loopback.test"));

        OPERATOR.expectField(lease.path("Ingress"), "/status/loadBalancer/ingress/0/ip", "127.0.0.1");

        eventually(() -> assertThat(OPERATOR.expect(lease.host(), "DNSReady", "Unknown/AwaitingController"))
                .contains("only private addresses", "Set dns.expect"));
        assertThat(events(lease.namespace(), "NoRecord")).isEmpty();
    }

    @Test
    void anotherOwnerGetsNoRouteUntilTheDomainsRecordListsIt() {
        OPERATOR.configureDomain("owned", "dns: {check: false, ownership: required}");
        zone.set("_akash-owner.owned.test", "TXT " + OWNER);
        OPERATOR.expectServed(provider.deploy(aLease().withHost("www.owned.test")));

        Lease other = provider.deploy(aLease().of(OTHER_OWNER).withHost("www.owned.test"));

        OPERATOR.expect(other.host(), "Routed", "False/OwnerNotAuthorized");
        expectRepeatedEvent(other, "OwnerNotAuthorized", "_akash-owner.owned.test TXT \"" + OTHER_OWNER + "\"");
        assertThat(kube.exists(other.path("Ingress"))).isFalse();

        zone.set("_akash-owner.owned.test", "TXT \"%s, \" \"%S\"".formatted(OWNER, OTHER_OWNER));
        OPERATOR.expectServed(other);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withoutTheOwnershipCheckAChangeOfOwnerStillLeavesAnEventAndAHistoryEntry(boolean closedFirst) {
        String hostname = closedFirst ? "abandoned.test" : "taken.test";
        provider.deploy(aLease().withHost(hostname));
        OPERATOR.expect(hostname, "Ready", "True");
        if (closedFirst) {
            OPERATOR.undeclare(hostname);
            OPERATOR.expectGone(OPERATOR.bindingPath(hostname));
        }

        provider.deploy(aLease().of(OTHER_OWNER).withHost(hostname));

        eventually(() -> assertThat(events(provider.namespace(), "OwnerChanged"))
                .anyMatch(event -> event.at("/involvedObject/name").asText().equals(hostname)));
        eventually(() -> assertThat(
                        OPERATOR.binding(hostname).at("/status/history").findValuesAsText("reason"))
                .contains("OwnerChanged"));
    }

    @Test
    void aRestartWhileTheNameServerFailsKeepsRoutesAndAdmitsNoNewHostname() {
        Provider other = OPERATOR.newProvider("dns-restart").withOurPermissions();
        Lease old = other.deploy(aLease().withHost("old.servfail.test"));
        InProcessOperator first = other.startInProcess(zone.flag());
        String route = OPERATOR.uid(old.path("Ingress"));
        first.stop();
        kube.put("""
                {apiVersion: hostname.akash.network/v1alpha1, kind: HostnameOperator,
                 metadata: {name: default, namespace: dns-restart}, spec: {dns: {check: false, ownership: required}}}
                """);
        Lease fresh = other.deploy(aLease().withHost("new.servfail.test"));

        other.startInProcess(zone.flag());

        assertThat(OPERATOR.expect(other, fresh.host(), "Routed", "False/LookupFailed"))
                .contains("SERVFAIL");
        eventually(() -> assertThat(events(old.namespace(), "LookupFailed")).isNotEmpty());
        OPERATOR.expect(other, old.host(), "Ready", "True");
        assertThat(OPERATOR.uid(old.path("Ingress"))).isEqualTo(route);
        assertThat(kube.exists(fresh.path("Ingress"))).isFalse();
    }

    @Test
    void aMistakeInTheSpecIsNamed() {
        assertThatThrownBy(() -> OPERATOR.configureDomain("typo", "dns: {ownership: always}"))
                .hasMessageContaining("ifPresent");
        OPERATOR.configure("typo", "{domains: [typo.test], dns: {proxies: [10.0.0.0/33]}}");

        assertThat(OPERATOR.expectOperator("typo", "Accepted", "False/InvalidSpec"))
                .contains("spec.dns.proxies", "10.0.0.0/33");
    }
}
