package hostnameoperator.migration;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.Labels;
import hostnameoperator.cluster.Match;
import hostnameoperator.cluster.Namespace;
import hostnameoperator.cluster.NetworkPolicy;
import hostnameoperator.cluster.NetworkPolicyEvaluator;
import hostnameoperator.cluster.Pod;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds out whether a lease's NetworkPolicies shut out a Gateway. Its proxy is taken to run in the Gateway's namespace,
 * as on Akash. No write may depend on the caches of pods, so a rule that asks about them counts as allowing it.
 */
final class NetworkPolicyCheck {
    private NetworkPolicyCheck() {}

    /** The policies that isolate the service's pods, if none of them lets that namespace reach the port. */
    static List<NetworkPolicy> blocking(
            List<NetworkPolicy> policies, ProviderHost.Declaration declared, int port, Namespace source) {
        Map<String, String> podLabels = Map.of(
                "akash.network", "true",
                "akash.network/manifest-service", declared.serviceName(),
                "akash.network/namespace", declared.lease().namespace());
        var target = new NetworkPolicyEvaluator.Target(new Labels(podLabels, true), Pod.Network.UNKNOWN, port);
        var proxy = NetworkPolicyEvaluator.Source.in(
                source.meta().name(), Optional.of(source), Labels.UNKNOWN, Pod.Network.UNKNOWN);
        var evaluator = new NetworkPolicyEvaluator(policies);
        return evaluator.allows(proxy, target) == Match.NO ? evaluator.isolating(target) : List.of();
    }
}
