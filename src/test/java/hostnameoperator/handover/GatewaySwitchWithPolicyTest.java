package hostnameoperator.handover;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities.Unavailability;
import hostnameoperator.core.Action;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code migrate gateway} on a hostname that has an allow-list. */
class GatewaySwitchWithPolicyTest {
    private static final String HOST = "office.example.com";
    private static final String OFFICE = "203.0.113.0/24";

    private final FakeCluster cluster = new FakeCluster();

    @BeforeEach
    void serveTheOfficeOnNginx() {
        cluster.flagMode = Mode.GATEWAY_API;
        cluster.controller = FakeCluster.NGINX;
        cluster.deploy(aLease().withHost(HOST));
        cluster.applyPolicy("office", "{hostnames: [%s], allowFrom: [%s]}", HOST, OFFICE);
        cluster.settleWithController(HOST);
        assertThat(cluster.condition(HOST, "Routed")).startsWith("True");
    }

    /** Makes one write at a time, as the command does, and checks after each that nginx serves no stranger. */
    private GatewaySwitchStep migrate(String to) {
        var target = GatewayImplementations.all().stream()
                .filter(each -> each.name().equals(to))
                .findFirst()
                .orElseThrow();
        for (int writes = 0; writes < 30; writes++) {
            GatewaySwitchStep step = new GatewaySwitchPlanner(
                            cluster, cluster.flags(), target, ref -> Optional.empty(), false)
                    .next(HOST, cluster.now);
            List<Action> due = step instanceof GatewaySwitchStep.Write write
                    ? write.actions()
                    : step instanceof GatewaySwitchStep.Wait wait ? wait.afterTimeout() : List.of();
            if (due.isEmpty()) {
                return step;
            }
            cluster.apply(due.get(0));
            for (JsonNode rule : cluster.all("HTTPRoute").get(0).at("/spec/rules")) {
                assertThat(rule.path("backendRefs").isEmpty()
                                || rule.path("filters").toString().contains(HOST + "-policy"))
                        .as("%s is closed or restricted", rule)
                        .isTrue();
            }
        }
        throw new AssertionError("The migration does not end");
    }

    @Test
    void theRouteIsNeverOpenAndServesTheOfficeOnceTheClassHasChanged() {
        assertThat(migrate("envoy")).isEqualTo(GatewaySwitchStep.Finished.MIGRATED);
        assertThat(cluster.all("SnippetsFilter").toString()).contains(OFFICE);

        cluster.controller = FakeCluster.ENVOY;
        cluster.settleWithController(HOST);

        assertThat(cluster.condition(HOST, "Routed")).startsWith("True");
        assertThat(cluster.all("SecurityPolicy").toString()).contains(OFFICE);
    }

    @Test
    void theWayBackWaitsUntilNginxHasAcceptedTheAllowList() {
        cluster.controller = FakeCluster.ENVOY;
        cluster.settleWithController(HOST);
        cluster.controller = FakeCluster.NGINX;

        assertThat(migrate("nginx")).isInstanceOf(GatewaySwitchStep.Wait.class);
        assertThat(cluster.all("SnippetsFilter").toString()).contains(OFFICE);
    }

    @Test
    void theAllowListStaysEvenIfPoliciesCannotBeRead() {
        cluster.restrict(Unavailability.FORBIDDEN, Kind.POLICY);

        assertThat(migrate("envoy")).isEqualTo(GatewaySwitchStep.Finished.MIGRATED);

        assertThat(cluster.all("SnippetsFilter").toString()).contains(OFFICE);
    }
}
