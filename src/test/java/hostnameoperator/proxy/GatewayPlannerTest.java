package hostnameoperator.proxy;

import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.Mode;
import hostnameoperator.core.Action;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Yaml;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which implementation a route is written for, and what happens when that changes. */
class GatewayPlannerTest {
    private static final String HOST = "shop.example.com";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));
    private final Ref route = new Ref(Kind.HTTP_ROUTE, lease.namespace(), HOST);

    @BeforeEach
    void askForOptions() {
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.sendManifest(lease, "{max_body_size: 5000, next_tries: 5}");
    }

    private void settleOn(String controller) {
        cluster.controller = controller;
        cluster.settleWithController(HOST);
    }

    /** Which implementation's objects and route fields are in the cluster, and nothing of another's. */
    private String form() {
        JsonNode json = cluster.json(route);
        String found = cluster.documents.keySet().stream()
                        .map(ref -> ref.kind().toString())
                        .sorted()
                        .collect(joining(" "))
                + " " + json.at("/spec/rules").size() + " " + json.findValuesAsText("request")
                + FakeNginxGateway.filters(json);
        return switch (found) {
            case "BackendTrafficPolicy BackendTrafficPolicy HTTPRoute 2 [0s, 0s][]" -> "envoy";
            case "ClientSettingsPolicy HTTPRoute SnippetsFilter 1 [][shop.example.com]" -> "nginx";
            case "HTTPRoute 1 [][]" -> "standard";
            default -> found;
        };
    }

    /** Does what a migration command does, in a process of its own. */
    private void migrateToEnvoy() {
        ReconcileState operatorState = cluster.states.remove(HOST);
        cluster.provider = "envoy";
        cluster.settle(HOST);
        cluster.admit(route);
        cluster.settle(HOST);
        cluster.provider = "auto";
        cluster.states.put(HOST, operatorState);
    }

    @ParameterizedTest
    @CsvSource({
        "auto, " + FakeCluster.ENVOY + ", envoy",
        "auto, " + FakeCluster.NGINX + ", nginx",
        "auto, gateway.envoyproxy.io/public-controller, envoy",
        "auto, gateway.nginx.org/public-controller, nginx",
        "auto, example.com/other, standard",
        "auto, gateway.envoyproxy.io.example.com/other, standard",
        "nginx, example.com/other, nginx",
        "auto, , nginx",
        "envoy, " + FakeCluster.NGINX + ", envoy",
        "nginx, " + FakeCluster.ENVOY + ", nginx",
        "standard, " + FakeCluster.ENVOY + ", standard"
    })
    void autoFollowsTheClassAndAnExplicitProviderIsObeyed(String provider, String controller, String expected) {
        cluster.provider = provider;

        settleOn(controller);

        assertThat(form()).isEqualTo(expected);
        assertThat(cluster.plan(HOST).reports().get(0).gatewayProvider()).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(
            value = {"example.com/other", "unknown"},
            nullValues = "unknown")
    void aTimeoutThatStaffTurnedOffStaysUnlessTheControllerIsNginx(String controller) {
        settleOn(FakeCluster.NGINX);
        cluster.controller = controller;
        cluster.edit(route, json -> json.withObject("/spec/rules/0/timeouts").put("request", "0s"));

        cluster.settle(HOST);

        assertThat(cluster.json(route).findValuesAsText("request")).containsExactly("0s");
        assertThat(cluster.all("BackendTrafficPolicy")).isEmpty();
    }

    @Test
    void optionsEnforcedNamesAnUnknownControllerUnlessStaffHaveChosenTheProvider() {
        String remark = "controller example.com/other is unknown, so the gateway provider is standard";
        settleOn("example.com/other");
        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False/Unsupported")
                .contains("max_body_size", remark);

        cluster.sendManifest(lease, HttpOptions.DEFAULTS);
        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("True")
                .contains(remark);

        cluster.applyPolicy("grpc", "{hostnames: [%s], backendProtocol: h2c}", HOST);
        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False")
                .contains(remark);

        cluster.provider = "standard";
        assertThat(cluster.condition(HOST, "OptionsEnforced")).doesNotContain("unknown");
    }

    @ParameterizedTest
    @CsvSource({"gateway.envoyproxy.io/public-controller, envoy", "example.com/other, standard"})
    void aRouteThatWasWrittenForNginxKeepsItsBackendWhileItGetsItsControllersForm(String controller, String expected) {
        cluster.provider = "nginx";
        settleOn(controller);
        String uid = cluster.documents.get(route).meta().uid();

        cluster.provider = "auto";
        cluster.states.clear();
        for (Action action : cluster.plan(HOST).actions()) {
            cluster.apply(action);

            assertThat(cluster.documents.get(route).meta().uid()).isEqualTo(uid);
            assertThat(cluster.json(route).at("/spec/rules")).allMatch(rule -> rule.has("backendRefs"));
            assertThat(cluster.all("SnippetsFilter"))
                    .hasSizeGreaterThanOrEqualTo(
                            FakeNginxGateway.filters(cluster.json(route)).size());
        }

        assertThat(form()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"gateway.envoyproxy.io/public-controller, envoy", "gateway.nginx.org/public-controller, nginx"})
    void anAllowListThatAnExplicitProviderEnforcedStaysAsItIsUnderAuto(String controller, String provider) {
        cluster.applyPolicy("office", "{hostnames: [%s], allowFrom: [192.0.2.0/24]}", HOST);
        cluster.provider = provider;
        settleOn(controller);

        cluster.provider = "auto";
        cluster.states.clear();

        assertThat(cluster.plan(HOST).actions()).isEmpty();
        assertThat(cluster.condition(HOST, "Routed")).startsWith("True");
    }

    @ParameterizedTest
    @CsvSource({
        "gateway.envoyproxy.io/public-controller, true",
        "gateway.nginx.org/public-controller, true",
        "example.com/other, false"
    })
    void aSiteThatWasClosedForItsAllowListOpensOnlyOnceItsControllerHasAcceptedTheList(
            String controller, boolean enforces) {
        settleOn("example.com/other");
        cluster.applyPolicy("office", "{hostnames: [%s], allowFrom: [192.0.2.0/24]}", HOST);
        settleOn("example.com/other");

        cluster.controller = controller;
        cluster.states.clear();
        cluster.settle(HOST);
        assertThat(cluster.json(route).findValues("backendRefs")).isEmpty();

        settleOn(controller);
        assertThat(cluster.json(route).findValues("backendRefs").isEmpty()).isEqualTo(!enforces);
        assertThat(cluster.documents.values().stream()
                        .filter(document -> !document.meta().ref().equals(route))
                        .anyMatch(document -> document.json().contains("192.0.2.0/24")))
                .isEqualTo(enforces);
    }

    @Test
    void aSwitchToEnvoyNeedsNoStatusFromEitherController() {
        settleOn(FakeCluster.NGINX);

        cluster.controller = FakeCluster.ENVOY;
        cluster.settle(HOST);

        assertThat(form()).isEqualTo("envoy");
    }

    @Test
    void aSwitchBackRemovesPoliciesThatWeHaveJustWritten() {
        cluster.controller = FakeCluster.ENVOY;
        cluster.settle(HOST);

        cluster.controller = FakeCluster.NGINX;
        cluster.settle(HOST);

        assertThat(cluster.all("BackendTrafficPolicy")).isEmpty();
        settleOn(FakeCluster.NGINX);
        assertThat(form()).isEqualTo("nginx");
    }

    @Test
    void aSwitchBackDuringARestartRemovesPoliciesThatEnvoyHasReportedOn() {
        settleOn(FakeCluster.ENVOY);
        cluster.states.clear();

        settleOn(FakeCluster.NGINX);

        assertThat(form()).isEqualTo("nginx");
    }

    @Test
    void theFormerControllersStatusDoesNotAdmitARoute() {
        cluster.provider = "envoy";
        settleOn(FakeCluster.NGINX);
        assertThat(cluster.condition(HOST, "Admitted")).startsWith("True");

        cluster.controller = FakeCluster.ENVOY;

        assertThat(cluster.condition(HOST, "Admitted")).startsWith("Unknown/AwaitingController");
    }

    @ParameterizedTest
    @ValueSource(strings = {FakeCluster.ENVOY, FakeCluster.NGINX})
    void aDeletedGatewayOrAnUnreadableClassChangesNothing(String controller) {
        cluster.flagMode = null;
        cluster.hasIngressClass = false;
        settleOn(controller);
        cluster.states.clear();

        cluster.controller = null;
        assertThat(cluster.plan(HOST).actions()).isEmpty();
        cluster.hasGateway = false;
        assertThat(cluster.plan(HOST).actions()).isEmpty();
    }

    @Test
    void aRestartDoesNotRenewTheWaitForAMigration() {
        settleOn(FakeCluster.NGINX);
        migrateToEnvoy();
        Instant end = cluster.now.plus(Duration.ofMinutes(30));

        cluster.now = end.minusSeconds(60);
        cluster.states.clear();

        assertThat(cluster.settle(HOST).nextCheck()).contains(end);
        cluster.wallOffset = Duration.ofHours(1);
        assertThat(cluster.settle(HOST).nextCheck()).contains(end);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -45, 45})
    void aMigrationBySomeoneElseIsLeftAloneForThirtyMinutes(int clockErrorInMinutes) {
        cluster.wallOffset = Duration.ofMinutes(clockErrorInMinutes);
        settleOn(FakeCluster.NGINX);
        migrateToEnvoy();
        cluster.settle(HOST);
        Instant end = cluster.now.plus(Duration.ofMinutes(30));

        cluster.now = end.minusSeconds(1);
        assertThat(cluster.settle(HOST).nextCheck()).contains(end);
        assertThat(form()).isEqualTo("envoy");
        assertThat(cluster.condition(HOST, "Ready")).startsWith("True");
        assertThat(cluster.condition(HOST, "OptionsEnforced")).contains("prepared for envoy", end.toString());

        cluster.now = end;
        settleOn(FakeCluster.NGINX);
        assertThat(form()).isEqualTo("nginx");
    }

    @Test
    void aMigrationThatHasWrittenOnlyItsFirstPolicyIsNotDisturbed() {
        settleOn(FakeCluster.NGINX);
        cluster.put(Yaml.object(
                "{kind: BackendTrafficPolicy, metadata: {name: %1$s, namespace: '%2$s', annotations: {akash.network/route-name: %1$s}}, spec: {}}",
                HOST, lease.namespace()));

        assertThat(cluster.plan(HOST).actions()).isEmpty();
    }

    @Test
    void aChangeOfBackendReachesBothRulesDuringAMigration() {
        settleOn(FakeCluster.NGINX);
        migrateToEnvoy();
        cluster.edit(
                route, json -> json.findParents("port").forEach(backend -> ((ObjectNode) backend).put("port", 81)));

        cluster.settle(HOST);

        assertThat(cluster.json(route).at("/spec/rules").findValuesAsText("port"))
                .containsExactly("80", "80");
    }

    @Test
    void anExplicitProviderUndoesAMigrationAtOnce() {
        settleOn(FakeCluster.NGINX);
        migrateToEnvoy();

        cluster.provider = "nginx";
        settleOn(FakeCluster.NGINX);

        assertThat(form()).isEqualTo("nginx");
    }
}
