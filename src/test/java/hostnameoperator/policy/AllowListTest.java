package hostnameoperator.policy;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import java.net.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How {@code allowFrom} reaches each proxy. */
class AllowListTest extends AllowListScenario {
    @ParameterizedTest
    @EnumSource
    void aNewRouteIsNeverOpen(Proxy proxy) {
        use(proxy);
        allow(OFFICE);

        settleWithNoOpenMoment();

        assertThat(audience(route())).isEqualTo(OFFICE);
        assertThat(cluster.condition(HOST, "Ready")).startsWith("True");
    }

    @ParameterizedTest
    @EnumSource
    void aMoveToAnotherLeaseHasNoOpenMoment(Proxy proxy) {
        use(proxy);
        allow(OFFICE);
        settle();
        Lease next = cluster.deploy(aLease().withHost(HOST));

        settleWithNoOpenMoment();

        assertThat(audience(new Ref(route().kind(), next.namespace(), HOST))).isEqualTo(OFFICE);
        assertThat(cluster.documents).doesNotContainKey(route());
    }

    @ParameterizedTest
    @EnumSource(names = {"ENVOY", "NGINX"})
    void aModeChangeInEitherDirectionHasNoOpenMomentAndIsNotBlocked(Proxy proxy) {
        cluster.controller = proxy.controller;
        allow(OFFICE);
        settle();

        for (Mode mode : List.of(Mode.GATEWAY_API, Mode.INGRESS)) {
            cluster.configure(mode, false);
            settleWithNoOpenMoment();

            var wanted = new Ref(mode.kinds().get(0), lease.namespace(), HOST);
            assertThat(cluster.routes(HOST)).map(each -> each.meta().ref()).containsExactly(wanted);
            assertThat(audience(wanted)).isEqualTo(OFFICE);
        }
    }

    @Test
    void aChangeOfTheGatewaysClassToEnvoyHasNoOpenMoment() {
        use(Proxy.NGINX);
        allow(OFFICE);
        settle();

        use(Proxy.ENVOY);
        settleWithNoOpenMoment();

        assertThat(audience(route())).isEqualTo(OFFICE);
        assertThat(cluster.all("SnippetsFilter")).isEmpty();
    }

    @Test
    void theListStaysOnNginxWhileRoutesArePreparedForEnvoy() {
        use(Proxy.NGINX);
        allow(OFFICE);
        settle();

        cluster.provider = "envoy";
        settleWithNoOpenMoment();

        assertThat(audience(route())).isEqualTo(OFFICE);
    }

    @ParameterizedTest
    @EnumSource
    void removingThePolicyLeavesTheRouteAsItWas(Proxy proxy) {
        use(proxy);
        settle();
        JsonNode before = cluster.json(route());
        int objects = cluster.documents.size();
        cluster.applyPolicy("office", "{hostnames: [%s], allowFrom: [%s], cors: {allowOrigins: ['*']}}", HOST, OFFICE);
        cluster.supportsCors = true;
        settle();
        assertThat(audience(route())).isEqualTo(OFFICE);

        cluster.policies.clear();
        settle();

        assertThat(cluster.json(route()).get("spec")).isEqualTo(before.get("spec"));
        assertThat(cluster.json(route()).at("/metadata/annotations")).isEqualTo(before.at("/metadata/annotations"));
        assertThat(cluster.documents).hasSize(objects);
    }

    @ParameterizedTest
    @EnumSource
    void theListReachesAPausedRouteAndNothingElseDoes(Proxy proxy) {
        use(proxy);
        settle();
        cluster.edit(route(), json -> {
            json.withObject("/metadata/annotations").put(Route.PAUSED, "true");
            json.withObject("/spec").findParents("name").forEach(parent -> {
                if (parent.get("name").asText().equals("web")) {
                    parent.withObject("").put("name", "maintenance");
                }
            });
        });

        allow(OFFICE);
        settle();

        assertThat(audience(route())).isEqualTo(OFFICE);
        assertThat(cluster.json(route()).findValuesAsText("name"))
                .contains("maintenance")
                .doesNotContain("web");
    }

    @ParameterizedTest
    @EnumSource
    void theListReachesARouteUnderSuspend(Proxy proxy) {
        use(proxy);
        settle();
        cluster.configure(cluster.flagMode, true);

        allow(OFFICE);
        settle();

        assertThat(audience(route())).isEqualTo(OFFICE);
    }

    @Test
    void staffsOwnAnnotationsGiveWayAndComeBack() {
        settle();
        cluster.edit(
                route(),
                json -> json.withObject("/metadata/annotations")
                        .put("nginx.ingress.kubernetes.io/allowlist-source-range", "10.0.0.0/8")
                        .put("nginx.ingress.kubernetes.io/satisfy", "any"));
        JsonNode before = cluster.json(route()).at("/metadata/annotations");

        allow(OFFICE);
        cluster.settle(HOST);
        assertThat(cluster.json(route()).at(NGINX + "allowlist-source-range").asText())
                .isEqualTo(OFFICE);
        assertThat(cluster.json(route()).at(NGINX + "satisfy").asText()).isEqualTo("all");

        cluster.policies.clear();
        cluster.settle(HOST);
        assertThat(cluster.json(route()).at("/metadata/annotations")).isEqualTo(before);
    }

    @Test
    void aHostnameNamedLikeTheFilterDoesNotTakeItOver() {
        use(Proxy.NGINX);
        allow(OFFICE);
        settle();

        cluster.declare(HOST + "-policy", HOST + "-policy", lease, true);
        cluster.settleWithController(HOST + "-policy");

        assertThat(audience(route())).isEqualTo(OFFICE);
    }
}
