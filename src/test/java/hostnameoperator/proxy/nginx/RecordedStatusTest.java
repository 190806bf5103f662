package hostnameoperator.proxy.nginx;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Gives the planner the statuses that the real NGINX Gateway Fabric wrote. */
class RecordedStatusTest {
    private static final String HOST = "shop.example.com";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));

    @BeforeEach
    void useNginx() {
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.controller = FakeCluster.NGINX;
    }

    private Ref ref(Kind kind) {
        return new Ref(kind, lease.namespace(), HOST);
    }

    /** Lets the operator write its objects, and then gives one of them a recorded status for its generation. */
    private void report(Kind kind, String fixture) {
        cluster.settle(HOST);
        JsonNode status = Yaml.read(Path.of("src/test/resources/nginx-gateway-fabric", fixture + ".yaml"))
                .get(0)
                .get("status");
        cluster.edit(ref(kind), object -> {
            status.findParents("observedGeneration")
                    .forEach(condition ->
                            ((ObjectNode) condition).set("observedGeneration", object.at("/metadata/generation")));
            object.set("status", status);
        });
    }

    private void issueCertificate() {
        var tls = new HostnameOperator.TlsSpec(
                new HostnameOperator.IssuerRef("letsencrypt", null, null),
                HostnameOperator.Placement.LEASE,
                null,
                null,
                null);
        var spec = new HostnameOperator.Spec(
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                new HostnameOperator.DnsSpec(false, null, null, null),
                tls,
                null,
                null,
                null);
        cluster.operators.put(
                "default",
                new HostnameOperator(cluster.newMeta(new Ref(Kind.OPERATOR, "lease", "default")), spec, null, null));
        cluster.settle(HOST);
        cluster.edit(
                ref(Kind.CERTIFICATE),
                object -> object.set("status", Yaml.object("{conditions: [{type: Ready, status: 'True'}]}")));
    }

    @Test
    void optionsAreInForceOnceThePolicyAndTheFilterAreAccepted() {
        cluster.sendManifest(lease, "{max_body_size: 5000, next_tries: 2}");
        report(Kind.HTTP_ROUTE, "route-accepted");
        assertThat(cluster.condition(HOST, "Admitted")).startsWith("True");
        assertThat(cluster.condition(HOST, "OptionsEnforced")).doesNotStartWith("True");

        report(NginxKinds.CLIENT_POLICY, "policy-accepted");
        report(NginxKinds.SNIPPETS_FILTER, "filter-accepted");
        report(Kind.HTTP_ROUTE, "route-with-policy");

        assertThat(FakeNginxGateway.filters(cluster.json(ref(Kind.HTTP_ROUTE)))).containsExactly(HOST);
        assertThat(cluster.condition(HOST, "OptionsEnforced")).startsWith("True");
    }

    @Test
    void aConflictDuringAMoveIsNotBlamedOnAnOldVersion() {
        cluster.sendManifest(lease, "{max_body_size: 5000}");

        report(NginxKinds.CLIENT_POLICY, "policy-during-move");

        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False")
                .contains("TargetConflict", "normal while a hostname moves")
                .doesNotContain("Upgrade");
    }

    @Test
    void aPolicyThatCannotBeReadIsNoticedFromTheRoutesStatus() {
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, NginxKinds.CLIENT_POLICY, NginxKinds.PROXY_POLICY);
        report(Kind.HTTP_ROUTE, "route-with-policy");

        cluster.sendManifest(lease, "{max_body_size: 5000, read_timeout: 5000}");
        cluster.settle(HOST);

        assertThat(FakeNginxGateway.directives(cluster.json(ref(NginxKinds.SNIPPETS_FILTER))))
                .containsExactly("proxy_read_timeout 5s;");
    }

    @Test
    void aListenerSetThatOverlapsTheGatewaysListenerIsServed() {
        issueCertificate();
        report(Kind.HTTP_ROUTE, "route-with-listener-set");
        assertThat(cluster.condition(HOST, "CertificateReady")).startsWith("Unknown");

        report(Kind.LISTENER_SET, "listener-set-accepted");

        assertThat(cluster.condition(HOST, "CertificateReady")).startsWith("True");
        assertThat(cluster.condition(HOST, "Admitted")).startsWith("True");
    }
}
