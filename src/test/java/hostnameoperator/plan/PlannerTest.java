package hostnameoperator.plan;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.HistoryState;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.RetryState;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.proxy.nginx.NginxKinds;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules that depend on time, and the corner cases that are slow to reach on a real cluster. */
class PlannerTest {
    private static final String HOST = "a.example";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deploy(aLease().withHost(HOST));

    private static Ref ingress(Lease of) {
        return new Ref(Kind.INGRESS, of.namespace(), HOST);
    }

    private Set<Ref> routesAfter(double seconds) {
        cluster.now = cluster.now.plusMillis((long) (seconds * 1000));
        cluster.settle(HOST);
        return cluster.documents.keySet();
    }

    private HostnameStatus status() {
        return cluster.settle(HOST).reports().get(0).status();
    }

    @Test
    void aRouteGoesFiveSecondsAfterItsProviderHost() {
        cluster.settle(HOST);
        cluster.hosts.clear();

        assertThat(cluster.settle(HOST).nextCheck()).contains(cluster.now.plusSeconds(5));
        assertThat(routesAfter(4.9)).containsExactly(ingress(lease));
        assertThat(routesAfter(0.1)).isEmpty();
        assertThat(cluster.bindings).isEmpty();
        assertThat(cluster.states.get(HOST).with(HistoryState.NONE)).isEqualTo(ReconcileState.NONE);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -30, 30})
    void theOldRouteOfAMoveGoesAfterThirtySecondsIfTheNewIsNeverAdmitted(int clockErrorInMinutes) {
        cluster.wallOffset = Duration.ofMinutes(clockErrorInMinutes);
        cluster.settle(HOST);
        Lease next = cluster.deploy(aLease().withHost(HOST));

        assertThat(routesAfter(0)).containsExactly(ingress(lease), ingress(next));
        assertThat(routesAfter(29)).hasSize(2);
        assertThat(routesAfter(1)).containsExactly(ingress(next));
    }

    @ParameterizedTest
    @CsvSource({"false, 5", "true, 60"})
    void aSupersededRouteGoesOnceTheProxyHasSettledOrAMinuteHasPassed(boolean busy, int seconds) {
        cluster.settle(HOST);
        cluster.configure(Mode.GATEWAY_API, false);
        var httpRoute = new Ref(Kind.HTTP_ROUTE, lease.namespace(), HOST);
        assertThat(routesAfter(600)).containsExactly(ingress(lease), httpRoute);

        cluster.admit(httpRoute);
        cluster.quietSince = cluster.now;
        for (int second = 0; second < seconds; second++) {
            assertThat(routesAfter(second == 0 ? 0 : 1)).hasSize(2);
            cluster.quietSince = busy ? cluster.now : cluster.quietSince;
        }

        assertThat(routesAfter(1)).containsExactly(httpRoute);
    }

    @Test
    void aChangeOfOwnerBeatsAPauseAndAnInvalidProviderHost() {
        cluster.settle(HOST);
        cluster.edit(
                ingress(lease),
                route -> route.withObject("/metadata/annotations").put(Route.PAUSED, "true"));

        cluster.declare(HOST, HOST, aLease().of(Lease.OTHER_OWNER), false);

        assertThat(routesAfter(0)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({Lease.PROVIDER + ", false", Lease.OTHER_PROVIDER + ", true"})
    void aRouteWithNoBindingOfAnotherLeaseIsOursOnlyIfItsProviderIs(String provider, boolean stays) {
        Ref other = cluster.put(
                aLease().of(Lease.OTHER_OWNER).at(provider).withHost(HOST).routeOfTheGoOperator("Ingress"));

        assertThat(routesAfter(0).contains(other)).isEqualTo(stays);
    }

    @Test
    void anInvalidProviderHostProtectsTheRouteThatBearsItsName() {
        cluster.settle(HOST);

        cluster.declare(HOST, "another.example", lease, false);
        cluster.settle("another.example");

        routesAfter(0);
        assertThat(routesAfter(600)).containsExactly(ingress(lease));
    }

    @Test
    void aBindingThatListsAnEarlierRouteDoesNotMakeAnotherOfItsNameOurs() {
        cluster.settle(HOST);
        cluster.documents.clear();
        ObjectNode foreign = lease.routeOfTheGoOperator("Ingress");
        foreign.withObject("/metadata").remove("labels");
        cluster.put(foreign);

        assertThat(status().reason()).isEqualTo("RouteConflict");
    }

    @Test
    void aFinalizerHoldsWhileItsRouteIsUnreadable() {
        cluster.settle(HOST);
        cluster.hosts.clear();
        cluster.documents.clear();
        cluster.capabilities = new Capabilities(
                Map.of(Kind.INGRESS, Capabilities.Unavailability.FORBIDDEN),
                Set.of(),
                Set.of(NginxKinds.PROXY_POLICY),
                false);

        assertThat(status().state()).isEqualTo(HostnameStatus.State.REMOVING);
        assertThat(cluster.bindings).containsKey(HOST);
    }

    @ParameterizedTest
    @CsvSource({
        "TRANSIENT, 2, PENDING",
        "TRANSIENT, 3, FAILED",
        "NAMESPACE_MISSING, 1, PENDING",
        "FORBIDDEN, 3, FAILED",
        "INVALID, 1, FAILED"
    })
    void pendingTurnsFailedAtTheLimitOrAtOnceIfTheInputCannotWork(
            Failure.Type type, int tries, HostnameStatus.State state) {
        cluster.attempt = new RetryState(tries, Map.of(ingress(lease), new Failure(type, "no")));

        assertThat(status().state()).isEqualTo(state);
    }

    @Test
    void failedStaysSoWhenTheCountStartsOverBeforeItsBindingIsWritten() {
        cluster.manifests.clear();
        assertThat(status().state()).isEqualTo(HostnameStatus.State.PENDING);
        cluster.attempt = new RetryState(3, Map.of());
        cluster.plan(HOST);

        cluster.attempt = RetryState.FIRST;

        assertThat(status().state()).isEqualTo(HostnameStatus.State.FAILED);
    }

    @ParameterizedTest
    @CsvSource({
        "api, true, 80, ServiceNotFound",
        "web, false, 80, ServiceNotFound",
        "web, true, 81, PortNotExposed",
        "web, true, 80, Ready"
    })
    void theServiceMustRunAndExposeThePort(String name, boolean running, int port, String reason) {
        cluster.sendManifest(
                lease,
                new Manifest.Service(
                        name, running, List.of(new Manifest.Expose(port, 8080, Set.of(), HttpOptions.DEFAULTS))));

        assertThat(status().reason()).isEqualTo(reason);
    }

    @ParameterizedTest
    @CsvSource({"a.example, 2", "b.example, 1"})
    void ofSeveralExposesTheOneThatListsTheHostnameWinsOrElseTheFirst(String listed, String bodySize) {
        LongFunction<HttpOptions> body = size -> HttpOptions.of(field -> BigDecimal.valueOf(size), List.of());
        cluster.sendManifest(
                lease,
                new Manifest.Service(
                        "web",
                        true,
                        List.of(
                                new Manifest.Expose(80, 8080, Set.of(), body.apply(1)),
                                new Manifest.Expose(80, 8080, Set.of(listed), body.apply(2)))));

        cluster.settle(HOST);

        assertThat(cluster.json(ingress(lease))
                        .at("/metadata/annotations/nginx.ingress.kubernetes.io~1proxy-body-size")
                        .asText())
                .isEqualTo(bodySize);
    }

    @Test
    void ofTwoProviderHostsThatAreNotNamedAfterTheHostnameTheOlderWins() {
        cluster.hosts.clear();
        cluster.declare("older", HOST, lease, true);
        cluster.now = cluster.now.plusSeconds(1);
        cluster.declare("newer", HOST, lease, true);

        assertThat(cluster.settle(HOST).reports())
                .map(report -> report.name() + " " + report.status().reason())
                .containsExactly("older Ready", "newer HostnameConflict");
    }

    @Test
    void aMirroredStatusIsNotWrittenAgainBecauseTheBindingWasWrittenASecondLater() {
        HostnameStatus mirrored = status();
        cluster.bindings.clear();
        cluster.states.clear();
        cluster.now = cluster.now.plusSeconds(1);
        cluster.settle(HOST);

        ProviderHost host = cluster.hosts.get(HOST);
        cluster.hosts.put(
                HOST,
                new ProviderHost(
                        host.meta(),
                        HOST,
                        host.owner(),
                        host.provider(),
                        host.lease(),
                        host.declaration(),
                        List.of(),
                        0,
                        mirrored.conditionsOnly()));
        var spec = new HostnameOperator.Spec(null, null, null, null, null, null, true, null, null, null, null, null);
        cluster.operators.put(
                "default",
                new HostnameOperator(cluster.newMeta(new Ref(Kind.OPERATOR, "lease", "default")), spec, null, null));
        cluster.capabilities = new Capabilities(Map.of(), Set.of(), Set.of(NginxKinds.PROXY_POLICY), true);

        assertThat(cluster.bindings.get(HOST).status()).isNotEqualTo(mirrored);
        assertThat(cluster.plan(HOST).statusActions()).isEmpty();
    }

    private Ref servedHttpRoute(HttpOptions options) {
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.sendManifest(lease, options);
        var route = new Ref(Kind.HTTP_ROUTE, lease.namespace(), HOST);
        List.copyOf(routesAfter(0)).forEach(cluster::admit);
        List.copyOf(routesAfter(0)).forEach(cluster::admit);
        return route;
    }

    private static HttpOptions options(String field, long value) {
        return HttpOptions.of(
                name -> BigDecimal.valueOf(name.equals(field) ? value : name.equals("max_body_size") ? 1_048_576 : 0),
                List.of());
    }

    @Test
    void aFilterOutlivesItsReferenceEvenIfTheRouteChangesItsGatewayMeanwhile() {
        Ref route = servedHttpRoute(options("next_tries", 5));
        var filter = new Ref(NginxKinds.SNIPPETS_FILTER, lease.namespace(), HOST);
        cluster.edit(filter, json -> json.withObject("/spec/snippets/0").put("value", "client_max_body_size 5;"));
        cluster.admit(filter);
        cluster.edit(route, json -> {
            json.withObject("/spec/parentRefs/0").put("name", "former");
            json.withObject("/metadata").remove("annotations");
        });
        cluster.admit(route);

        cluster.sendManifest(lease, options("max_body_size", 5));

        assertThat(routesAfter(0)).containsExactly(route, filter);
        cluster.admit(route);
        assertThat(routesAfter(0)).containsExactly(route, new Ref(NginxKinds.CLIENT_POLICY, lease.namespace(), HOST));
    }

    @Test
    void aPolicyByStaffIsNotOursJustBecauseTheRouteOwnsIt() {
        servedHttpRoute(options("max_body_size", 5));
        var policy = new Ref(NginxKinds.CLIENT_POLICY, lease.namespace(), HOST);
        cluster.edit(policy, json -> json.withObject("/metadata").remove("labels"));

        cluster.sendManifest(lease, HttpOptions.DEFAULTS);

        assertThat(routesAfter(0)).contains(policy);
    }

    @Test
    void anOldValueThatCannotBeTakenAwayIsReported() {
        Ref route = servedHttpRoute(options("read_timeout", 1500));
        cluster.edit(route, json -> json.withObject("/metadata/annotations").put(Route.PAUSED, "true"));

        cluster.sendManifest(lease, HttpOptions.DEFAULTS);

        assertThat(Condition.find(status().conditions(), Condition.OPTIONS_ENFORCED)
                        .orElseThrow()
                        .message())
                .contains("read_timeout", "earlier value");
    }

    @Test
    void underAnUnusableSpecAHostnameThatMovesKeepsItsKindOfRoute() {
        servedHttpRoute(HttpOptions.DEFAULTS);
        cluster.flagMode = Mode.INGRESS;
        Meta meta = cluster.newMeta(new Ref(Kind.OPERATOR, "lease", "default"));
        cluster.operators.put(
                "default", new HostnameOperator(meta, HostnameOperator.Spec.of(List.of()), "a newer field", null));

        Lease next = cluster.deploy(aLease().withHost(HOST));

        routesAfter(0);
        assertThat(routesAfter(31)).containsExactly(new Ref(Kind.HTTP_ROUTE, next.namespace(), HOST));
    }

    @Test
    void aDeletedBindingIsNotHeldForARouteThatIsUnreadableButWanted() {
        cluster.settle(HOST);
        HostnameBinding binding = cluster.bindings.get(HOST);
        var deleting = new Meta(binding.meta().ref(), "old", "1", 1, cluster.now, true);
        cluster.bindings.put(
                HOST,
                new HostnameBinding(
                        deleting, binding.ownerUid(), binding.finalizers(), true, binding.spec(), binding.status()));
        cluster.capabilities = new Capabilities(
                Map.of(Kind.INGRESS, Capabilities.Unavailability.FORBIDDEN),
                Set.of(),
                Set.of(NginxKinds.PROXY_POLICY),
                false);

        cluster.settle(HOST);

        assertThat(cluster.bindings.get(HOST).meta().deleting()).isFalse();
    }

    @Test
    void aFilterThatCannotBeReadKeepsEveryPolicyOffItsRoute() {
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.capabilities = new Capabilities(
                Map.of(NginxKinds.SNIPPETS_FILTER, Capabilities.Unavailability.FORBIDDEN),
                Set.of(),
                Set.of(NginxKinds.PROXY_POLICY),
                false);
        cluster.sendManifest(lease, HttpOptions.of(field -> BigDecimal.TEN, List.of()));
        ObjectNode route = lease.routeOfTheGoOperator("HTTPRoute");
        route.withArray("/spec/rules/0/filters").add(RandomMutator.filterRef(HOST));
        Ref ref = cluster.put(route);

        assertThat(routesAfter(0)).containsExactly(ref);
        assertThat(FakeNginxGateway.filters(cluster.json(ref))).containsExactly(HOST);
    }
}
