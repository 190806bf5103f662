package hostnameoperator.policy;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.core.Action;
import hostnameoperator.core.RetryState;
import hostnameoperator.it.FakeNginxGateway;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.Planned;
import hostnameoperator.preview.MigrationPreview;
import hostnameoperator.preview.Preview;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Yaml;
import java.net.Proxy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An allow-list fails closed, and a failure that leaves it in force takes no site down. */
class AllowListFailureTest extends AllowListScenario {
    @ParameterizedTest
    @EnumSource(names = {"ENVOY", "NGINX"})
    void anOpenRouteIsClosedIfItsControllerDoesNotReportInTenSeconds(Proxy proxy) {
        use(proxy);
        settle();
        allow(OFFICE);

        assertThat(cluster.settle(HOST).nextCheck()).contains(cluster.now.plusSeconds(10));
        assertThat(audience(route())).isEqualTo("everyone");
        cluster.now = cluster.now.plusSeconds(10);

        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/PolicyNotEnforced")
                .contains(proxy.extension);
        assertThat(audience(route())).isEqualTo("no one");
    }

    @ParameterizedTest
    @EnumSource(names = {"ENVOY", "NGINX"})
    void aRouteIsClosedWhileTheGatewayRejectsTheList(Proxy proxy) {
        use(proxy);
        allow(OFFICE);
        settle();

        cluster.edit(extension(proxy), object -> FakeNginxGateway.report(object, false));
        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/PolicyNotEnforced")
                .contains("rejected");
        assertThat(audience(route())).isEqualTo("no one");

        settle();
        assertThat(audience(route())).isEqualTo(OFFICE);
    }

    @ParameterizedTest
    @EnumSource(names = {"ENVOY", "NGINX"})
    void aRouteIsClosedWhereTheOperatorLacksThePermission(Proxy proxy) {
        use(proxy);
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, extension(proxy).kind());
        settle();

        allow(OFFICE);

        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/PolicyNotEnforced")
                .contains("may not list");
        assertThat(audience(route())).isEqualTo("no one");
    }

    @Test
    void aClosedRouteDoesNotCountAsMigrated() {
        use(Proxy.ENVOY);
        cluster.restrict(
                Capabilities.Unavailability.FORBIDDEN, extension(Proxy.ENVOY).kind());
        settle();
        allow(OFFICE);
        settle();

        Planned plan = cluster.plan(HOST);
        var migration = new MigrationPreview(Mode.GATEWAY_API);

        migration.add(plan.outcome(), Preview.of(plan.outcome()));

        assertThat(migration.operators().get(0).blocked())
                .singleElement()
                .satisfies(blocked -> assertThat(blocked.why()).contains("may not list"));
    }

    @Test
    void anOlderSecurityPolicyByStaffClosesTheRoute() {
        use(Proxy.ENVOY);
        settle();
        cluster.put(Yaml.object(
                "{kind: SecurityPolicy, metadata: {name: login, namespace: '%s'}, spec: {targetRefs: [{kind: HTTPRoute, name: %s}]}}",
                lease.namespace(), HOST));

        allow(OFFICE);

        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/PolicyNotEnforced")
                .contains("login");
        assertThat(audience(route())).isEqualTo("no one");
    }

    @ParameterizedTest
    @EnumSource(names = {"INGRESS", "GATEWAY_API"})
    void anOpenRouteInTheFormerLeaseGoesEvenIfItsSuccessorCannotBeMade(Mode mode) {
        cluster.flagMode = mode;
        cluster.controller = "example.com/no-allow-lists";
        cluster.ingressController = cluster.controller;
        settle();
        cluster.deploy(aLease().withHost(HOST));
        allow(OFFICE);
        settle();

        cluster.now = cluster.now.plusSeconds(30);
        settle();

        assertThat(cluster.documents).isEmpty();
    }

    @Test
    void anotherGatewayGetsNoRoute() {
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.controller = "traefik.io/gateway-controller";
        allow(OFFICE);

        assertThat(cluster.condition(HOST, "Routed")).startsWith("False/PolicyNotEnforced");
        assertThat(cluster.documents).isEmpty();
    }

    @Test
    void anIngressOfAnotherControllerIsDeleted() {
        cluster.ingressController = "haproxy.org/ingress-controller";
        settle();

        allow(OFFICE);

        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/PolicyNotEnforced")
                .contains("haproxy.org");
        assertThat(cluster.documents).isEmpty();
    }

    @Test
    void aListThatJoinsCorsIsNotInForceUntilTheControllerHasSeenIt() {
        use(Proxy.ENVOY);
        cluster.applyPolicy("cors", "{hostnames: [%s], cors: {allowOrigins: ['*']}}", HOST);
        settle();

        allow(OFFICE);

        assertThat(cluster.condition(HOST, "Routed")).startsWith("False/PolicyNotEnforced");
        cluster.now = cluster.now.plusSeconds(10);
        cluster.settle(HOST);
        assertThat(audience(route())).isEqualTo("no one");
    }

    @ParameterizedTest
    @EnumSource(names = {"ENVOY", "NGINX"})
    void aWiderListThatCannotBeWrittenLeavesTheSiteServing(Proxy proxy) {
        use(proxy);
        allow(OFFICE);
        settle();

        allow(OFFICE + ", 198.51.100.0/24");
        cluster.attempt = RetryState.FIRST.failed(extension(proxy), new Failure(Failure.Type.TRANSIENT, "timeout"));

        assertThat(cluster.condition(HOST, "OptionsEnforced"))
                .startsWith("False")
                .contains("allowFrom");
        assertThat(audience(route())).isEqualTo(OFFICE);
    }

    @Test
    void aRestrictedSiteKeepsServingWhileSecurityPoliciesCannotBeListed() {
        use(Proxy.ENVOY);
        allow(OFFICE);
        settle();

        cluster.restrict(
                Capabilities.Unavailability.FAILING, extension(Proxy.ENVOY).kind());

        assertThat(cluster.plan(HOST).actions()).isEmpty();
    }

    @Test
    void theSecurityPolicyStaysWhileTheRouteCannotLeaveEnvoy() {
        use(Proxy.ENVOY);
        allow(OFFICE);
        settle();
        cluster.edit(route(), json -> json.withObject("/spec/parentRefs/0").put("name", "former"));
        cluster.controller = FakeCluster.NGINX;

        cluster.attempt = RetryState.FIRST.failed(route(), new Failure(Failure.Type.REFUSED, "a webhook"));
        cluster.settle(HOST);

        assertThat(cluster.documents).containsKey(extension(Proxy.ENVOY));
    }

    @Test
    void noIngressIsCreatedWhileItsControllerIsUnknown() {
        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, Kind.INGRESS_CLASS);
        allow(OFFICE);

        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/PolicyNotEnforced")
                .contains("ingressclasses");
        assertThat(cluster.documents).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"INGRESS", "ENVOY"})
    void aRouteWhoseManifestIsGoneServesNoOneWhenItsListLapses(Proxy proxy) {
        use(proxy);
        allow(OFFICE);
        settle();
        cluster.deleteManifest(lease);

        cluster.controller = FakeCluster.NGINX;
        cluster.edit(route(), json -> JsonTrees.set(json, NGINX + "whitelist-source-range", null));
        cluster.settle(HOST);

        assertThat(audience(route())).isEqualTo("no one");
    }

    @ParameterizedTest
    @EnumSource(names = {"TRANSIENT", "REFUSED"})
    void aRouteIsDeletedOnceItsUpdateHasFailedForThirtySeconds(Failure.Type type) {
        settle();
        allow(OFFICE);
        cluster.attempt = RetryState.FIRST.failed(route(), new Failure(type, "a webhook"));

        assertThat(cluster.condition(HOST, "Routed"))
                .startsWith("False/PolicyNotEnforced")
                .contains("still serves");
        assertThat(audience(route())).isEqualTo("everyone");
        cluster.now = cluster.now.plusSeconds(30);

        assertThat(cluster.plan(HOST).actions()).singleElement().isInstanceOf(Action.Delete.class);
        cluster.attempt = cluster.attempt.deleteFailed(route());
        assertThat(cluster.plan(HOST).actions()).isEmpty();
    }

    @Test
    void aRouteWhoseManifestIsGoneStaysOnlyWhileItKeepsOthersOut() {
        allow(OFFICE);
        settle();
        cluster.deleteManifest(lease);

        allow(OFFICE + ", 198.51.100.0/24");
        cluster.settle(HOST);
        assertThat(audience(route())).isEqualTo(OFFICE);

        allow("198.51.100.0/24");
        cluster.settle(HOST);
        assertThat(audience(route())).isEqualTo("no one");
    }

    @ParameterizedTest
    @EnumSource
    void theListStaysWhileNeitherPoliciesNorBindingsCanBeRead(Proxy proxy) {
        use(proxy);
        allow(OFFICE);
        settleWithNoOpenMoment();

        cluster.restrict(Capabilities.Unavailability.FORBIDDEN, Kind.POLICY, Kind.BINDING);
        cluster.states.clear();

        assertThat(cluster.plan(HOST).actions()).isEmpty();
    }
}
