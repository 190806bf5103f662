package hostnameoperator.policy;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOption;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.ProxyBuffers;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.cluster.Capabilities.Unavailability;
import hostnameoperator.cluster.Json;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.Sourced;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyResolverTest {
    private static final String HOST = "shop.eu.example.com";
    private static final String NAMED = "hostnames: [" + HOST + "]";
    private static final String OFFICE = "203.0.113.0/24";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));

    private EffectivePolicy resolve() {
        return PolicyResolver.resolve(HOST, cluster, "lease");
    }

    private void apply(String name, String spec) {
        cluster.now = cluster.now.plusSeconds(1);
        cluster.applyPolicy(name, "{%s}", spec.replace("OWNER", Lease.OWNER));
    }

    private JsonNode annotation(String name) {
        cluster.settle(HOST);
        return cluster.all("Ingress").get(0).at("/metadata/annotations/nginx.ingress.kubernetes.io~1" + name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            domains: [shop.eu.example.com]           | hostnames: [shop.eu.example.com] | newer
            domains: [example.com]                   | domains: [eu.example.com]        | newer
            owners: [OWNER]                          | domains: [com]                   | newer
            domains: [example.com]                   | domains: [example.com]           | older
            owners: [OWNER]                          | owners: [OWNER]                  | older
            domains: [com, shop.eu.example.com]      | domains: [eu.example.com]        | older
            owners: [OWNER]                          | domains: [u.example.com]         | older
            owners: [OWNER]                          | hostnames: [eu.example.com]      | older
            domains: [com], hostnames: [a.example]   | domains: [example.com]           | newer
            """)
    void theHostnameWinsThenTheLongestDomainThenTheOwnerThenTheOlderPolicy(String older, String newer, String winner) {
        apply("older", older + ", backendProtocol: h2c");
        apply("newer", newer + ", backendProtocol: http");

        assertThat(resolve().sourceOf(PolicyField.BACKEND_PROTOCOL)).contains(winner);
    }

    @Test
    void eachFieldAndEachOptionHasItsOwnWinner() {
        apply("wide", "domains: [example.com], dns: {check: false}, options: {read_timeout: 7000, next_tries: 7}");
        apply("narrow", NAMED + ", dns: {}, options: {read_timeout: 9000}");

        assertThat(resolve().dnsCheck()).contains(new Sourced<>(false, "wide"));
        assertThat(Stream.of(HttpOption.READ_TIMEOUT, HttpOption.NEXT_TRIES))
                .map(option -> resolve().applyTo(HttpOptions.DEFAULTS).get(option) + " by "
                        + resolve().sourceOf(option).orElseThrow())
                .containsExactly("9000 by narrow", "7 by wide");
    }

    @Test
    void anOptionBeatsTheTenantsAndLeavesTheirOthersAlone() {
        cluster.sendManifest(lease, "{max_body_size: 2097152, read_timeout: 5000}");
        apply("uploads", NAMED + ", options: {max_body_size: 10737418240}");

        assertThat(annotation("proxy-body-size").asText()).isEqualTo("10737418240");
        assertThat(annotation("proxy-read-timeout").asText()).isEqualTo("5");
    }

    @Test
    void anOptionAppliesToATenantWhoseOwnAreIgnored() {
        cluster.sendManifest(lease, "{max_body_size: 0, read_timeout: 5000}");
        apply("slow", NAMED + ", options: {read_timeout: 600000}");

        assertThat(annotation("proxy-read-timeout").asText()).isEqualTo("600");
    }

    @Test
    void anOptionThatEqualsTheDefaultIsWrittenAllTheSame() {
        apply("small", NAMED + ", options: {max_body_size: 1048576}");

        assertThat(resolve().applyTo(HttpOptions.DEFAULTS).custom()).containsExactly(HttpOption.MAX_BODY_SIZE);
    }

    @Test
    void allBufferSizesComeFromOnePolicyAndMayPassTheLimitsForTenants() {
        apply("wide", "domains: [example.com], options: {proxy_buffers_number: 2, proxy_buffers_size: 4096}");
        apply("narrow", NAMED + ", options: {proxy_buffer_size: 262144}");
        HttpOptions tenants = FakeCluster.options("{max_body_size: 1, proxy_busy_buffers_size: 32768}");

        assertThat(resolve().applyTo(tenants).buffers()).isEqualTo(new ProxyBuffers(262144, 8, 262144, 524288));
    }

    @Test
    void cidrsAreMadeCanonical() {
        apply("office", NAMED + ", allowFrom: [203.0.113.9/24, 203.0.113.0/24, '2001:0DB8:0:0::1/32']");

        assertThat(resolve().allowFrom().orElseThrow().value()).containsExactly(OFFICE, "2001:db8::/32");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hostnames: [shop.eu.example.com], allowFrom: [203.0.113.0/33]
            hostnames: [shop.eu.example.com], allowFrom: [0.0.0.0/0, nonsense]
            hostnames: [shop.eu.example.com], backendProtocol: nonsense
            hostnames: [Shop.eu.example.com], allowFrom: [203.0.113.0/24]
            """)
    void aPolicyThatBecomesInvalidKeepsItsAllowListThroughARestart(String invalid) {
        apply("everyone", "domains: [example.com], allowFrom: [0.0.0.0/0]");
        apply("office", NAMED + ", allowFrom: [" + OFFICE + "]");
        cluster.settle(HOST);

        apply("office", invalid);
        cluster.states.clear();
        cluster.settle(HOST);

        assertThat(resolve().allowFrom()).contains(new Sourced<>(List.of(OFFICE), "office"));
    }

    @Test
    void anInvalidPolicyDoesNotReplaceTheAllowListOfAnother() {
        apply("office", "domains: [example.com], allowFrom: [" + OFFICE + "]");
        cluster.settle(HOST);

        apply("wider", NAMED + ", allowFrom: [0.0.0.0/0, nonsense]");

        assertThat(resolve().allowFrom()).contains(new Sourced<>(List.of(OFFICE), "office"));
    }

    @Test
    void aValidPolicyOfHigherPrecedenceReplacesTheAllowListOfAnInvalidOne() {
        apply("office", "domains: [example.com], allowFrom: [" + OFFICE + "]");
        cluster.settle(HOST);

        apply("office", "domains: [example.com], allowFrom: [nonsense]");
        apply("desk", NAMED + ", allowFrom: [203.0.113.7/32]");

        assertThat(resolve().sourceOf(PolicyField.ALLOW_FROM)).contains("desk");
    }

    @Test
    void anInvalidPolicyCanNarrowItsAllowList() {
        apply("office", NAMED + ", allowFrom: [" + OFFICE + "]");
        cluster.settle(HOST);

        apply("office", NAMED + ", owners: [nonsense], allowFrom: [203.0.113.128/25]");

        assertThat(resolve().allowFrom().orElseThrow().value()).containsExactly("203.0.113.128/25");
    }

    @Test
    void anAllowListStaysIfItsPolicyHasGoneWithTheCrd() {
        apply("office", NAMED + ", allowFrom: [" + OFFICE + "]");
        cluster.settle(HOST);

        cluster.policies.clear();
        cluster.policyCrdReplaced = true;
        cluster.settle(HOST);

        assertThat(resolve().allowFrom()).contains(new Sourced<>(List.of(OFFICE), "office"));
    }

    @Test
    void anAllowListThatWasNeverValidAllowsNobody() {
        apply("office", NAMED + ", allowFrom: [nonsense]");

        assertThat(resolve().allowFrom().orElseThrow().value()).isEmpty();
    }

    @Test
    void anAllowListStaysWhilePoliciesCannotBeRead() {
        apply("office", NAMED + ", allowFrom: [" + OFFICE + "]");
        cluster.settle(HOST);

        cluster.restrict(Unavailability.FORBIDDEN, Kind.POLICY);
        cluster.states.clear();
        cluster.settle(HOST);

        assertThat(resolve().allowFrom()).contains(new Sourced<>(List.of(OFFICE), "office"));
    }

    @Test
    void turningTheDnsCheckOffRemovesItsConditionAndKeepsTheCertificate() {
        var spec = Json.MAPPER.convertValue(
                Yaml.object("{tls: {issuerRef: {name: le}}, dns: {expect: [192.0.2.1]}}"), HostnameOperator.Spec.class);
        var meta = cluster.newMeta(new Ref(Kind.OPERATOR, "lease", "default"));
        cluster.operators.put("default", new HostnameOperator(meta, spec, null, null));
        cluster.zone.set(HOST, "A 192.0.2.1");
        cluster.settle(HOST);
        List<ObjectNode> certificates = cluster.all("Certificate");
        cluster.zone.set(HOST, "A 198.51.100.1");
        assertThat(cluster.condition(HOST, "DNSReady")).startsWith("False");

        apply("cdn", NAMED + ", dns: {check: false}");

        assertThat(cluster.settle(HOST).reports().get(0).status().condition("DNSReady"))
                .isEmpty();
        assertThat(cluster.all("Certificate")).hasSize(1).isEqualTo(certificates);
    }
}
