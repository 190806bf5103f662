package hostnameoperator.serving;

import static hostnameoperator.sandbox.Lease.aLease;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Pod;
import hostnameoperator.migration.NetworkPolicyDecoder;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.FakeWorkloads;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.status.HostnameReport;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One admitted hostname in a {@link FakeCluster}. Objects are given as YAML, and go through the real decoders. */
abstract class ServingFixture {
    static final String HOST = "shop.example";

    final FakeCluster cluster = new FakeCluster();
    final FakeWorkloads workloads = cluster.workloads;
    final Lease lease = cluster.deploy(aLease().withHost(HOST));

    void admitted(Mode mode) {
        cluster.flagMode = mode;
        cluster.settleWithController(HOST);
    }

    HostnameReport report() {
        return cluster.settle(HOST).reports().get(0);
    }

    String serving() {
        return cluster.condition(HOST, "Serving");
    }

    void advance(long seconds) {
        cluster.now = cluster.now.plusSeconds(seconds);
    }

    Pod decode(ObjectNode pod) {
        var ref = new Ref(
                Kind.POD,
                pod.at("/metadata/namespace").asText(),
                pod.at("/metadata/name").asText());
        return PodDecoder.decode(cluster.newMeta(ref), pod);
    }

    void proxy(String namespace, String labels, String status) {
        workloads.proxyPods.add(decode(Pods.of(namespace, "proxy", labels, status)));
    }

    void readyProxy() {
        proxy("ingress-nginx", Pods.INGRESS_NGINX, Pods.READY);
    }

    void pods(String... statuses) {
        workloads.pods = new PodList(
                Stream.of(statuses)
                        .map(status -> decode(Pods.of(lease, status)))
                        .toList(),
                null);
    }

    void noEndpoints() {
        workloads.endpointSlices.put(lease.namespace(), List.of());
    }

    void service(String name, String spec) {
        Meta meta = cluster.newMeta(new Ref(Service.KIND, lease.namespace(), name));
        workloads.services.put(lease.namespace(), List.of(Service.decode(meta, Yaml.object("{spec: %s}", spec))));
    }

    void networkPolicy(String spec) {
        Meta meta = cluster.newMeta(new Ref(Kind.NETWORK_POLICY, lease.namespace(), "restrictions"));
        cluster.networkPolicies.add(NetworkPolicyDecoder.decode(meta, Yaml.object("{spec: %s}", spec)));
    }

    /** Adds someone else's Ingress for the hostname. */
    Ref otherIngress(String ingressClass, String path) {
        return cluster.put(Yaml.object("""
                kind: Ingress
                metadata: {name: other, namespace: staff}
                spec: {ingressClassName: %s, rules: [{host: %s, http: {paths: [{path: '%s', pathType: Prefix}]}}]}
                """, ingressClass, HOST, path));
    }

    /** Probes through a fixed address, and a proxy that answers the control. */
    void probed(int... statuses) {
        workloads.probing = new Probing.At(new ProxyAddress("proxy.invalid", 80));
        workloads.probed = IntStream.of(statuses)
                .mapToObj(status -> ProbeResult.of(
                        Set.of(0, 502, 503, 504).contains(status) ? ProbeResult.Type.FAILED : ProbeResult.Type.ANSWERED,
                        status))
                .reduce(ProbeResult::followedBy)
                .orElse(null);
    }

    List<Probe> probes() {
        return cluster.settle(HOST).needs().of(Probe.class);
    }
}
