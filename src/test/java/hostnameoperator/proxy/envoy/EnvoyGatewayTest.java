package hostnameoperator.proxy.envoy;

import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.RetryState;
import hostnameoperator.handover.ReleasePlan;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.preview.Preview;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is written for Envoy Gateway. The expected values are those of Akash's Go operator. */
class EnvoyGatewayTest {
    private static final String HOST = "shop.example.com";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));
    private final Ref route = new Ref(Kind.HTTP_ROUTE, lease.namespace(), HOST);

    private final Ref policy = new Ref(TrafficPolicy.KIND, lease.namespace(), HOST);
    private final Ref idempotentPolicy = new Ref(TrafficPolicy.KIND, lease.namespace(), HOST + "-idempotent");

    @BeforeEach
    void useEnvoy() {
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.controller = FakeCluster.ENVOY;
    }

    private void settleWith(String options) {
        cluster.sendManifest(lease, "{max_body_size: 1048576, " + options + "}");
        cluster.settleWithController(HOST);
    }

    private ObjectNode policyByStaff(String namespace, String spec) {
        return Yaml.object(
                "{kind: BackendTrafficPolicy, metadata: {name: by-staff, namespace: '%s'}, spec: %s}", namespace, spec);
    }

    @Test
    void aRouteWithDefaultOptionsHasTwoRulesWithNoRequestTimeout() {
        cluster.settle(HOST);

        JsonNode rules = cluster.json(route).at("/spec/rules");
        assertThat(rules.findValuesAsText("request")).containsExactly("0s", "0s");
        assertThat(rules.get(0).has("name")).isFalse();
        assertThat(rules.at("/1/name").asText()).isEqualTo("idempotent");
        assertThat(rules.get(1).findValuesAsText("method"))
                .containsExactly("GET", "HEAD", "OPTIONS", "PUT", "DELETE", "TRACE");
        assertThat(rules.at("/1/backendRefs")).isEqualTo(rules.at("/0/backendRefs"));
    }

    @Test
    void aPolicyHasTheGoOperatorsLabelsAndOwner() {
        cluster.settle(HOST);

        for (Ref ref : List.of(policy, idempotentPolicy)) {
            JsonNode metadata = cluster.json(ref).get("metadata");
            assertThat(metadata.get("labels")).hasSize(7);
            assertThat(metadata.at("/labels/akash.network~1route-hash").asText())
                    .isEqualTo("951623a26f8b3388");
            assertThat(metadata.get("annotations")).isEqualTo(Yaml.object("{akash.network/route-name: %s}", HOST));
            assertThat(metadata.get("ownerReferences"))
                    .containsExactly(Yaml.object(
                            "{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, name: %s, uid: %s, controller: true}",
                            HOST, cluster.documents.get(route).meta().uid()));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            next_tries: 3                                        | 1m   | 1m
            read_timeout: 90000, send_timeout: 1000              | 1m   | 1m30s
            read_timeout: 1, send_timeout: 1500                  | 1m   | 1s500ms
            read_timeout: 86400000, proxy_connect_timeout: 1001  | 2s   | 24h
            read_timeout: 86400001, proxy_connect_timeout: 86400001, send_timeout: 5 | 1m | 1m
            """)
    void timeoutsFollowTheOptions(String options, String connect, String idle) {
        settleWith(options);

        assertThat(cluster.all("BackendTrafficPolicy"))
                .hasSize(2)
                .allSatisfy(each -> assertThat(each.at("/spec/timeout"))
                        .isEqualTo(Yaml.object(
                                "{tcp: {connectTimeout: %s}, http: {streamIdleTimeout: %s}}", connect, idle)));
    }

    /**
     * The columns are the options, the retries of the route's own policy, and those of the one for idempotent methods.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            next_tries: 3, next_cases: [error, timeout]     | 2 connect-failure reset-before-request | 2 connect-failure reset
            next_tries: 0, next_cases: [nonsense]           | 9 connect-failure reset-before-request | 9 connect-failure reset
            next_tries: 11, next_cases: ['503', '404']      | none                      | 9 retriable-status-codes 404 503
            next_tries: 1, next_cases: [error]              | none                      | none
            next_tries: 2, next_cases: [error, non_idempotent, '500'] | 1 connect-failure reset retriable-status-codes 500 | absent
            next_tries: 3, next_cases: [error, 'off']       | none                      | absent
            next_tries: 3, next_cases: [timeout, invalid_header] | none                 | absent
            """)
    void retriesFollowTheOptions(String options, String anyMethod, String idempotent) {
        cluster.settle(HOST);

        settleWith(options);

        assertThat(retries(policy)).isEqualTo(anyMethod);
        assertThat(retries(idempotentPolicy)).isEqualTo(idempotent);
        assertThat(cluster.json(route).at("/spec/rules")).hasSize(idempotent.equals("absent") ? 1 : 2);
    }

    private String retries(Ref ref) {
        if (!cluster.documents.containsKey(ref)) {
            return "absent";
        }
        JsonNode retry = cluster.json(ref).at("/spec/retry");
        return retry.isMissingNode()
                ? "none"
                : Stream.of(
                                Stream.of(retry.get("numRetries")),
                                retry.at("/retryOn/triggers").valueStream(),
                                retry.at("/retryOn/httpStatusCodes").valueStream())
                        .flatMap(values -> values)
                        .map(JsonNode::asText)
                        .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_body_size: 1048576, next_tries: 3, next_cases: [error, timeout]        |
            max_body_size: 1048576, read_timeout: 600000, proxy_connect_timeout: 2000  |
            max_body_size: 1048576, proxy_buffering_disable: true                      |
            max_body_size: 5000, next_timeout: 60000                                   | max_body_size, next_timeout
            max_body_size: 1048576, read_timeout: 5000                                 | read_timeout
            max_body_size: 1048576, send_timeout: 86400001, next_tries: 11             | send_timeout, next_tries
            max_body_size: 1048576, next_cases: [timeout, '503']                       | next_cases
            max_body_size: 1048576, proxy_buffer_size: 8192, proxy_buffers_number: 4 \
                | proxy_buffer_size, proxy_buffers_number
            """)
    void eachCustomOptionThatEnvoyCannotEnforceIsNamed(String options, String named) {
        cluster.sendManifest(lease, "{" + options + "}");
        cluster.settleWithController(HOST);

        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith(
                        named == null
                                ? "True/Enforced"
                                : "False/Unsupported: Not in force on the HTTPRoute: " + named + ". ");
    }

    @Test
    void aRejectedPolicyIsReportedEvenWithDefaultOptions() {
        cluster.settle(HOST);

        cluster.edit(policy, json -> FakeNginxGateway.report(json, false));

        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False/Unsupported")
                .contains("rejected", "Invalid");
    }

    @Test
    void theNameOfTheSecondPolicyIsShortenedPast253Characters() {
        String label = "a".repeat(57);
        String hostname = String.join(".", label, label, label, label + "a", "b".repeat(19));
        cluster.deploy(aLease().withHost(hostname));

        cluster.settle(hostname);

        String hash = cluster.all("BackendTrafficPolicy")
                .get(0)
                .at("/metadata/labels/akash.network~1route-hash")
                .asText();
        assertThat(cluster.all("BackendTrafficPolicy"))
                .map(each -> each.at("/metadata/name").asText())
                .containsExactlyInAnyOrder(
                        hostname, hostname.substring(0, 232) + "-" + hash.substring(0, 8) + "-idempotent");
    }

    @Test
    void twoHostnamesThatNeedOnePolicyNameDoNotFightOverIt() {
        String other = HOST + "-idempotent";
        cluster.settle(HOST);
        cluster.declare(other, other, lease, true);
        ObjectNode before = cluster.json(idempotentPolicy);

        cluster.settle(other);

        assertThat(cluster.json(idempotentPolicy)).isEqualTo(before);
        assertThat(cluster.plan(HOST).actions()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {targetRefs: [{kind: Gateway, name: akash-gateway}]}                   | StrategicMerge
            {targetRef: {kind: Gateway, name: akash-gateway, sectionName: http}}   | StrategicMerge
            {targetSelectors: [{kind: Gateway, matchLabels: {a: b}}]}              | StrategicMerge
            {targetRefs: [{kind: Gateway, name: another}]}                         | ''
            """)
    void ourPoliciesMergeWithThatOfTheGateway(String spec, String mergeType) {
        cluster.settle(HOST);

        cluster.put(policyByStaff("akash-gateway", spec));
        cluster.settle(HOST);

        assertThat(List.of(policy, idempotentPolicy))
                .map(ref -> cluster.json(ref).at("/spec/mergeType").asText())
                .containsOnly(mergeType);
    }

    @Test
    void anOlderPolicyByStaffOnTheRouteIsLeftInForce() {
        Ref byStaff =
                cluster.put(policyByStaff(lease.namespace(), "{targetRefs: [{kind: HTTPRoute, name: " + HOST + "}]}"));

        settleWith("next_tries: 5");

        assertThat(cluster.documents).containsOnlyKeys(route, byStaff);
        assertThat(cluster.condition(HOST, "OptionsEnforced")).contains("next_tries", "by-staff");
    }

    @Test
    void aFieldThatStaffAddToOurPolicyStays() {
        cluster.settle(HOST);
        cluster.edit(policy, json -> json.withObject("/spec/circuitBreaker").put("maxConnections", 7));

        settleWith("read_timeout: 90000");

        assertThat(cluster.json(policy)
                        .at("/spec/circuitBreaker/maxConnections")
                        .asInt())
                .isEqualTo(7);
    }

    @Test
    void aFilterThatStaffAddAppliesToEveryMethod() {
        cluster.settle(HOST);
        ObjectNode filter = Yaml.object("{type: RequestHeaderModifier, requestHeaderModifier: {remove: [X-Admin]}}");
        cluster.edit(route, json -> json.withArray("/spec/rules/0/filters").add(filter));

        cluster.settle(HOST);

        assertThat(cluster.json(route).at("/spec/rules"))
                .hasSize(2)
                .allSatisfy(rule -> assertThat(rule.get("filters")).containsExactly(filter));
    }

    @Test
    void aPausedRouteIsNotReportedAsOutOfDate() {
        cluster.settleWithController(HOST);

        cluster.edit(route, json -> json.withObject("/metadata/annotations").put(Route.PAUSED, "true"));

        assertThat(cluster.condition(HOST, "Routed")).startsWith("True");
    }

    @Test
    void theOldRouteOfAMoveKeepsServingWhileTheNewOneIsStuckAsAPlaceholder() {
        cluster.settleWithController(HOST);
        ObjectNode serving = cluster.json(route);
        var next =
                new Ref(Kind.HTTP_ROUTE, cluster.deploy(aLease().withHost(HOST)).namespace(), HOST);
        cluster.plan(HOST).actions().forEach(cluster::apply);
        cluster.admit(next);
        cluster.attempt = RetryState.FIRST.failed(next, new Failure(Failure.Type.REFUSED, "no updates"));

        for (int minute = 0; minute < 3; minute++) {
            cluster.settle(HOST);
            cluster.now = cluster.now.plusSeconds(60);
        }

        assertThat(cluster.json(route)).isEqualTo(serving);
    }

    @Test
    void releaseLeavesThePoliciesForTheGoOperator() {
        cluster.settle(HOST);

        assertThat(ReleasePlan.of(cluster.inputs(HOST), cluster))
                .returns(List.of(), ReleasePlan::detachments)
                .returns(List.of(), ReleasePlan::children)
                .returns(List.of(), plan -> plan.effects().losses());
    }

    @Test
    void thePreviewWarnsOnceOfAShorterIdleTimeout() {
        settleWith("read_timeout: 90000");
        cluster.sendManifest(lease, HttpOptions.DEFAULTS);

        assertThat(Preview.of(cluster.plan(HOST).outcome()).changes())
                .flatMap(Preview.Change::shrinks)
                .containsExactly("read_timeout from 90s to 1m");
    }
}
