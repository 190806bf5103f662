package hostnameoperator.dns;

import static hostnameoperator.sandbox.Lease.aLease;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.FakeZone;
import hostnameoperator.sandbox.Lease;
import java.util.List;

/** A lease with a domain of the tenant's, and a hostname of the provider's own. */
abstract class DnsFixture {
    static final String SHOP = "shop.example.com";
    static final String OWN = "abcdefghijklmnopqrstuv0123.ingress.provider.test";
    static final String TLS = "tls: {issuerRef: {name: letsencrypt}}";

    final FakeCluster cluster = new FakeCluster();
    final FakeZone zone = cluster.zone;
    final Lease lease = deploy(aLease().withHost(SHOP));

    DnsFixture() {
        cluster.declare(OWN, OWN, lease, true);
    }

    /** Its Manifest lists its hostnames. */
    final Lease deploy(Lease other) {
        return cluster.deployListing(other);
    }

    final void configure(String fields) {
        configure("default", fields);
    }

    final void configure(String name, String fields) {
        cluster.applyOperator(name, "%s", fields);
    }

    final List<String> advice(String hostname) {
        return cluster.settle(hostname).reports().get(0).tenantAdvice().stream()
                .filter(advice -> List.of(
                                "NoRecord", "PointsElsewhere", "LookupFailed", "OwnerNotAuthorized", "CAAForbids")
                        .contains(advice.reason()))
                .map(ConditionResult::message)
                .toList();
    }

    /** The operator forgets all that it does not store in the cluster. */
    final void restart() {
        cluster.states.clear();
        zone.pending = true;
    }

    static String[] records(String text) {
        return text == null ? new String[0] : text.split(" \\+ ");
    }
}
