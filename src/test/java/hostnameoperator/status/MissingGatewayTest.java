package hostnameoperator.status;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Condition;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.proxy.nginx.NginxGatewayFabric;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Lease;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** On a cluster without NGINX Gateway Fabric, a HostnameOperator names a Gateway that does not exist. */
class MissingGatewayTest {
    private final FakeCluster cluster = new FakeCluster();

    /** All that the page says about the HostnameOperator and its hostname. */
    private String words(String provider) {
        cluster.provider = provider;
        cluster.restrict(
                Capabilities.Unavailability.NOT_INSTALLED,
                new NginxGatewayFabric().kinds().toArray(Kind[]::new));
        cluster.applyOperator("default", "mode: gateway-api, gateway: {name: absent}");
        Lease lease = cluster.deploy(aLease().withHost("shop.example"));
        cluster.sendManifest(lease, "{max_body_size: 5000, read_timeout: 5000}");
        List<HostnameReport> reports = cluster.settle(lease.host()).reports();

        List<String> words = new ArrayList<>(DisabledFeatures.of(cluster, cluster.flags()));
        List<Condition> conditions = new ArrayList<>(reports.get(0).status().conditions());
        conditions.addAll(new OperatorStatusBuilder(cluster, cluster.flags())
                .statuses(reports, Map.of(), cluster.now)
                .get("default")
                .conditions());
        conditions.forEach(condition -> words.add(condition.message()));
        reports.get(0).options().forEach(route -> route.rows().forEach(row -> words.add(row.why())));
        return String.join("\n", words);
    }

    @Test
    void theCrdsOfAnImplementationThatIsOnlyAGuessAreNotMissed() {
        assertThat(words("auto")).contains("absent does not exist").doesNotContain("nginx.org");
    }

    @Test
    void theCrdsOfAnImplementationThatStaffHaveNamedAreMissed() {
        assertThat(words("nginx")).contains("absent does not exist", "Some options may not be enforced", "nginx.org");
    }
}
