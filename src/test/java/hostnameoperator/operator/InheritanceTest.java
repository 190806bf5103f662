package hostnameoperator.operator;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Json;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Yaml;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InheritanceTest {
    private static final String HOST = "shop.example.com";
    private static final String TLS = "tls: {issuerRef: {name: le}}, dns: {check: false}";

    private final FakeCluster cluster = new FakeCluster();

    private static HostnameOperator.Spec spec(String fields) {
        return Json.MAPPER.convertValue(Yaml.object("{%s}", fields), HostnameOperator.Spec.class);
    }

    private void configure(String name, String fields) {
        var meta = cluster.newMeta(new Ref(Kind.OPERATOR, "lease", name));
        cluster.operators.put(name, new HostnameOperator(meta, spec(fields), null, null));
    }

    private RoutingConfig config() {
        return new RoutingConfigs(cluster, cluster.flags()).of(HOST);
    }

    @Test
    void everyFieldButTheDomainsIsInherited() {
        String all = """
                mode: both, ingressClassName: a, annotations: {b: c}, suspend: true, mirrorStatus: true, tenantSettings: false,
                gateway: {name: d, namespace: e, sectionName: f, provider: envoy},
                dns: {check: false, expect: [g.example], proxies: [192.0.2.0/24], ownership: required},
                tls: {issuerRef: {name: le}, placement: gateway, caaIdentity: ca.example, enabled: true}""";
        String domains = "domains: [example.com], reservedDomains: [a.example.com], inherit: true, ";
        var own = spec(domains + "gateway: {}, dns: {}, tls: {issuerRef: {name: le}}");

        var merged = Inheritance.merge(own, spec("domains: [other.example], " + all));

        assertThat(merged).isEqualTo(spec(domains + all));
        assertThat(merged).hasNoNullFieldsOrProperties();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            suspend: false | suspend: true                                 | suspend: false
            annotations: {} | annotations: {a: b}                           | annotations: {}
            dns: {check: false} | dns: {check: true, expect: [a]} | dns: {check: false, expect: [a]}
            gateway: {name: a} | gateway: {namespace: b, sectionName: c} | gateway: {name: a, namespace: b}
            tls: {issuerRef: {name: a}}  | tls: {issuerRef: {name: b}, caaIdentity: c}   | tls: {issuerRef: {name: a}}
            """)
    void aFieldThatIsSetWins(String own, String defaults, String expected) {
        assertThat(Inheritance.merge(spec(own), spec(defaults))).isEqualTo(spec(expected));
    }

    @Test
    void onlyAHostnameOperatorThatAsksInherits() {
        configure("default", "mode: both");
        configure("shops", "domains: [example.com]");
        assertThat(config().mode()).isEqualTo(Mode.INGRESS);

        configure("shops", "domains: [example.com], inherit: true");

        assertThat(config().mode()).isEqualTo(Mode.BOTH);
        assertThat(config().operator()).isEqualTo("shops");
    }

    @Test
    void aNewHostnameOperatorThatInheritsKeepsTheCertificateEvenIfDefaultBecomesInvalid() {
        configure("default", TLS);
        cluster.deploy(aLease().withHost(HOST));
        cluster.settle(HOST);

        configure("shops", "domains: [example.com], inherit: true, annotations: {team: shops}");
        cluster.settle(HOST);
        assertThat(cluster.all("Certificate")).hasSize(1);

        configure("default", "gateway: {provider: nonsense}");
        cluster.settle(HOST);
        assertThat(config().accepted()).isFalse();
        assertThat(cluster.all("Certificate")).hasSize(1);
    }
}
