package hostnameoperator.policy;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Capabilities.Unavailability;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Route;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.StatusEvents;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlockPlannerTest {
    private static final String HOST = "shop.example.com";
    private static final String BLOCK = "block: {reason: phishing report 1234, by: kim}";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));
    private final Ref ingress = new Ref(Kind.INGRESS, lease.namespace(), HOST);

    @BeforeEach
    void serve() {
        cluster.settleWithController(HOST);
        assertThat(cluster.documents).containsKey(ingress);
    }

    private void block() {
        cluster.applyPolicy("case-77", "{hostnames: [%s], %s}", HOST, BLOCK);
    }

    private HostnameReport report() {
        return cluster.settle(HOST).reports().get(0);
    }

    private void assertBlocked() {
        assertThat(report().status().state()).isEqualTo(HostnameStatus.State.BLOCKED);
        assertThat(cluster.documents).isEmpty();
    }

    private void redeploy() {
        cluster.hosts.remove(HOST);
        cluster.settle(HOST);
        cluster.states.clear();
        cluster.deploy(aLease().withHost(HOST));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hostnames: [" + HOST + "]", "domains: [example.com]", "owners: [" + Lease.OWNER + "]"})
    void aBlockDeletesTheRouteAtOnceAndKeepsItAwayAfterARedeploy(String selector) {
        cluster.applyPolicy("case-77", "{%s, %s}", selector, BLOCK);
        assertBlocked();

        redeploy();

        assertBlocked();
    }

    @Test
    void staffSeeThePolicyTheReasonAndWhoBlockedIt() {
        block();

        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/Blocked")
                .contains("case-77", "phishing report 1234", "kim");
        assertThat(report().needsAttention()).isFalse();
        assertThat(cluster.settle(HOST).failing()).isFalse();
    }

    @Test
    void theTenantIsToldOfTheBlockAndOfNothingInThePolicy() {
        HostnameStatus before = report().status();
        block();

        assertThat(StatusEvents.of(report(), before, true, false))
                .filteredOn(event -> event.subject().namespace().equals(lease.namespace()))
                .singleElement()
                .satisfies(event -> assertThat(event.reason()).isEqualTo("Blocked"))
                .satisfies(event -> assertThat(event.message()).doesNotContain("phishing", "case-77", "kim"));
    }

    @Test
    void neitherAPauseNorSuspendKeepsABlockedRoute() {
        cluster.edit(ingress, route -> route.withObject("/metadata/annotations").put(Route.PAUSED, "true"));
        cluster.configure(Mode.INGRESS, true);

        block();

        assertBlocked();
    }

    @Test
    void aBlockDeletesTheRouteOfAProviderHostThatHasBecomeInvalid() {
        cluster.declare(HOST, HOST, lease, false);

        block();

        assertBlocked();
    }

    @Test
    void aBlockOfTheOwnerDeletesARouteWhoseProviderHostIsGone() {
        cluster.hosts.remove(HOST);
        cluster.settle(HOST);
        assertThat(cluster.documents).containsKey(ingress);

        cluster.applyPolicy("case-77", "{owners: [%s], %s}", Lease.OWNER, BLOCK);
        cluster.settle(HOST);

        assertThat(cluster.documents).isEmpty();
    }

    @Test
    void aPolicyOfHigherPrecedenceDoesNotLiftABlock() {
        cluster.applyPolicy("case-77", "{owners: [%s], %s}", Lease.OWNER, BLOCK);
        cluster.applyPolicy("uploads", "{hostnames: [%s], options: {max_body_size: 5000000}}", HOST);

        assertBlocked();
    }

    @Test
    void aBlockWhoseDeleteIsRefusedNeedsAttention() {
        cluster.attempt = cluster.attempt
                .failed(ingress, new Failure(Failure.Type.REFUSED, "denied by a webhook"))
                .deleteFailed(ingress);

        block();

        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/PolicyNotEnforced")
                .contains("denied by a webhook");
        assertThat(report().needsAttention()).isTrue();
        assertThat(cluster.settle(HOST).failing()).isTrue();
    }

    @Test
    void aRouteOfSomeoneElseInTheLeaseIsNamedAndNotDeleted() {
        var copy = cluster.json(ingress);
        copy.withObject("/metadata").remove("labels");
        block();
        assertBlocked();

        cluster.put(copy);

        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/PolicyNotEnforced")
                .contains("is not ours");
        assertThat(cluster.documents).containsKey(ingress);
    }

    @Test
    void deletingThePolicyBringsTheRouteBack() {
        block();
        assertBlocked();

        cluster.policies.clear();

        assertThat(cluster.condition(HOST, "Routed")).startsWith("True");
    }

    @ParameterizedTest
    @EnumSource(Unavailability.class)
    void aBlockLastsThroughARestartAndARedeployWhilePoliciesCannotBeRead(Unavailability why) {
        block();
        assertBlocked();
        Capabilities readable = cluster.capabilities;

        cluster.restrict(why, Kind.POLICY);
        redeploy();
        assertBlocked();

        cluster.policies.clear();
        cluster.capabilities = readable;
        assertThat(cluster.condition(HOST, "Routed")).startsWith("True");
    }

    @Test
    void aTypoInTheOwnerOfAPolicyDoesNotLiftItsBlock() {
        cluster.applyPolicy("case-77", "{owners: [%s], %s}", Lease.OWNER, BLOCK);
        assertBlocked();

        cluster.applyPolicy("case-77", "{owners: [%s], %s}", Lease.OWNER.replace("27", "28"), BLOCK);
        redeploy();

        assertBlocked();
    }

    @Test
    void aBlockLastsWhileTheManifestNamespaceIsDeletedAndDoesNotHoldThatUp() {
        block();
        assertBlocked();

        cluster.terminating.add("lease");
        cluster.policies.clear();
        assertBlocked();

        cluster.hosts.clear();
        cluster.settle(HOST);
        assertThat(cluster.binding(HOST)).isEmpty();
    }

    @Test
    void unreadablePoliciesDoNotStopOtherHostnamesFromBeingRouted() {
        cluster.restrict(Unavailability.FORBIDDEN, Kind.POLICY);

        Lease other = cluster.deploy(aLease().withHost("other.example"));

        assertThat(cluster.condition(other.host(), "Routed")).startsWith("True");
    }
}
