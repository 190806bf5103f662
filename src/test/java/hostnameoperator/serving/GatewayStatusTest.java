package hostnameoperator.serving;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.Finding;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.OperatorStatusBuilder;
import hostnameoperator.status.advice.Advice;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What follows from the status of a Gateway and of its listeners, and from a missing address. */
class GatewayStatusTest extends ServingFixture {
    private static final String OTHER = "other.example";
    private static final String HTTP = "{name: http, protocol: HTTP}";
    private static final String BOTH = HTTP + ", {name: https, protocol: HTTPS}";
    private static final String NO_CERTIFICATE = """
            {name: https, conditions: [
              {type: ResolvedRefs, status: 'False', reason: InvalidCertificateRef, message: No such Secret.},
              {type: Programmed, status: 'False', reason: Invalid}]}""";

    private final Ref httpRoute = new Ref(Kind.HTTP_ROUTE, lease.namespace(), HOST);

    @BeforeEach
    void serve() {
        cluster.hasGateway = false;
        programmed("Programmed");
        admitted(Mode.GATEWAY_API);
        advance(600);
    }

    private void programmed(String reason) {
        gateway(reason, HTTP, "");
    }

    private void gateway(String reason, String listeners, String statuses) {
        cluster.others.clear();
        cluster.others.add(Gateway.decode(
                cluster.newMeta(new Ref(Kind.GATEWAY, "akash-gateway", "akash-gateway")),
                Yaml.object(
                        """
                        {spec: {gatewayClassName: akash, listeners: [%s]}, status: {listeners: [%s], conditions: [
                          {type: Programmed, status: '%s', reason: %s, message: Its words., lastTransitionTime: '%s'}]}}
                        """,
                        listeners, statuses, reason.equals("Programmed") ? "True" : "False", reason, cluster.now)));
    }

    private void proxyPod(String status) {
        workloads.proxyPods.clear();
        proxy("akash-gateway", "{gateway.networking.k8s.io/gateway-name: akash-gateway}", status);
    }

    private void deployOther() {
        cluster.settleWithController(cluster.deploy(aLease().withHost(OTHER)).host());
    }

    private List<String> findings() {
        List<HostnameReport> reports = Stream.of(HOST, OTHER)
                .flatMap(host -> cluster.settle(host).reports().stream())
                .toList();
        return Finding.of(reports).stream()
                .map(found -> "%s %d, %d down"
                        .formatted(found.problem().reason(), found.hostnames().size(), found.down()))
                .toList();
    }

    private String summary(String host) {
        return Advice.of(cluster.settle(host).reports().get(0), cluster, "lease")
                .summary();
    }

    private HostnameOperator.Status operator() {
        return new OperatorStatusBuilder(cluster, cluster.flags())
                .statuses(List.of(report()), Map.of(), cluster.now)
                .get("default");
    }

    private static List<Condition> butServing(List<Condition> conditions) {
        return conditions.stream()
                .filter(condition -> !condition.type().equals(Condition.SERVING))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"AddressNotAssigned", "AddressNotUsable"})
    void aGatewayWithoutAnAddressChangesNoStatusOfAHostnameAndGetsOneNote(String reason) {
        proxyPod(Pods.READY);
        HostnameStatus before = report().status();

        programmed(reason);

        assertThat(report().status()).isEqualTo(before);
        assertThat(findings()).isEmpty();
        assertThat(report().serving().links())
                .filteredOn(link -> link.message().contains(reason))
                .singleElement()
                .matches(link -> link.state() == LinkStatus.State.OK);
        assertThat(operator().conditions())
                .filteredOn(condition -> condition.message().contains(reason))
                .singleElement()
                .matches(condition -> condition.result().isTrue());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aProxyThatRestartsChangesOnlyServing(boolean podsAreKnown) {
        HostnameStatus before = report().status();
        List<Condition> ofOperator = operator().conditions();

        if (podsAreKnown) {
            proxyPod(Pods.CRASH_LOOPING);
            report();
        }
        programmed("NoResources");

        assertThat(cluster.plan(HOST).actions()).isEmpty();
        assertThat(cluster.plan(HOST).statusActions()).hasSize(podsAreKnown ? 0 : 1);
        assertThat(serving()).startsWith("False/ProxyDown");
        assertThat(report().progress().retrying()).isFalse();
        assertThat(report().status().state()).isEqualTo(HostnameStatus.State.ACTIVE);
        assertThat(butServing(report().status().conditions())).isEqualTo(butServing(before.conditions()));
        assertThat(butServing(operator().conditions())).isEqualTo(butServing(ofOperator));

        proxyPod(Pods.READY);
        assertThat(serving()).as("before the Gateway has caught up").startsWith("True");
    }

    @Test
    void aRouteThatWaitsForAProxyWithNoReplicaSharesItsCause() {
        programmed("NoResources");
        cluster.settle(cluster.deploy(aLease().withHost(OTHER)).host());

        advance(600);

        assertThat(findings()).containsExactly("ProxyDown 2, 2 down");
    }

    @Test
    void afterAFailedReloadOnlyOlderRoutesServeWhateverAProbeGets() {
        proxyPod(Pods.READY);
        programmed("Invalid");
        advance(5);
        deployOther();
        probed(404);

        assertThat(serving()).startsWith("True");
        assertThat(cluster.condition(OTHER, "Serving"))
                .startsWith("False/NotAdmitted")
                .contains("Its words.");
        assertThat(findings()).containsExactly("GatewayNotProgrammed 2, 1 down");
        assertThat(summary(OTHER))
                .isEqualTo("The site is down, because the Gateway's proxy cannot load its configuration.");

        advance(5);
        programmed("Invalid");
        cluster.states.clear();
        assertThat(findings())
                .as("after a restart, although the Gateway has renewed its time")
                .containsExactly("GatewayNotProgrammed 2, 1 down");

        programmed("Programmed");
        assertThat(findings()).isEmpty();
    }

    @Test
    void aRouteThatIsChangedAfterAFailedReloadIsNotLoaded() {
        proxyPod(Pods.READY);
        programmed("Invalid");

        cluster.edit(
                httpRoute, route -> route.withObject("/spec/rules/0/timeouts").put("request", "5s"));
        cluster.admit(httpRoute);
        cluster.edit(
                httpRoute,
                route -> route.withObject("/status/parents/0/conditions/0")
                        .put("lastTransitionTime", cluster.now.toString()));

        assertThat(serving()).startsWith("False/NotAdmitted: The proxy has not loaded");
    }

    @Test
    void aGatewayThatFailsCountsAgainstAnOlderRouteIfNothingShowsThatItsProxyRuns() {
        programmed("Invalid");

        assertThat(report().serving().cause().map(Cause::fault)).contains(Fault.NOT_PROGRAMMED);
        assertThat(findings()).containsExactly("GatewayNotProgrammed 1, 1 down");

        probed(200);
        assertThat(findings()).containsExactly("GatewayNotProgrammed 1, 0 down");
    }

    @Test
    void aListenerWithoutItsCertificateIsOneFindingAndTakesDownOnlyRoutesThatHaveNoOther() {
        cluster.applyOperator("secure", "domains: [%s], gateway: {sectionName: https}", OTHER);
        gateway("Programmed", BOTH, NO_CERTIFICATE);
        deployOther();
        probed(404);

        assertThat(findings()).containsExactly("ListenerInvalid 2, 1 down");
        assertThat(cluster.condition(HOST, "Ready")).startsWith("True");
        assertThat(cluster.condition(HOST, "GatewayReady"))
                .contains("https", "InvalidCertificateRef", "No such Secret");
        assertThat(summary(HOST)).endsWith(", but a listener of the Gateway does not serve.");
        assertThat(summary(OTHER)).isEqualTo("The site is down, because a listener of the Gateway does not serve.");
        assertThat(report().tenantAdvice()).isEmpty();

        gateway("Programmed", BOTH, "");
        assertThat(findings()).isEmpty();
        assertThat(report().status().condition("GatewayReady")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            protocol: HTTPS                                            | true
            protocol: HTTPS, hostname: shop.example                    | true
            protocol: HTTPS, hostname: "*.example"                     | true
            protocol: HTTPS, hostname: "*.shop.example"                | false
            protocol: HTTPS, hostname: grafana.example                 | false
            protocol: HTTPS, allowedRoutes: {namespaces: {from: Same}} | false
            protocol: TLS                                              | false
            """)
    void onlyAListenerThatTakesTheRouteCounts(String fields, boolean counts) {
        gateway("Programmed", HTTP + ", {name: https, " + fields + "}", NO_CERTIFICATE);

        assertThat(report().needsAttention()).isEqualTo(counts);
        assertThat(serving()).startsWith("True");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: Conflicted, status: "True", reason: ProtocolConflict}                        | False
            {type: Accepted, status: "False", reason: PortUnavailable}                          | False
            {type: Programmed, status: "False", reason: Invalid}                                | False
            {type: Programmed, status: "False", reason: Pending}                                | True
            {type: Conflicted, status: "False", reason: NoConflicts}                            | True
            {type: Programmed, status: "True"}, {type: ResolvedRefs, status: "False", reason: X} | True
            """)
    void aListenerIsBrokenOnlyIfItsControllerSaysSo(String conditions, String serving) {
        gateway("Programmed", HTTP, "{name: http, conditions: [" + conditions + "]}");

        assertThat(serving()).startsWith(serving);
    }

    @Test
    void aFailedReloadThatEachListenerRepeatsTakesNoOlderRouteDown() {
        proxyPod(Pods.READY);

        gateway("Invalid", HTTP, "{name: http, conditions: [{type: Programmed, status: 'False', reason: Invalid}]}");

        assertThat(findings()).containsExactly("GatewayNotProgrammed 1, 0 down");
    }

    @Test
    void aHostnameWithItsOwnListenerDoesNotNeedTheGatewaysCertificate() {
        cluster.edit(
                httpRoute,
                route -> route.withArray("/spec/parentRefs").add(Yaml.object("{kind: ListenerSet, name: staff}")));

        gateway("Programmed", BOTH, NO_CERTIFICATE);

        assertThat(findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Programmed, http, false",
        "AddressNotAssigned, http, false",
        "NoResources, http, true",
        "Invalid, http, true",
        "Pending, http, true",
        "Programmed, https, true"
    })
    void anIngressStaysWhileTheGatewayCannotTakeItsRequests(String reason, String listener, boolean stays) {
        cluster.configure(Mode.BOTH, false);
        cluster.settleWithController(HOST);
        gateway(reason, BOTH, NO_CERTIFICATE);

        cluster.applyOperator("default", "mode: gateway-api, gateway: {sectionName: %s}", listener);
        cluster.settleWithController(HOST);
        advance(600);

        assertThat(cluster.condition(HOST, "Routed").contains("until the Gateway is programmed"))
                .isEqualTo(stays);
        assertThat(cluster.all("Ingress")).hasSize(stays ? 1 : 0);
    }

    @Test
    void anIngressThatNeverGetsAnAddressIsReadyAndIsNeitherRetriedNorChanging() {
        cluster.documents.clear();
        cluster.configure(Mode.INGRESS, false);
        report();

        advance(3600);

        assertThat(report().status().state()).isEqualTo(HostnameStatus.State.ACTIVE);
        assertThat(cluster.plan(HOST).reports().get(0).progress())
                .isEqualTo(new HostnameReport.Progress(false, false, false, false));
        assertThat(butServing(report().status().conditions()))
                .noneMatch(condition -> condition.result().isFalse());
        assertThat(butServing(operator().conditions()))
                .map(Condition::reason)
                .containsExactly("Accepted", "BackendFound", "Settled", "AllReady", "Ready");

        probed(200);
        assertThat(findings()).isEmpty();
        assertThat(summary(HOST)).isEqualTo("The site is serving.");
    }
}
