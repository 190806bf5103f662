package hostnameoperator.proxy.nginx;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.core.Action;
import hostnameoperator.handover.ReleasePlan;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.RandomMutator;
import hostnameoperator.preview.Preview;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NginxGatewayFabricTest {
    private static final String HOST = "shop.example.com";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));
    private final Ref route = new Ref(Kind.HTTP_ROUTE, lease.namespace(), HOST);

    private final Ref filter = new Ref(NginxKinds.SNIPPETS_FILTER, lease.namespace(), HOST);

    @BeforeEach
    void useNginx() {
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.controller = FakeCluster.NGINX;
    }

    private List<String> directives(Kind kind) {
        return cluster.all(kind.toString()).stream()
                .flatMap(json -> FakeNginxGateway.directives(json).stream())
                .toList();
    }

    private void forbidPolicies() {
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, NginxKinds.CLIENT_POLICY, NginxKinds.PROXY_POLICY);
    }

    private void installOldCrds() {
        cluster.capabilities = new Capabilities(Map.of(), Set.of(), Set.of(), false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            proxy_connect_timeout: 1500    | proxy_connect_timeout 1500ms;
            proxy_buffering_disable: true  | proxy_buffering off;
            proxy_buffer_size: 32768       | proxy_buffer_size 32k;,proxy_buffers 8 32k;,proxy_busy_buffers_size 64k;
            proxy_buffer_size: 8192, proxy_busy_buffers_size: 8192 \
                | proxy_buffer_size 8k;,proxy_buffers 8 8k;,proxy_busy_buffers_size 8193;
            proxy_buffers_number: 3, proxy_buffers_size: 8192 \
                | proxy_buffer_size 8k;,proxy_buffers 4 8k;,proxy_busy_buffers_size 16k;
            """)
    void theProxyOptionsGoIntoThePolicy(String options, String expected) {
        cluster.sendManifest(lease, "{max_body_size: 1048576, " + options + "}");

        cluster.settleWithController(HOST);

        assertThat(directives(NginxKinds.PROXY_POLICY)).containsExactlyInAnyOrder(expected.split(","));
        assertThat(cluster.condition(HOST, "OptionsEnforced")).startsWith("True");
    }

    @Test
    void aTenantsBufferSizesReplaceTheFlag() {
        cluster.bufferSize = 65_536;
        cluster.sendManifest(lease, "{max_body_size: 1048576, proxy_buffer_size: 8192}");

        cluster.settle(HOST);

        assertThat(directives(NginxKinds.PROXY_POLICY)).contains("proxy_buffer_size 8k;");
    }

    @Test
    void bufferSizesThatNginxWouldRefuseAreNotWritten() {
        cluster.sendManifest(lease, "{max_body_size: 1048576, proxy_buffer_size: 8192, proxy_busy_buffers_size: 4096}");

        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False/InvalidOption")
                .contains("proxy_busy_buffers_size");
        assertThat(cluster.documents).containsOnlyKeys(route);
    }

    @Test
    void aNextTimeoutOfOneMinuteIsEnforced() {
        cluster.sendManifest(lease, "{max_body_size: 1048576, next_timeout: 60000}");

        cluster.settle(HOST);

        assertThat(directives(NginxKinds.SNIPPETS_FILTER)).containsExactly("proxy_next_upstream_timeout 60000ms;");
    }

    @Test
    void optionsStayInTheGoOperatorsFilterIfWeMayWriteNoPolicy() {
        forbidPolicies();
        cluster.sendManifest(lease, "{max_body_size: 5242880, proxy_buffering_disable: true}");
        ObjectNode json = lease.routeOfTheGoOperator("HTTPRoute");
        json.withArray("/spec/rules/0/filters").add(RandomMutator.filterRef(HOST));
        cluster.admit(cluster.put(json));
        cluster.admit(cluster.put(Yaml.object(
                "{kind: SnippetsFilter, metadata: {name: %s, namespace: '%s', labels: %s}, spec: {snippets: [{context: http.server.location, value: \"%s\"}]}}",
                HOST,
                lease.namespace(),
                json.at("/metadata/labels"),
                "client_max_body_size 5242880;\\nproxy_buffering off;\\n")));

        for (Action action : cluster.plan(HOST).actions()) {
            cluster.apply(action);
            assertThat(FakeNginxGateway.filters(cluster.json(route))).containsExactly(HOST);
            assertThat(directives(NginxKinds.SNIPPETS_FILTER))
                    .map(line -> line.split(" ")[0])
                    .containsExactly("client_max_body_size", "proxy_buffering");
        }
        cluster.settleWithController(HOST);

        assertThat(directives(NginxKinds.SNIPPETS_FILTER))
                .containsExactly("client_max_body_size 5m;", "proxy_buffering off;");
        assertThat(cluster.condition(HOST, "OptionsEnforced")).startsWith("True");
    }

    @Test
    void timeoutsAreInTheFilterUntilThePolicyCanCarryThem() {
        Capabilities recent = cluster.capabilities;
        installOldCrds();
        cluster.sendManifest(lease, "{max_body_size: 1048576, read_timeout: 5000, proxy_buffering_disable: true}");
        cluster.settleWithController(HOST);
        assertThat(directives(NginxKinds.SNIPPETS_FILTER)).containsExactly("proxy_read_timeout 5s;");
        assertThat(directives(NginxKinds.PROXY_POLICY)).containsExactly("proxy_buffering off;");

        cluster.capabilities = recent;
        cluster.settleWithController(HOST);

        assertThat(cluster.documents).doesNotContainKey(filter);
        assertThat(directives(NginxKinds.PROXY_POLICY))
                .containsExactly("proxy_read_timeout 5s;", "proxy_buffering off;");
    }

    @Test
    void aPolicyThatWeCanNoLongerReadKeepsItsDirectiveOutOfTheFilter() {
        cluster.sendManifest(lease, "{max_body_size: 5000}");
        cluster.settleWithController(HOST);
        cluster.edit(
                route,
                json -> json.withArray("/status/parents/0/conditions")
                        .add(Yaml.object(
                                "{type: ClientSettingsPolicyAffected, status: 'True', reason: PolicyAffected}")));

        forbidPolicies();

        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False/Unsupported")
                .contains("cannot read");
        assertThat(cluster.documents).doesNotContainKey(filter);
    }

    @Test
    void thePreviewWarnsOfALimitThatTheFilterLowers() {
        forbidPolicies();
        cluster.settleWithController(HOST);
        cluster.sendManifest(lease, "{max_body_size: 5000}");

        assertThat(Preview.of(cluster.plan(HOST).outcome()).changes())
                .flatMap(Preview.Change::shrinks)
                .containsExactly("max_body_size from 2000m (inherited) to 5000");
    }

    @ParameterizedTest
    @CsvSource({
        "238, true, " + FakeCluster.NGINX + ", True/Routed",
        "239, true, " + FakeCluster.NGINX + ", False/Unsupported",
        "239, true, , False/Unsupported",
        "239, false, " + FakeCluster.NGINX + ", True/Routed",
        "239, true, " + FakeCluster.ENVOY + ", True/Routed",
        "239, true, example.com/other, True/Routed"
    })
    void aVeryLongHostnameIsHeldBackWhereItMayStopNginxReloading(
            int length, boolean oldCrds, String controller, String routed) {
        String hostname = ("a".repeat(59) + ".").repeat(3) + "b".repeat(length - 180);
        cluster.deploy(aLease().withHost(hostname));
        cluster.controller = controller;
        if (oldCrds) {
            installOldCrds();
        }

        assertThat(cluster.condition(hostname, "Routed")).startsWith(routed);
        assertThat(cluster.all("HTTPRoute")).hasSize(routed.startsWith("True") ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "true, 0"})
    void releaseTakesOurFilterAndLeavesThatOfTheGoOperator(boolean controlling, int deleted) {
        cluster.sendManifest(lease, "{max_body_size: 1048576, next_tries: 5}");
        cluster.settleWithController(HOST);
        cluster.edit(
                filter, json -> json.withObject("/metadata/ownerReferences/0").put("controller", controlling));

        ReleasePlan plan = ReleasePlan.of(cluster.inputs(HOST), cluster);

        assertThat(plan.children()).hasSize(deleted);
        assertThat(plan.detachments()).hasSize(deleted);
    }

    @Test
    void aTargetConflictIsExplained() {
        cluster.sendManifest(lease, "{max_body_size: 5000}");
        cluster.settleWithController(HOST);

        cluster.edit(
                new Ref(NginxKinds.CLIENT_POLICY, lease.namespace(), HOST),
                json -> json.withObject("/status/ancestors/0/conditions/0")
                        .put("status", "False")
                        .put("reason", "TargetConflict"));

        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .contains("TargetConflict", "2.6.3", "moves between leases");
    }
}
