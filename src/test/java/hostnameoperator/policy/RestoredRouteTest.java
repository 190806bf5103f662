package hostnameoperator.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.plan.Planned;
import java.net.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A restore brings an allow-listed route, and the objects around it, in any order. */
class RestoredRouteTest extends AllowListScenario {
    private ObjectNode backUp(Proxy proxy) {
        use(proxy);
        allow(OFFICE);
        settle();
        ObjectNode route = cluster.json(route()).without("status");
        Stream.of(
                        cluster.documents,
                        cluster.hosts,
                        cluster.manifests,
                        cluster.bindings,
                        cluster.policies,
                        cluster.states)
                .forEach(Map::clear);
        return route;
    }

    @ParameterizedTest
    @EnumSource(names = {"ENVOY", "NGINX"})
    void aRouteThatComesFirstIsClosedByTheFirstPlan(Proxy proxy) {
        cluster.put(backUp(proxy));

        cluster.plan(HOST).actions().forEach(cluster::apply);
        assertThat(audience(route())).isEqualTo("no one");

        allow(OFFICE);
        cluster.deploy(lease);
        settleWithNoOpenMoment();
        assertThat(audience(route())).isEqualTo(OFFICE);
    }

    @ParameterizedTest
    @EnumSource
    void itStaysRestrictedUntilItsPolicyIsBackAndThenDeleted(Proxy proxy) {
        cluster.put(backUp(proxy));
        cluster.deploy(lease);

        settle();
        cluster.states.clear();
        settleWithNoOpenMoment();
        assertThat(audience(route())).isNotEqualTo("everyone");
        assertThat(cluster.condition(HOST, "Routed")).contains("Restore the policy");

        allow(OFFICE);
        settleWithNoOpenMoment();
        assertThat(audience(route())).isEqualTo(OFFICE);

        cluster.policies.clear();
        settle();
        assertThat(audience(route())).isEqualTo("everyone");
    }

    @ParameterizedTest
    @EnumSource
    void itStaysRestrictedIfItsManifestComesBeforeItsProviderHost(Proxy proxy) {
        cluster.put(backUp(proxy));
        cluster.sendManifest(lease, HttpOptions.DEFAULTS);
        cluster.settle(HOST);

        cluster.deploy(lease);
        settleWithNoOpenMoment();

        assertThat(audience(route())).isNotEqualTo("everyone");
    }

    @ParameterizedTest
    @EnumSource
    void aRouteThatWeCreatedJustBeforeItsPolicyWasDeletedIsNotTakenForARestoredOne(Proxy proxy) {
        use(proxy);
        allow(OFFICE);
        Planned first = cluster.plan(HOST);
        first.actions().forEach(cluster::apply);
        cluster.states.put(HOST, first.state());
        assertThat(cluster.routes(HOST)).hasSize(1);

        cluster.policies.clear();
        settle();

        assertThat(audience(route())).isEqualTo("everyone");
    }

    @Test
    void aSecurityPolicyThatGetsNoStatusGetsANewGenerationLessAndLessOften() {
        use(Proxy.ENVOY);
        allow(OFFICE);
        List<Integer> seconds = new ArrayList<>();
        cluster.settle(HOST);

        for (int second = 10; second <= 80; second += 10) {
            long before = cluster.documents.get(extension(Proxy.ENVOY)).meta().generation();
            cluster.now = cluster.now.plusSeconds(10);
            cluster.settle(HOST);
            if (cluster.documents.get(extension(Proxy.ENVOY)).meta().generation() > before) {
                seconds.add(second);
            }
        }

        assertThat(seconds).containsExactly(10, 30, 70);
        settleWithNoOpenMoment();
        assertThat(audience(route())).isEqualTo(OFFICE);
    }
}
