package hostnameoperator.status;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Mode;
import hostnameoperator.api.ServingReason;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.serving.PodDecoder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FindingTest {
    private static final List<String> HOSTS = List.of("a.example", "b.example", "c.example");

    private final FakeCluster cluster = new FakeCluster();
    private final List<Lease> leases =
            HOSTS.stream().map(host -> cluster.deploy(aLease().withHost(host))).toList();

    private void serve(Mode mode) {
        cluster.configure(mode, false);
        HOSTS.forEach(cluster::settleWithController);
    }

    private List<HostnameReport> reports() {
        return HOSTS.stream()
                .flatMap(host -> cluster.settle(host).reports().stream())
                .toList();
    }

    private List<String> findings() {
        return Finding.of(reports()).stream()
                .map(finding -> "%s [%s] %d, %d down"
                        .formatted(
                                finding.problem().reason(),
                                finding.problem().subject(),
                                finding.hostnames().size(),
                                finding.down()))
                .toList();
    }

    private ConditionResult operatorServing() {
        return Condition.find(
                        new OperatorStatusBuilder(cluster, cluster.flags())
                                .statuses(reports(), Map.of(), cluster.now)
                                .get("default")
                                .conditions(),
                        Condition.SERVING)
                .orElseThrow()
                .result();
    }

    @Test
    void sitesThatServeNeedNoAttention() {
        serve(Mode.INGRESS);

        assertThat(findings()).isEmpty();
        assertThat(operatorServing().isTrue()).isTrue();
        assertThat(operatorServing().message()).contains("3 of 3 sites, no fault was found, but no request was tried");
    }

    @Test
    void aSiteThatIsStartingNeedsNoAttention() {
        assertThat(findings()).isEmpty();
        assertThat(operatorServing().hasReason(ServingReason.STARTING)).isTrue();
    }

    @Test
    void aMissingGatewayIsOneFinding() {
        serve(Mode.GATEWAY_API);

        cluster.hasGateway = false;

        assertThat(findings()).containsExactly("GatewayNotFound [Gateway akash-gateway/akash-gateway] 3, 3 down");
    }

    @Test
    void aDeadProxyIsOneFindingAlthoughItsGatewayIsNoLongerProgrammed() {
        serve(Mode.GATEWAY_API);

        cluster.programmed = ConditionResult.foreign("False", "NoResources", "Envoy replicas unavailable");
        cluster.workloads.proxyPods.add(PodDecoder.decode(
                cluster.newMeta(new Ref(Kind.POD, "envoy", "proxy")),
                Pods.of(
                        "envoy",
                        "proxy",
                        "{gateway.envoyproxy.io/owning-gateway-name: akash-gateway}",
                        Pods.CRASH_LOOPING)));

        assertThat(findings()).containsExactly("ProxyDown [Gateway akash-gateway/akash-gateway] 3, 3 down");
        assertThat(operatorServing().message()).contains("3 of 3 (3 ProxyDown)");
    }

    @Test
    void aSiteThatIsDownComesBeforeMoreThatStillServe() {
        serve(Mode.INGRESS);

        cluster.manifests.keySet().retainAll(Set.of(leases.get(2).namespace()));
        cluster.workloads.services.put(leases.get(2).namespace(), List.of());
        cluster.now = cluster.now.plusSeconds(600);

        assertThat(findings()).containsExactly("ServiceMissing [] 1, 1 down", "ManifestNotFound [] 2, 0 down");
        assertThat(operatorServing().reason()).isEqualTo("SitesDown");
        assertThat(operatorServing().message()).contains("1 of 3 (1 ServiceMissing)");
    }

    @Test
    void aRemovalNeedsAttentionOnlyIfItIsStuck() {
        serve(Mode.INGRESS);
        cluster.hosts.remove(HOSTS.get(0));
        assertThat(findings()).isEmpty();

        cluster.configure(Mode.INGRESS, true);

        assertThat(findings()).containsExactly("RemovalStuck [] 1, 0 down");
        assertThat(reports().get(0).owner()).contains(Lease.OWNER);
    }

    @Test
    void anInvalidProviderHostStillHasItsOwnerAndLease() {
        serve(Mode.INGRESS);

        cluster.declare(HOSTS.get(0), HOSTS.get(0), leases.get(0), false);

        assertThat(reports().get(0).owner()).contains(Lease.OWNER);
        assertThat(reports().get(0).subject().lease()).contains(leases.get(0).id());
    }
}
