package hostnameoperator.operator;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModeDetectorTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', useHeadersInDisplayName = true, textBlock = """
            gateway | ingresses | classes   | class exists | our Ingress | mode
            true    |           |           | true         | false       | INGRESS
            true    |           |           | false        | true        | INGRESS
            true    |           |           | false        | false       | GATEWAY_API
            true    | FORBIDDEN | FORBIDDEN | false        | false       | GATEWAY_API
            true    | FORBIDDEN |           | true         | false       | GATEWAY_API
            true    | FAILING   |           | false        | false       | INGRESS
            true    |           | FAILING   | false        | false       | INGRESS
            true    |           | FORBIDDEN | false        | false       | INGRESS
            false   | FORBIDDEN |           | false        | false       | INGRESS
            false   |           |           | false        | false       | INGRESS
            """)
    void anUnsetModeIsIngressUnlessOnlyTheGatewayCanServe(
            boolean gateway,
            Capabilities.Unavailability ingresses,
            Capabilities.Unavailability classes,
            boolean classExists,
            boolean ourIngress,
            Mode expected) {
        var cluster = new FakeCluster();
        cluster.flagMode = null;
        cluster.hasGateway = gateway;
        cluster.hasIngressClass = classExists;
        Optional.ofNullable(ingresses).ifPresent(why -> cluster.restrict(why, Kind.INGRESS));
        Optional.ofNullable(classes).ifPresent(why -> cluster.restrict(why, Kind.INGRESS_CLASS));
        if (ourIngress) {
            cluster.put(aLease().withHost("other.example").routeOfTheGoOperator("Ingress"));
        }

        assertThat(new RoutingConfigs(cluster, cluster.flags()).of("a.example").mode())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"FAILING, false, , 0", "FAILING, true, , 2", "FAILING, false, INGRESS, 1", "FORBIDDEN, false, , 1"})
    void aFailingListDoesNotSettleTheModeWithAFirstIngress(
            Capabilities.Unavailability classes, boolean ourIngress, Mode flag, int ingresses) {
        var cluster = new FakeCluster();
        cluster.flagMode = flag;
        cluster.restrict(classes, Kind.INGRESS_CLASS);
        cluster.deploy(aLease().withHost("a.example"));
        if (ourIngress) {
            cluster.put(aLease().withHost("other.example").routeOfTheGoOperator("Ingress"));
        }

        cluster.settle("a.example");

        assertThat(cluster.all("Ingress")).hasSize(ingresses);
    }

    @ParameterizedTest
    @CsvSource({"FORBIDDEN, false, GATEWAY_API", "FAILING, false, GATEWAY_API", "FORBIDDEN, true, INGRESS"})
    void existingRoutesDecideWhileIngressesCanBeReadAndTheirClassesCannot(
            Capabilities.Unavailability classes, boolean ourIngress, Mode expected) {
        var cluster = new FakeCluster();
        cluster.flagMode = null;
        cluster.restrict(classes, Kind.INGRESS_CLASS);
        cluster.put(aLease().withHost("a.example").routeOfTheGoOperator("HTTPRoute"));
        if (ourIngress) {
            cluster.put(aLease().withHost("other.example").routeOfTheGoOperator("Ingress"));
        }

        assertThat(new RoutingConfigs(cluster, cluster.flags()).of("a.example").mode())
                .isEqualTo(expected);
    }
}
