package hostnameoperator.operator;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Planner;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class UnknownInputsTest {
    private static final String HOST = "a.example";
    private static final String ALLOW_LIST = "nginx.ingress.kubernetes.io/whitelist-source-range";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));

    private void configure(Mode mode, Map<String, String> annotations) {
        var spec = new HostnameOperator.Spec(
                null, mode, "internal", null, annotations, null, null, null, null, null, null, null);
        cluster.operators.put(
                "default",
                new HostnameOperator(cluster.newMeta(new Ref(Kind.OPERATOR, "lease", "default")), spec, null, null));
    }

    /** As after a restart, when the kind cannot be listed. */
    private void hide(Kind kind, Capabilities.Unavailability why) {
        cluster.restrict(why, kind);
        cluster.states.clear();
        cluster.documents.keySet().removeIf(ref -> ref.kind() == kind);
        cluster.hasGateway &= kind != Kind.GATEWAY;
        cluster.hasIngressClass &= kind != Kind.INGRESS_CLASS;
        cluster.controller = kind == Kind.GATEWAY_CLASS ? null : cluster.controller;
        if (kind == Kind.OPERATOR) {
            cluster.operators.clear();
        }
        if (kind == Kind.BINDING) {
            cluster.bindings.clear();
        }
    }

    static Stream<Arguments> optionalKindsOnEachGateway() {
        return Planner.watchedKinds().stream()
                .filter(kind -> !kind.required())
                .flatMap(kind -> Stream.of(FakeCluster.NGINX, FakeCluster.ENVOY)
                        .map(controller -> Arguments.of(kind, controller)));
    }

    @ParameterizedTest
    @MethodSource("optionalKindsOnEachGateway")
    void aKindThatFailsToListCausesNoWrite(Kind kind, String controller) {
        cluster.controller = controller;
        cluster.sendManifest(lease, "{max_body_size: 5000, read_timeout: 1000, next_tries: 2, next_cases: [error]}");
        configure(Mode.BOTH, Map.of());
        cluster.settleWithController(HOST);
        assertThat(cluster.documents).hasSizeGreaterThan(2);

        hide(kind, Capabilities.Unavailability.FAILING);

        assertThat(cluster.plan(HOST).actions()).isEmpty();
        assertThat(cluster.plan(HOST).deletions()).isEmpty();
    }

    @Test
    void aRouteWithAnnotationsFromASpecKeepsThemAndItsClassWhileHostnameOperatorsAreForbidden() {
        configure(Mode.INGRESS, Map.of(ALLOW_LIST, "203.0.113.0/24"));
        cluster.settle(HOST);
        hide(Kind.OPERATOR, Capabilities.Unavailability.FORBIDDEN);
        cluster.sendManifest(lease, "{max_body_size: 5000}");

        assertThat(cluster.condition(HOST, "Routed")).contains("may not list and watch hostnameoperators");
        assertThat(cluster.all("Ingress").get(0).toString()).contains(ALLOW_LIST, "internal", "5000");
    }

    @Test
    void otherRoutesFollowTheFlagsWhileHostnameOperatorsAreForbidden() {
        hide(Kind.OPERATOR, Capabilities.Unavailability.FORBIDDEN);
        cluster.settle(HOST);
        var ingress = new Ref(Kind.INGRESS, lease.namespace(), HOST);
        cluster.edit(ingress, route -> route.withObject("/spec").put("ingressClassName", "other"));

        cluster.settle(HOST);

        assertThat(cluster.json(ingress).at("/spec/ingressClassName").asText()).isEqualTo("akash-ingress-class");
    }

    @Test
    void aFailingGatewayKindDoesNotHoldBackAProviderThatUsesOnlyIngresses() {
        cluster.settle(HOST);
        hide(Kind.GATEWAY, Capabilities.Unavailability.FAILING);
        configure(Mode.INGRESS, Map.of(ALLOW_LIST, "203.0.113.0/24"));

        cluster.settle(HOST);

        assertThat(cluster.all("Ingress").get(0).toString()).contains(ALLOW_LIST);
    }

    @Test
    void failingIngressClassesDoNotTurnADetectedGatewayModeIntoIngress() {
        cluster.flagMode = null;
        cluster.hasIngressClass = false;
        cluster.settle(HOST);
        hide(Kind.INGRESS_CLASS, Capabilities.Unavailability.FAILING);

        cluster.settle(cluster.deploy(aLease().withHost("new.example")).host());

        assertThat(cluster.all("HTTPRoute")).hasSize(2);
        assertThat(cluster.all("Ingress")).isEmpty();
    }

    @Test
    void theOldRouteStaysWhileItsReplacementCannotBeRead() {
        cluster.settleWithController(HOST);
        cluster.configure(Mode.GATEWAY_API, false);
        cluster.settleWithController(HOST);
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, Kind.HTTP_ROUTE);
        cluster.now = cluster.now.plusSeconds(600);

        cluster.settle(HOST);

        assertThat(cluster.all("Ingress")).hasSize(1);
    }
}
