package hostnameoperator.proxy.envoy;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.Action;
import hostnameoperator.core.RetryState;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.preview.Preview;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.DeletionDelays;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What runs against the real Envoy Gateway have shown, with the statuses that it wrote in those runs. */
class RealEnvoyGatewayTest {
    private static final String HOST = "shop.example.com";
    private static final String OPTIONS =
            "{max_body_size: 1048576, read_timeout: 5000, send_timeout: 5000, next_tries: 3, next_cases: [error]}";
    private static final Failure REFUSAL = new Failure(Failure.Type.REFUSED, "denied");
    private static final DeletionDelays DELAYS = DeletionDelays.DEFAULT;

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = aLease().withHost(HOST);
    private final Lease next = aLease().withHost(HOST);

    @BeforeEach
    void declareAHostname() {
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.controller = "gateway.envoyproxy.io/gatewayclass-controller";
        cluster.deploy(lease);
        cluster.sendManifest(lease, OPTIONS);
    }

    @ParameterizedTest
    @CsvSource({
        "route-accepted, True/Admitted",
        "route-overlapping, True/Admitted",
        "route-without-endpoints, True/Admitted",
        "route-without-service, False/BackendNotFound",
        "route-with-snippets-filter, False/UnsupportedValue"
    })
    void theRoutesStatusDecidesAdmission(String status, String expected) {
        cluster.settle(HOST);
        report(route(lease), status);

        assertThat(cluster.condition(HOST, "Admitted")).startsWith(expected);
    }

    /** The route's policy is always "Overridden" by the rule's, and a merged one has an entry without "Accepted". */
    @ParameterizedTest
    @ValueSource(strings = {"policy-accepted", "policy-merged"})
    void theOptionsAreInForceOnceBothPoliciesAreAccepted(String status) {
        cluster.settle(HOST);
        report(policies(lease).get(0), status);
        assertThat(cluster.condition(HOST, "OptionsEnforced")).startsWith("Unknown/AwaitingController");

        report(policies(lease).get(1), "policy-accepted-for-rule");
        assertThat(cluster.condition(HOST, "OptionsEnforced")).startsWith("True");
    }

    @ParameterizedTest
    @CsvSource({"policy-conflicted, Conflicted", "policy-without-rule, TargetNotFound"})
    void aRejectedPolicyIsReportedWithTheControllersReason(String status, String reason) {
        serve(lease);
        report(policies(lease).get(1), status);

        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False")
                .contains(reason, "read_timeout");
    }

    @Test
    void theStatusesThatRemainAfterAChangeOfClassDoNotCount() {
        cluster.settle(HOST);
        report(route(lease), "route-after-class-change");
        policies(lease).forEach(policy -> report(policy, "policy-after-class-change"));
        cluster.states.clear();

        cluster.controller = "gateway.nginx.org/nginx-gateway-controller";
        cluster.settle(HOST);
        report(route(lease), "route-after-class-change");

        assertThat(cluster.condition(HOST, "Admitted")).startsWith("Unknown/AwaitingController");
        assertThat(policies(lease)).isEmpty();
    }

    /** A policy that came after its route made Envoy answer 503 for every new hostname, for 15 s. */
    @Test
    void aNewRouteGetsItsBackendOnlyAfterItsPoliciesExist() {
        cluster.apply(cluster.plan(HOST).actions().get(0));
        assertThat(cluster.json(route(lease)).findValues("backendRefs")).isEmpty();
        assertThat(paths(lease)).isNotEmpty().doesNotContain("/");

        // The operator restarts at the worst moment.
        cluster.states.clear();
        List<Action> rest = cluster.plan(HOST).actions();
        rest.forEach(cluster::apply);

        assertThat(rest)
                .extracting(action -> action.target().kind().toString())
                .containsExactly("BackendTrafficPolicy", "BackendTrafficPolicy", "HTTPRoute");
        assertThat(cluster.json(route(lease)).findValues("backendRefs")).hasSize(2);
        assertThat(paths(lease)).containsOnly("/");
    }

    @Test
    void aNewRouteServesEvenIfItsPoliciesAreRefused() {
        List<Action> first = cluster.plan(HOST).actions();
        cluster.apply(first.get(0));
        first.stream().skip(1).forEach(policy -> cluster.attempt = cluster.attempt.failed(policy.target(), REFUSAL));

        cluster.settle(HOST);

        assertThat(policies(lease)).isEmpty();
        assertThat(paths(lease)).containsOnly("/");
    }

    @Test
    void thePreviewShowsTheRealRouteAndNotItsPlaceholder() {
        Preview preview = Preview.of(cluster.plan(HOST).outcome());

        assertThat(preview.changes().get(0).fields().toString())
                .contains("backendRefs")
                .doesNotContain("Exact");
    }

    /** Deleting a route that still received requests made Envoy answer some of them with 503. */
    @Test
    void inAMoveTheOldRouteIsDrainedBeforeItIsDeleted() {
        serve(lease);
        JsonNode before = cluster.json(route(lease)).get("spec");
        moveTo(next);
        assertThat(paths(lease)).containsOnly("/");

        pass(DELAYS.handover());
        assertThat(paths(lease)).isNotEmpty().doesNotContain("/");
        assertThat(cluster.json(route(lease)).findValues("backendRefs")).isEqualTo(before.findValues("backendRefs"));

        pass(DELAYS.quiet());
        assertThat(cluster.documents).doesNotContainKey(route(lease));
        assertThat(paths(next)).containsOnly("/");
    }

    @Test
    void aDrainedRouteIsStillDeletedAfterARestart() {
        serve(lease);
        moveTo(next);
        pass(DELAYS.handover());
        cluster.states.clear();
        cluster.bindings.clear();

        pass(Duration.ZERO);
        pass(DELAYS.quiet());

        assertThat(cluster.documents).doesNotContainKey(route(lease));
    }

    @Test
    void aDrainedRouteIsRestoredIfTheHostnameMovesBack() {
        serve(lease);
        JsonNode before = cluster.json(route(lease)).get("spec");
        moveTo(next);
        pass(DELAYS.handover());

        cluster.declare(HOST, HOST, lease, true);
        cluster.settle(HOST);

        assertThat(cluster.json(route(lease)).get("spec")).isEqualTo(before);
    }

    @Test
    void anOldRouteThatCannotBeDrainedIsDeletedInTheEnd() {
        serve(lease);
        moveTo(next);
        cluster.attempt = RetryState.FIRST.failed(route(lease), REFUSAL);
        pass(DELAYS.handover());
        assertThat(paths(lease)).containsOnly("/");

        cluster.attempt = RetryState.FIRST;
        pass(DELAYS.moveLimit());

        assertThat(cluster.documents).doesNotContainKey(route(lease));
    }

    private void serve(Lease served) {
        cluster.settle(HOST);
        report(route(served), served == lease ? "route-accepted" : "route-overlapping");
        report(policies(served).get(0), "policy-accepted");
        report(policies(served).get(1), "policy-accepted-for-rule");
        cluster.settle(HOST);
    }

    private void moveTo(Lease successor) {
        serve(cluster.deploy(successor));
    }

    private void pass(Duration time) {
        cluster.now = cluster.now.plus(time);
        cluster.settle(HOST);
    }

    /** Gives an object a status that Envoy Gateway wrote, as if for the object's current generation. */
    private void report(Ref object, String file) {
        JsonNode status = Yaml.read(Path.of("src/test/resources/envoy-gateway", file + ".yaml"))
                .get(0)
                .get("status");
        long generation = cluster.documents.get(object).meta().generation();
        status.findParents("observedGeneration")
                .forEach(condition -> ((ObjectNode) condition).put("observedGeneration", generation));
        cluster.edit(object, json -> json.set("status", status));
    }

    private List<String> paths(Lease of) {
        return cluster.json(route(of)).get("spec").findValuesAsText("value");
    }

    private List<Ref> policies(Lease of) {
        return cluster.documents.keySet().stream()
                .filter(ref -> ref.kind().toString().equals("BackendTrafficPolicy")
                        && ref.namespace().equals(of.namespace()))
                .toList();
    }

    private static Ref route(Lease of) {
        return new Ref(Kind.HTTP_ROUTE, of.namespace(), HOST);
    }
}
