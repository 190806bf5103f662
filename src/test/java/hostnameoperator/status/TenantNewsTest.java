package hostnameoperator.status;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.Event;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.FakeZone;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import org.junit.jupiter.api.Test;

class TenantNewsTest {
    private static final String HOST = "shop.example.com";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deployListing(aLease().withHost(HOST));
    private HostnameStatus last;

    /** The Events in the lease since the last call. */
    private List<String> events() {
        HostnameReport report = cluster.settle(HOST).reports().get(0);
        List<Event> events = StatusEvents.of(report, last, last == null, false);
        last = report.status();
        return events.stream()
                .filter(event -> event.subject().namespace().equals(lease.namespace()))
                .map(event -> (event.warning() ? "Warning: " : "Normal: ") + event.message())
                .toList();
    }

    private void issueUntil(String expiry) {
        cluster.edit(
                new Ref(Kind.CERTIFICATE, lease.namespace(), HOST),
                object -> object.set(
                        "status",
                        Yaml.object(
                                "{notAfter: '%s', conditions: [{type: Ready, status: 'True', observedGeneration: %s}]}",
                                expiry, object.at("/metadata/generation"))));
    }

    @Test
    void theTenantHearsOfEachStepOnceAndTheLastWordIsGood() {
        cluster.applyOperator("default", "dns: {expect: [203.0.113.5]}, tls: {issuerRef: {name: le}}");
        cluster.zone.set(HOST, "A 198.51.100.1");
        assertThat(events()).singleElement().asString().startsWith("Warning: " + HOST + " points to");

        cluster.zone.set(HOST, "A 203.0.113.5");
        assertThat(events()).containsExactly("Normal: The DNS records of shop.example.com are right now.");

        issueUntil("2026-04-01T00:00:00Z");
        assertThat(events())
                .singleElement()
                .asString()
                .startsWith("Normal: HTTPS is ready")
                .contains("2026-04-01T00:00:00Z");
        cluster.states.clear();
        assertThat(events()).isEmpty();

        issueUntil("2026-06-01T00:00:00Z");
        assertThat(events()).singleElement().asString().contains("2026-06-01T00:00:00Z");

        cluster.zone.set(HOST, "A 198.51.100.1");
        assertThat(events()).singleElement().asString().startsWith("Warning");
        cluster.zone.set(HOST, "A 203.0.113.5");
        assertThat(events()).hasSize(2).last().asString().startsWith("Normal: HTTPS is ready");
    }

    @Test
    void theEndOfTheProvidersOwnFaultIsNoNews() {
        cluster.applyOperator("default", "dns: {expect: [203.0.113.5]}");
        cluster.zone.set(HOST, "A 203.0.113.5").resolver = FakeZone.Resolver.FAILS;
        assertThat(events()).isEmpty();

        cluster.zone.resolver = FakeZone.Resolver.HEALTHY;

        assertThat(events()).isEmpty();
        assertThat(cluster.condition(HOST, "DNSReady")).startsWith("True");
    }
}
