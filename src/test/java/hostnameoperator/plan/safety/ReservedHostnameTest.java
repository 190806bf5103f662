package hostnameoperator.plan.safety;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Mode;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Planned;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.advice.Advice;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReservedHostnameTest {
    private static final String DAEMON = "provider.provider.test";
    private static final String GRAFANA = "grafana.corp.test";

    private final FakeCluster cluster = new FakeCluster();

    @BeforeEach
    void turnTlsOn() {
        cluster.applyOperator("default", "dns: {check: false}, tls: {issuerRef: {name: le}}");
    }

    private Lease deploy(String hostname) {
        Lease lease = cluster.deployListing(aLease().withHost(hostname));
        cluster.declareGenerated(lease);
        return lease;
    }

    private void staffIngress() {
        cluster.put(Yaml.object("""
                kind: Ingress
                metadata: {name: dashboards, namespace: monitoring}
                spec: {ingressClassName: akash-ingress-class, rules: [{host: %s, http: {paths: [{path: /}]}}]}
                """, GRAFANA));
    }

    private void expectReserved(String hostname) {
        assertThat(cluster.condition(hostname, "Routed")).startsWith("False/HostnameReserved");
        assertThat(cluster.routes(hostname)).isEmpty();
        assertThat(cluster.all("Certificate")).isEmpty();
        Planned plan = cluster.plan(hostname);
        assertThat(plan.failing()).isFalse();
        assertThat(plan.reports().get(0).problems()).hasSize(1);
        assertThat(plan.reports().get(0).tenantAdvice())
                .map(ConditionResult::message)
                .containsExactly(hostname
                        + " is not available at this provider. Use another hostname, or contact the provider.");
    }

    @Test
    void theDaemonsNameIsReservedEvenIfItIsTheFirstThatIsDeclared() {
        Lease lease = cluster.deployListing(aLease().withHost(DAEMON));
        assertThat(cluster.plan(DAEMON).actions()).isEmpty();

        cluster.declareGenerated(lease);

        expectReserved(DAEMON);
    }

    @Test
    void aTenantCannotReserveAnotherTenantsNameWithANameThatLooksGenerated() {
        cluster.deployListing(aLease().withHost("a".repeat(26) + ".ingress.shop.test"));

        deploy("provider.shop.test");

        assertThat(cluster.condition("provider.shop.test", "Routed")).startsWith("True");
    }

    @Test
    void aHostnameThatStaffServeIsReservedAndNobodyIsToldToDeleteTheirRoute() {
        staffIngress();
        deploy(GRAFANA);

        expectReserved(GRAFANA);
        assertThat(cluster.condition(GRAFANA, "Serving"))
                .startsWith("False/Shadowed")
                .doesNotContain("Delete");
        Advice advice = Advice.of(cluster.plan(GRAFANA).reports().get(0), cluster, "lease");
        assertThat(advice.action()).contains("allowReserved");
        assertThat(advice.commands()).allMatch(command -> command.effect().isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"'backendRefs: [{name: grafana}]', False/HostnameReserved", "'filters: [{type: RequestRedirect}]', True"
    })
    void aSiteOnOneListenerIsReservedButARedirectIsNot(String rule, String routed) {
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.put(Yaml.object("""
                kind: HTTPRoute
                metadata: {name: dashboards, namespace: akash-gateway}
                spec: {parentRefs: [{name: akash-gateway, sectionName: https}], hostnames: [%s], rules: [{%s}]}
                """, GRAFANA, rule));
        deploy(GRAFANA);

        assertThat(cluster.condition(GRAFANA, "Routed")).startsWith(routed);
    }

    @Test
    void reservedDomainsSpareGeneratedHostnamesAndOutlastTheirHostnameOperator() {
        cluster.applyOperator("other", "domains: [other.test], reservedDomains: [provider.test]");
        Lease lease = deploy("mail.provider.test");
        expectReserved(lease.host());

        cluster.operators.remove("other");
        expectReserved(lease.host());

        cluster.applyOperator("other", "domains: [other.test], reservedDomains: [provider.test]");
        expectReserved(lease.host());
        assertThat(cluster.condition(lease.generatedHost(), "Routed")).startsWith("True");

        cluster.applyOperator("other", "domains: [other.test]");
        assertThat(cluster.condition(lease.host(), "Routed")).startsWith("True");
    }

    @Test
    void aRouteThatExistsStaysAndNeedsAttentionUntilAPolicyAllowsIt() {
        cluster.operators.clear();
        Lease lease = deploy(GRAFANA);
        cluster.settle(GRAFANA);

        cluster.applyOperator(
                "default", "reservedDomains: [corp.test], dns: {check: false}, tls: {issuerRef: {name: le}}");
        cluster.sendManifest(lease, "{max_body_size: 5000}");

        assertThat(cluster.settle(GRAFANA).reports().get(0).needsAttention()).isTrue();
        assertThat(cluster.all("Ingress")).singleElement().asString().contains("5000");
        assertThat(cluster.all("Certificate")).isEmpty();

        cluster.applyPolicy("ours", "{hostnames: [%s], allowReserved: true}", GRAFANA);
        assertThat(cluster.condition(GRAFANA, "Ready")).startsWith("True");
        assertThat(cluster.all("Certificate")).hasSize(1);
    }
}
