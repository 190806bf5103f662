package hostnameoperator.status;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Mode;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PolicyStatusBuilderTest {
    private static final List<String> HOSTS = List.of("a.example.com", "b.example.com", "c.example.org");
    private static final String UPLOADS = "{domains: [example.com], options: {max_body_size: 524288000}}";

    private final FakeCluster cluster = new FakeCluster();
    private List<HostnameReport> reports;

    @BeforeEach
    void deploy() {
        HOSTS.forEach(host -> cluster.deploy(aLease().withHost(host)));
        reconcile();
    }

    private void reconcile() {
        HOSTS.forEach(cluster::settleWithController);
        reports = HOSTS.stream()
                .flatMap(host -> cluster.plan(host).reports().stream())
                .toList();
    }

    private HostnamePolicy.Status status() {
        return new PolicyStatusBuilder(cluster.policies.values(), reports)
                .statusOf(cluster.policies.get("p"), cluster.now);
    }

    private String condition(String type) {
        Condition found = Condition.find(status().conditions(), type).orElseThrow();
        return found.status() + "/" + found.reason() + ": " + found.message();
    }

    @Test
    void aHostnameThatSeveralEntriesSelectCountsOnce() {
        cluster.applyPolicy("p", "{hostnames: [a.example.com, none.example], domains: [example.com, com]}");

        assertThat(status().hostnames()).isEqualTo(2);
    }

    @Test
    void aSpecIsEnforcedOnlyOnceItsHostnamesHaveBeenReconciledWithIt() {
        cluster.applyPolicy("p", UPLOADS);
        assertThat(condition("Enforced")).startsWith("Unknown/Reconciling");
        reconcile();
        assertThat(condition("Enforced")).startsWith("True/Enforced");

        cluster.applyPolicy("p", "{domains: [example.com], block: {reason: abuse}}");

        assertThat(condition("Enforced")).startsWith("Unknown/Reconciling");
    }

    @Test
    void anAllowListBehindACdnSaysWhatTheProxyMustTrust() {
        cluster.applyOperator("default", "dns: {expect: [203.0.113.5]}");
        cluster.zone.set("a.example.com", "A 104.16.0.1");
        cluster.applyPolicy("p", "{hostnames: [a.example.com], allowFrom: [198.51.100.0/24]}");
        reconcile();
        assertThat(condition("Enforced")).startsWith("Unknown/Proxied").contains("proxy-real-ip-cidr");

        cluster.zone.set("a.example.com", "A 203.0.113.5");
        reconcile();
        assertThat(condition("Enforced")).startsWith("True/Enforced");
    }

    @Test
    void anOptionThatTheProxyCannotEnforceIsNamedWithItsHostnames() {
        cluster.provider = "standard";
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.applyPolicy("p", UPLOADS);
        reconcile();

        assertThat(condition("Enforced"))
                .startsWith("False/PolicyNotEnforced")
                .contains("options.max_body_size for a.example.com and 1 more");
        assertThat(cluster.condition("a.example.com", "OptionsEnforced"))
                .startsWith("False")
                .contains("max_body_size");
    }

    @Test
    void anOptionIsNotEnforcedOnASuspendedRoute() {
        cluster.configure(Mode.INGRESS, true);
        cluster.applyPolicy("p", UPLOADS);
        reconcile();

        assertThat(condition("Enforced")).startsWith("False").contains("Suspended");
    }

    @Test
    void aBlockByAnotherPolicyIsNoFailure() {
        cluster.applyPolicy("p", UPLOADS);
        cluster.applyPolicy("abuse", "{hostnames: [a.example.com], block: {reason: abuse}}");
        reconcile();

        assertThat(condition("Enforced")).startsWith("True");
    }

    @Test
    void anOwnerWithAWrongChecksumIsNamed() {
        cluster.applyPolicy("p", "{owners: [%s], block: {reason: abuse}}", Lease.OWNER.replace("27", "28"));

        assertThat(condition("Accepted")).startsWith("False/InvalidSpec").contains("spec.owners[0]", "checksum");
        assertThat(condition("Enforced")).startsWith("False/InvalidSpec");
    }

    @Test
    void bufferSizesThatNginxWouldRefuseAreNotAccepted() {
        cluster.applyPolicy(
                "p", "{domains: [example.com], options: {proxy_buffer_size: 65536, proxy_buffers_size: 1024}}");
        reconcile();

        assertThat(condition("Accepted")).startsWith("False/InvalidSpec").contains("spec.options");
        assertThat(cluster.all("Ingress").toString()).doesNotContain("proxy-buffer");
    }
}
