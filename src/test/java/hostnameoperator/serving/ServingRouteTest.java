package hostnameoperator.serving;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.Manifest;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Yaml;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The proxy and the route, and the order of all reasons. */
class ServingRouteTest extends ServingFixture {
    private final Ref httpRoute = new Ref(Kind.HTTP_ROUTE, lease.namespace(), HOST);

    @Test
    void theFirstReasonThatAppliesIsGiven() {
        cluster.applyPolicy("ours", "{hostnames: [%s], allowReserved: true}", HOST);
        Ref older = otherIngress("akash-ingress-class", "/");
        advance(1);
        cluster.configure(Mode.INGRESS, true);
        cluster.hasIngressClass = false;
        proxy("ingress-nginx", Pods.INGRESS_NGINX, Pods.CRASH_LOOPING);
        service("other", "{}");
        noEndpoints();
        networkPolicy("{}");
        probed(502, 502);
        List<Runnable> fixes = List.of(
                () -> cluster.configure(Mode.INGRESS, false),
                () -> cluster.hasIngressClass = true,
                this::readyProxy,
                () -> cluster.documents.remove(older),
                workloads.services::clear,
                workloads.endpointSlices::clear,
                cluster.networkPolicies::clear,
                () -> probed(200));

        List<String> reasons = new ArrayList<>();
        for (Runnable fix : fixes) {
            cluster.settleWithController(HOST);
            reasons.add(serving().replaceFirst("False/(\\w+):.*", "$1"));
            fix.run();
        }

        assertThat(String.join(" ", reasons))
                .isEqualTo("NotRouted NotAdmitted ProxyDown Shadowed ServiceMissing NoReadyEndpoints "
                        + "BlockedByNetworkPolicy ProbeFailed");
        assertThat(serving()).startsWith("True/Serving");
    }

    @Test
    void aRouteWhoseManifestHasGoneStillServes() {
        admitted(Mode.INGRESS);

        cluster.sendManifest(lease, new Manifest.Service("other", true, List.of()));

        assertThat(cluster.condition(HOST, "Ready")).startsWith("False");
        assertThat(serving()).startsWith("True/Serving");
    }

    @Test
    void aHostnameWithoutARouteGivesTheCause() {
        cluster.configure(Mode.INGRESS, true);

        assertThat(serving()).startsWith("False/NotRouted").contains("spec.suspend");
    }

    @Test
    void aProviderHostThatLosesItsHostnameIsNotRouted() {
        admitted(Mode.INGRESS);
        cluster.declare("second", HOST, aLease(), true);

        assertThat(cluster.settle(HOST).reports())
                .map(report -> report.serving().result().reason())
                .containsExactly("Serving", "NotRouted");
    }

    @ParameterizedTest
    @EnumSource(names = {"INGRESS", "GATEWAY_API"})
    void aNewRouteIsStartingForTwoMinutes(Mode mode) {
        cluster.flagMode = mode;
        assertThat(serving()).startsWith("Unknown/Starting");
        assertThat(cluster.plan(HOST).nextCheck()).contains(cluster.now.plusSeconds(120));

        advance(120);

        assertThat(serving()).startsWith("False/NotAdmitted").contains("two minutes");
    }

    @ParameterizedTest
    @ValueSource(ints = {-30, 30})
    void aStepOfTheWallClockDoesNotMoveTheEndOfStarting(int minutes) {
        cluster.settle(HOST);

        cluster.wallOffset = Duration.ofMinutes(minutes);

        assertThat(serving()).startsWith("Unknown/Starting");
        advance(120);
        assertThat(serving()).startsWith("False/NotAdmitted");
    }

    @Test
    void anEditedRouteKeepsServingWhileTheGatewayCatchesUp() {
        admitted(Mode.GATEWAY_API);
        advance(600);

        cluster.edit(
                httpRoute, route -> route.withObject("/spec/rules/0/timeouts").put("request", "5s"));

        assertThat(cluster.condition(HOST, "Admitted")).startsWith("Unknown");
        assertThat(serving()).startsWith("True");
    }

    @Test
    void anOldRouteThatWasMovedFromAnotherGatewayGetsItsOwnTwoMinutes() {
        admitted(Mode.GATEWAY_API);
        advance(600);

        cluster.edit(
                httpRoute,
                route -> route.withObject("/status/parents/0/parentRef").put("name", "former"));
        assertThat(serving()).startsWith("Unknown/Starting");

        advance(120);
        assertThat(serving()).startsWith("False/NotAdmitted");
    }

    @Test
    void aRouteThatOutlivesItsProviderHostStillServes() {
        admitted(Mode.INGRESS);
        cluster.configure(Mode.INGRESS, true);

        cluster.hosts.clear();

        assertThat(cluster.condition(HOST, "Ready")).startsWith("False/Removing");
        assertThat(serving()).startsWith("True");
    }

    @Test
    void aDeletedGatewayIsNamed() {
        admitted(Mode.GATEWAY_API);
        cluster.hasGateway = false;

        assertThat(serving()).startsWith("False/NotAdmitted: Gateway akash-gateway/akash-gateway does not exist");
    }

    @ParameterizedTest
    @CsvSource({"NotAllowedByListeners, NotAdmitted", "BackendNotFound, ServiceMissing"})
    void aProxyThatMissesTheBackendHasNotRejectedTheRoute(String proxySays, String reason) {
        admitted(Mode.GATEWAY_API);
        workloads.unavailableByPlural.put("services", Capabilities.Unavailability.FORBIDDEN);

        cluster.edit(
                httpRoute,
                route -> route.withObject("/status/parents/0/conditions/1")
                        .put("status", "False")
                        .put("reason", proxySays));

        assertThat(serving()).startsWith("False/" + reason).contains(proxySays);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INGRESS     | any           | app.kubernetes.io/name: ingress-nginx                                   | true
            INGRESS     | any           | app.kubernetes.io/name: ingress-nginx, app.kubernetes.io/component: job | false
            INGRESS     | akash-gateway | gateway.networking.k8s.io/gateway-name: akash-gateway                   | false
            GATEWAY_API | akash-gateway | gateway.networking.k8s.io/gateway-name: akash-gateway                   | true
            GATEWAY_API | elsewhere     | gateway.networking.k8s.io/gateway-name: akash-gateway                   | false
            GATEWAY_API | envoy         | gateway.envoyproxy.io/owning-gateway-name: akash-gateway                | true
            GATEWAY_API | envoy         | gateway.envoyproxy.io/owning-gateway-name: other                        | false
            """)
    void onlyTheRoutesOwnProxyCanBeDown(Mode mode, String namespace, String labels, boolean own) {
        admitted(mode);

        proxy(namespace, "{" + labels + "}", Pods.UNSCHEDULABLE);

        assertThat(serving()).matches(own ? "False/ProxyDown.* " + namespace + " .*Unschedulable." : "True.*");
    }

    @Test
    void anIngressNginxForAnotherClassIsNotOurProxy() {
        admitted(Mode.INGRESS);
        ObjectNode pod = Pods.of("internal", "proxy", Pods.INGRESS_NGINX, Pods.CRASH_LOOPING);
        pod.withArray("/spec/containers/0/args").add("--controller-class=example.com/internal");

        workloads.proxyPods.add(decode(pod));

        assertThat(serving()).startsWith("True");
    }

    @Test
    void aLeftoverIngressNginxIsNotTheProxyOfAnotherController() {
        cluster.ingressController = "traefik.io/ingress-controller";
        admitted(Mode.INGRESS);

        proxy("ingress-nginx", Pods.INGRESS_NGINX, Pods.CRASH_LOOPING);

        assertThat(serving()).startsWith("True");
    }

    @Test
    void anIngressThatLosesItsAddressWithItsProxyHasTwoMinutesOnceThatIsBack() {
        admitted(Mode.INGRESS);
        advance(600);
        cluster.edit(new Ref(Kind.INGRESS, lease.namespace(), HOST), route -> route.remove("status"));
        assertThat(serving()).startsWith("Unknown/Starting");

        proxy("ingress-nginx", Pods.INGRESS_NGINX, Pods.CRASH_LOOPING);
        advance(600);
        assertThat(serving()).startsWith("False/ProxyDown");

        readyProxy();
        assertThat(serving()).startsWith("Unknown/Starting");
        advance(120);
        assertThat(serving()).startsWith("False/NotAdmitted");
    }

    @Test
    void aDeadProxyStaysTheSharedCauseWhileTheCachesSync() {
        admitted(Mode.INGRESS);
        proxy("ingress-nginx", Pods.INGRESS_NGINX, Pods.CRASH_LOOPING);
        Cause before = report().serving().cause().orElseThrow();

        workloads.synced = false;

        assertThat(report().serving().cause()).contains(before);
    }

    @Test
    void hostnamesBehindOneDeadProxyShareTheirCause() {
        admitted(Mode.INGRESS);
        cluster.settleWithController(
                cluster.deploy(aLease().withHost("b.example")).host());

        proxy("ingress-nginx", Pods.INGRESS_NGINX, Pods.CRASH_LOOPING);

        assertThat(cluster.settle("b.example").reports().get(0).serving().cause())
                .isPresent()
                .isEqualTo(report().serving().cause());
    }

    @Test
    void withTwoRoutesTheSiteIsDownOnlyIfBothAre() {
        admitted(Mode.BOTH);

        cluster.hasGateway = false;
        assertThat(serving()).startsWith("True").contains("the HTTPRoute does not serve");

        cluster.hasIngressClass = false;
        assertThat(serving()).startsWith("False/NotAdmitted");
    }

    @ParameterizedTest
    @CsvSource({
        "akash-ingress-class, /, -5, False/Shadowed: The older Ingress staff/other",
        "akash-ingress-class, /, 5, True",
        "akash-ingress-class, /.well-known/acme-challenge/abc, -5, True",
        "internal, /, -5, True"
    })
    void onlyAnOlderIngressForEveryPathOnTheSameClassShadows(String className, String path, int age, String result) {
        admitted(Mode.INGRESS);
        advance(age);

        otherIngress(className, path);

        assertThat(serving()).startsWith(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: akash-gateway                     | {}                           | False/Shadowed
            name: akash-gateway, sectionName: http  | {}                           | False/Shadowed
            name: akash-gateway, sectionName: other | {}                           | True
            name: internal                          | {}                           | True
            name: akash-gateway                     | {path: {value: /api}}        | True
            name: akash-gateway                     | {headers: [{name: canary}]}  | True
            """)
    void anOlderHttpRouteShadowsOnlyIfItTakesEveryRequest(String parent, String match, String result) {
        cluster.put(Yaml.object("""
                kind: HTTPRoute
                metadata: {name: other, namespace: akash-gateway}
                spec: {parentRefs: [{%s}], hostnames: [%s], rules: [{matches: [%s]}]}
                """, parent, HOST, match));
        advance(1);
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.settleWithController(HOST);

        assertThat(serving()).startsWith(result);
        assertThat(cluster.documents.containsKey(httpRoute)).isEqualTo(result.equals("True"));
    }
}
