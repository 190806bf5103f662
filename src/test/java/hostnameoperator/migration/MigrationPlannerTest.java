package hostnameoperator.migration;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.LabelSelector;
import hostnameoperator.cluster.NetworkPolicy;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.preview.Preview;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.OperatorStatusBuilder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MigrationPlannerTest {
    private static final String HOST = "shop.example.com";
    private static final String PREFIX = "nginx.ingress.kubernetes.io/";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));
    private final Ref ingress = new Ref(Kind.INGRESS, lease.namespace(), HOST);
    private final Ref httpRoute = new Ref(Kind.HTTP_ROUTE, lease.namespace(), HOST);

    @BeforeEach
    void serveByIngress() {
        cluster.settleWithController(HOST);
    }

    private void annotate(Ref route, String key, String value) {
        cluster.edit(route, json -> json.withObject("/metadata/annotations").put(key, value));
    }

    private Set<Ref> migrateTo(Mode mode) {
        cluster.configure(mode, false);
        return afterAWhile();
    }

    private Set<Ref> afterAWhile() {
        cluster.settleWithController(HOST);
        cluster.now = cluster.now.plusSeconds(600);
        cluster.settle(HOST);
        return cluster.documents.keySet();
    }

    private String progressing() {
        List<Condition> conditions = new OperatorStatusBuilder(cluster, cluster.flags())
                .statuses(cluster.plan(HOST).reports(), Map.of(), cluster.now)
                .get("default")
                .conditions();
        Condition found = Condition.find(conditions, "Progressing").orElseThrow();
        return found.status() + "/" + found.reason();
    }

    @Test
    void anIngressWithOnlyOurAnnotationsIsDeleted() {
        cluster.sendManifest(lease, "{max_body_size: 1048576, proxy_connect_timeout: 5000}");
        annotate(ingress, "example.com/team", "blue");

        assertThat(migrateTo(Mode.GATEWAY_API)).contains(httpRoute).doesNotContain(ingress);
    }

    @Test
    void anNginxAnnotationKeepsTheIngressUntilStaffAcceptTheLoss() {
        annotate(ingress, PREFIX + "enable-cors", "true");

        assertThat(migrateTo(Mode.GATEWAY_API)).containsOnly(ingress, httpRoute);
        assertThat(cluster.condition(HOST, "Routed")).startsWith("True").contains("enable-cors", "accept-loss=true");
        assertThat(progressing()).isEqualTo("True/MigrationBlocked");

        annotate(ingress, MigrationPlanner.ACCEPT_LOSS, "true");
        assertThat(afterAWhile()).containsOnly(httpRoute);
        assertThat(progressing()).isEqualTo("False/Settled");
    }

    @ParameterizedTest
    @CsvSource({"whitelist-source-range, BOTH", "auth-url, GATEWAY_API", "configuration-snippet, GATEWAY_API"})
    void aSiteThatKeepsClientsOutGetsNoOpenHttpRoute(String annotation, Mode mode) {
        annotate(ingress, PREFIX + annotation, "x");

        assertThat(migrateTo(mode)).containsOnly(ingress);
        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/MigrationBlocked")
                .contains(annotation);
        assertThat(progressing()).isEqualTo("True/MigrationBlocked");

        annotate(ingress, MigrationPlanner.ACCEPT_LOSS, "true");
        assertThat(afterAWhile()).contains(httpRoute);
    }

    @Test
    void anAllowListInTheHostnameOperatorCountsToo() {
        var spec = new HostnameOperator.Spec(
                null,
                Mode.GATEWAY_API,
                null,
                null,
                Map.of(PREFIX + "whitelist-source-range", "203.0.113.0/24"),
                null,
                null,
                null,
                null,
                null,
                null,
                null);
        cluster.operators.put(
                "default",
                new HostnameOperator(cluster.newMeta(new Ref(Kind.OPERATOR, "lease", "default")), spec, null, null));

        assertThat(afterAWhile()).containsOnly(ingress);
    }

    @Test
    void aTlsEntryByStaffKeepsTheIngress() {
        cluster.edit(
                ingress,
                json -> json.withArray("/spec/tls").add(Yaml.object("{hosts: [%s], secretName: bought}", HOST)));

        assertThat(migrateTo(Mode.GATEWAY_API)).contains(ingress);
        assertThat(cluster.condition(HOST, "Routed")).contains("spec.tls entry");
    }

    @Test
    void aFilterByStaffKeepsTheHttpRouteOnTheWayBack() {
        migrateTo(Mode.GATEWAY_API);
        cluster.edit(
                httpRoute, json -> json.withArray("/spec/rules/0/filters").add(Yaml.object("{type: RequestRedirect}")));

        assertThat(migrateTo(Mode.INGRESS)).containsOnly(ingress, httpRoute);
        assertThat(cluster.condition(HOST, "Routed")).contains("RequestRedirect");
    }

    @Test
    void ourOwnFilterDoesNotKeepTheHttpRoute() {
        cluster.sendManifest(lease, "{max_body_size: 5, next_tries: 5}");
        migrateTo(Mode.GATEWAY_API);

        assertThat(migrateTo(Mode.INGRESS)).doesNotContain(httpRoute);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {ingress: []}                                                                          | true
            {ingress: [{from: [{podSelector: {}}]}]}                                               | true
            {ingress: [{from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress-nginx}}}]}]} | true
            {ingress: [{from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: akash-gateway}}}]}]} | false
            {ingress: [{from: [{namespaceSelector: {matchExpressions: [{key: a, operator: NotIn, values: [b]}]}}]}]} | false
            {ingress: [{from: [{namespaceSelector: {matchExpressions: [{key: a, operator: Exists}]}}]}]} | true
            {ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8}}]}]}                                   | false
            {ingress: [{ports: [{port: 80}]}]}                                                     | true
            {ingress: [{ports: [{port: 8080, protocol: UDP}]}]}                                    | true
            {ingress: [{ports: [{port: 8000, endPort: 8080}]}]}                                    | false
            {ingress: [{ports: [{port: http}]}]}                                                   | false
            {policyTypes: [Egress]}                                                                | false
            {podSelector: {matchLabels: {akash.network/manifest-service: db}}}                     | false
            {podSelector: {matchLabels: {akash.network/manifest-service: web}}}                    | true
            """)
    void aNetworkPolicyThatShutsOutTheGatewayKeepsTheIngress(String spec, boolean kept) {
        cluster.networkPolicies.add(NetworkPolicyDecoder.decode(
                cluster.newMeta(new Ref(Kind.NETWORK_POLICY, lease.namespace(), "restrictions")),
                Yaml.object("{spec: %s}", spec)));

        assertThat(migrateTo(Mode.GATEWAY_API).contains(ingress)).isEqualTo(kept);
        assertThat(cluster.condition(HOST, "Routed").contains("NetworkPolicies (restrictions)"))
                .isEqualTo(kept);
    }

    @Test
    void aNetworkPolicyThatIsTooLargeToCheckKeepsTheIngress() {
        Meta meta = cluster.newMeta(new Ref(Kind.NETWORK_POLICY, lease.namespace(), "large"));
        cluster.networkPolicies.add(new NetworkPolicy(meta, new LabelSelector(List.of()), List.of(), true));

        assertThat(migrateTo(Mode.GATEWAY_API)).contains(ingress);
        assertThat(cluster.condition(HOST, "Routed")).contains("larger than 64 KiB");
    }

    @ParameterizedTest
    @CsvSource({"FAILING, true", "FORBIDDEN, false"})
    void aFailingListOfNetworkPoliciesKeepsTheIngressAndAMissingPermissionDoesNot(
            Capabilities.Unavailability why, boolean kept) {
        cluster.restrict(why, Kind.NETWORK_POLICY);

        assertThat(migrateTo(Mode.GATEWAY_API).contains(ingress)).isEqualTo(kept);
    }

    @Test
    void thePreviewNamesALossBeforeTheHttpRouteExists() {
        annotate(ingress, PREFIX + "enable-cors", "true");
        cluster.configure(Mode.GATEWAY_API, false);

        Preview preview = Preview.of(cluster.plan(HOST).outcome());

        assertThat(preview.changes()).map(Preview.Change::action).containsExactly("create");
        assertThat(preview.waiting()).singleElement().asString().contains("enable-cors");
    }
}
