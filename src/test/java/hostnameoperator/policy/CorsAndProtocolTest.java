package hostnameoperator.policy;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How {@code cors} and {@code backendProtocol} reach each proxy. */
class CorsAndProtocolTest {
    private static final String HOST = "api.example.com";
    private static final String CORS =
            "cors: {allowOrigins: ['https://app.example.com'], allowMethods: [GET, PUT, GET]}";
    private static final String H2C = "backendProtocol: h2c";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));
    private final Ref httpRoute = new Ref(Kind.HTTP_ROUTE, lease.namespace(), HOST);

    /** A null controller stands for an Ingress. */
    private void settleWith(String controller, String fields) {
        cluster.flagMode = controller == null ? Mode.INGRESS : Mode.GATEWAY_API;
        cluster.controller = controller;
        cluster.applyPolicy("api", "{hostnames: [%s], %s}", HOST, fields);
        cluster.settleWithController(HOST);
    }

    @Test
    void anIngressAllowsNoCredentialsUnlessThePolicyDoes() {
        settleWith(null, CORS);

        JsonNode annotations = cluster.all("Ingress").get(0).at("/metadata/annotations");
        assertThat(annotations
                        .path("nginx.ingress.kubernetes.io/cors-allow-credentials")
                        .asText())
                .isEqualTo("false");
    }

    @Test
    void onEnvoyCorsGoesIntoASecurityPolicyThatKeepsTheGatewaysOwn() {
        settleWith(FakeCluster.ENVOY, CORS);

        assertThat(cluster.all("SecurityPolicy").get(0).get("spec")).isEqualTo(Yaml.object("""
                mergeType: StrategicMerge
                targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: api.example.com}]
                cors:
                  allowOrigins: ['https://app.example.com']
                  allowMethods: [GET, PUT]
                  allowHeaders: [Authorization, Content-Type]
                  maxAge: 10m
                """));
        assertThat(cluster.condition(HOST, "OptionsEnforced")).startsWith("True");
    }

    @ParameterizedTest
    @ValueSource(strings = {FakeCluster.NGINX, "example.org/other-controller"})
    void anotherGatewayGetsTheStandardFilterOnlyIfItsClassListsTheFeature(String controller) {
        settleWith(controller, CORS);
        assertThat(cluster.json(httpRoute).at("/spec/rules/0/filters")).isEmpty();
        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False")
                .contains("HTTPRouteCORS");
        assertThat(cluster.condition(HOST, "Routed")).startsWith("True");

        cluster.supportsCors = true;
        cluster.settleWithController(HOST);

        assertThat(cluster.json(httpRoute)
                        .at("/spec/rules/0/filters/0/cors/allowOrigins/0")
                        .asText())
                .isEqualTo("https://app.example.com");
        assertThat(cluster.condition(HOST, "OptionsEnforced")).startsWith("True");
    }

    @Test
    void aCorsFilterByStaffStays() {
        cluster.supportsCors = true;
        settleWith(FakeCluster.NGINX, "options: {next_tries: 3}");
        JsonNode byStaff = Yaml.object("{type: CORS, cors: {allowOrigins: ['*']}}");
        cluster.edit(httpRoute, json -> json.withArray("/spec/rules/0/filters").add(byStaff));

        settleWith(FakeCluster.NGINX, CORS);

        assertThat(cluster.json(httpRoute).at("/spec/rules/0/filters")).contains(byStaff);
        assertThat(cluster.condition(HOST, "OptionsEnforced")).contains("a CORS filter that is not ours");
    }

    @Test
    void onEnvoyTheProtocolComesAndGoesWithThePolicy() {
        settleWith(FakeCluster.ENVOY, H2C);
        assertThat(cluster.all("BackendTrafficPolicy"))
                .hasSize(2)
                .allMatch(policy -> policy.at("/spec/useClientProtocol").asBoolean());
        assertThat(cluster.condition(HOST, "OptionsEnforced")).startsWith("True");

        cluster.policies.clear();
        cluster.settle(HOST);

        assertThat(cluster.all("BackendTrafficPolicy"))
                .hasSize(2)
                .noneMatch(policy -> policy.get("spec").has("useClientProtocol"));
    }

    @Test
    void onEnvoyAChangeOfClusterChangesTheEndpointsUntilItIsReported() {
        settleWith(FakeCluster.ENVOY, CORS);
        cluster.applyPolicy("api", "{hostnames: [%s], %s}", HOST, H2C);

        cluster.settle(HOST);
        assertThat(cluster.json(httpRoute).findValuesAsText("weight")).containsExactly("2", "2");

        cluster.settleWithController(HOST);
        assertThat(cluster.json(httpRoute).findValuesAsText("weight")).containsExactly("1", "1");
    }

    @Test
    void nginxGatewayFabricNamesTheProtocolAndKeepsServing() {
        settleWith(FakeCluster.NGINX, H2C);

        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False/Unsupported")
                .contains("backendProtocol", "GRPCRoute");
        assertThat(cluster.condition(HOST, "Routed")).startsWith("True");
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {FakeCluster.ENVOY, FakeCluster.NGINX})
    void bothStayWhileThePoliciesCannotBeRead(String controller) {
        cluster.supportsCors = true;
        settleWith(controller, CORS + ", " + H2C);

        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, Kind.POLICY);

        assertThat(cluster.plan(HOST).actions()).isEmpty();
    }
}
