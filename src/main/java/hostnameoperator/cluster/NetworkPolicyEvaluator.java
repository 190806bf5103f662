package hostnameoperator.cluster;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides whether the NetworkPolicies of one namespace let a TCP connection in, as the Kubernetes API defines them.
 * Where a fact is missing, or the API leaves the answer to the network plugin, it answers {@link Match#UNKNOWN}.
 */
public record NetworkPolicyEvaluator(List<NetworkPolicy> policies) {
    private static final String NAMESPACE_NAME = "kubernetes.io/metadata.name";

    /** The pod that opens the connection. */
    public record Source(String namespace, Labels namespaceLabels, Labels labels, Pod.Network network) {
        /** A namespace that cannot be read is still known to have its name as a label. */
        public static Source in(String name, Optional<Namespace> namespace, Labels labels, Pod.Network network) {
            return new Source(
                    name,
                    namespace
                            .filter(found -> !found.tooManyLabels())
                            .map(found -> new Labels(found.labels(), true))
                            .orElseGet(() -> new Labels(Map.of(NAMESPACE_NAME, name), false)),
                    labels,
                    network);
        }
    }

    /** The pod that receives it. {@code port} is 0 if it is not known. */
    public record Target(Labels labels, Pod.Network network, int port) {}

    /** A pod that no policy selects accepts everything. Otherwise it accepts what any policy that selects it allows. */
    public Match allows(Source source, Target target) {
        Match noneRefuses = Match.YES;
        Match oneAllows = Match.NO;
        for (NetworkPolicy policy : policies) {
            Match selects = selects(policy, target);
            Match allows = policy.tooLarge() ? Match.UNKNOWN : allowedByRules(policy, source, target);
            noneRefuses = noneRefuses.and(selects.not().or(allows));
            oneAllows = oneAllows.or(selects.and(allows));
        }
        // The API does not define how policies treat a pod on the host's network.
        boolean undefined = source.network.hostNetwork() || target.network.hostNetwork();
        return noneRefuses.or(oneAllows).or(undefined ? Match.UNKNOWN : Match.NO);
    }

    /** The policies that are known to restrict what reaches this pod. */
    public List<NetworkPolicy> isolating(Target target) {
        return policies.stream()
                .filter(policy -> selects(policy, target) == Match.YES)
                .toList();
    }

    private static Match selects(NetworkPolicy policy, Target target) {
        if (policy.rules() == null) {
            return Match.NO;
        }
        return policy.tooLarge() ? Match.UNKNOWN : matches(policy.podSelector(), target.labels);
    }

    private static Match allowedByRules(NetworkPolicy policy, Source source, Target target) {
        return Match.any(Stream.ofNullable(policy.rules())
                .flatMap(List::stream)
                .map(rule -> allowsPort(rule, target)
                        .and(allowsSource(rule, policy.meta().namespace(), source))));
    }

    private static Match allowsPort(NetworkPolicy.Rule rule, Target target) {
        return rule.ports() == null
                ? Match.YES
                : Match.any(rule.ports().stream().map(port -> matches(port, target)));
    }

    private static Match matches(NetworkPolicy.Port port, Target target) {
        if (port.equals(NetworkPolicy.Port.ALL)) {
            return Match.YES;
        }
        if (target.port == 0) {
            return Match.UNKNOWN;
        }
        if (port.name().isEmpty()) {
            return Match.of(port.first() <= target.port && target.port <= port.last());
        }
        Map<String, Integer> named = target.network.namedPorts();
        return named == null ? Match.UNKNOWN : Match.of(named.getOrDefault(port.name(), 0) == target.port);
    }

    private static Match allowsSource(NetworkPolicy.Rule rule, String ownNamespace, Source source) {
        return rule.peers().isEmpty()
                ? Match.YES
                : Match.any(rule.peers().stream().map(peer -> matches(peer, ownNamespace, source)));
    }

    private static Match matches(NetworkPolicy.Peer peer, String ownNamespace, Source source) {
        if (peer instanceof NetworkPolicy.IpBlock block) {
            return matches(block, source.network);
        }
        var pods = (NetworkPolicy.Pods) peer;
        Match namespace = pods.namespaces() == null
                ? Match.of(source.namespace.equals(ownNamespace))
                : matches(pods.namespaces(), source.namespaceLabels);
        return namespace.and(matches(pods.selector(), source.labels));
    }

    /** A network plugin may replace the pod's address with its node's, before or after it applies the policies. */
    private static Match matches(NetworkPolicy.IpBlock block, Pod.Network network) {
        if (network.addresses().stream().anyMatch(block::contains)) {
            return Match.YES;
        }
        return network.addresses().isEmpty() || network.nodeAddresses().stream().anyMatch(block::contains)
                ? Match.UNKNOWN
                : Match.NO;
    }

    private static Match matches(LabelSelector selector, Labels labels) {
        return Match.all(selector.requirements().stream()
                .map(requirement -> labels.complete() || labels.known().containsKey(requirement.key())
                        ? Match.of(requirement.matches(labels.known()))
                        : Match.UNKNOWN));
    }
}
