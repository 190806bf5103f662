package hostnameoperator.serving;

import static java.util.stream.Collectors.joining;

import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Labels;
import hostnameoperator.cluster.Match;
import hostnameoperator.cluster.NetworkPolicy;
import hostnameoperator.cluster.NetworkPolicyEvaluator;
import hostnameoperator.cluster.Pod;
import hostnameoperator.migration.MigrationKinds;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;

/** Checks that the lease's NetworkPolicies let some ready pod of the proxy reach some pod of the Service. */
record PolicyCheck(Site site, ProxyCheck proxy, ServiceCheck backend, Service service) {

    /** {@code mayReadPods} is false where an earlier fault already decides the condition. */
    LinkResult result(boolean mayReadPods) {
        if (proxy.ready().isEmpty()) {
            return of(
                    LinkResult.Outcome.NOT_JUDGED, "NetworkPolicies are not judged without a ready pod of the proxy.");
        }
        ClusterView cluster = site.inputs.cluster();
        Optional<LinkResult> unread =
                LinkResult.unlessReadable(Link.NETWORK_POLICY, Kind.NETWORK_POLICY, cluster.capabilities());
        if (unread.isPresent()) {
            return unread.get();
        }
        var evaluator = new NetworkPolicyEvaluator(
                cluster.indexed(MigrationKinds.NETWORK_POLICY, service.meta().namespace()));
        // Each pod behind a Service has the labels of its selector, and for most policies that is enough.
        var targets = List.of(new NetworkPolicyEvaluator.Target(
                new Labels(service.selector(), false), Pod.Network.UNKNOWN, backend.targetPort()));
        Match allowed = allows(evaluator, targets);
        if (allowed == Match.UNKNOWN && mayReadPods && dependsOnPods(evaluator)) {
            PodList list = site.pods(service, backend.endpointsVersion()).orElse(null);
            if (list == null) {
                return PodCheck.pending(Link.NETWORK_POLICY);
            }
            if (list.unavailability() != null) {
                return LinkResult.unreadable(Link.NETWORK_POLICY, Kind.POD, list.unavailability());
            }
            targets = list.pods().stream()
                    .filter(pod -> pod.is(Pod.State.READY))
                    .map(pod -> new NetworkPolicyEvaluator.Target(pod.labels(), pod.network(), backend.targetPort()))
                    .toList();
            allowed = targets.isEmpty() ? Match.UNKNOWN : allows(evaluator, targets);
        }
        return switch (allowed) {
            case YES -> of(LinkResult.Outcome.OK, "No NetworkPolicy stops the proxy.");
            case NO -> blocked(evaluator.isolating(targets.get(0)));
            case UNKNOWN ->
                LinkResult.unlessReadable(Link.NETWORK_POLICY, Kind.NAMESPACE, cluster.capabilities())
                        .orElse(of(
                                LinkResult.Outcome.NOT_JUDGED,
                                "The NetworkPolicies do not show whether the proxy can reach the pods."));
        };
    }

    private Match allows(NetworkPolicyEvaluator evaluator, List<NetworkPolicyEvaluator.Target> targets) {
        Match allowed = Match.NO;
        for (int i = 0; i < proxy.ready().size() && allowed != Match.YES; i++) {
            Pod pod = proxy.ready().get(i);
            String namespace = pod.meta().namespace();
            var source = NetworkPolicyEvaluator.Source.in(
                    namespace, site.inputs.cluster().namespace(namespace), pod.labels(), pod.network());
            allowed = allowed.or(Match.any(targets.stream().map(target -> evaluator.allows(source, target))));
        }
        return allowed;
    }

    /** Whether a policy asks about a label that the Service does not select by, or about a named port. */
    private boolean dependsOnPods(NetworkPolicyEvaluator evaluator) {
        return !service.selector().isEmpty()
                && evaluator.policies().stream()
                        .anyMatch(policy -> policy.podSelector().requirements().stream()
                                        .anyMatch(each -> !service.selector().containsKey(each.key()))
                                || policy.hasNamedPort());
    }

    private LinkResult blocked(List<NetworkPolicy> policies) {
        return LinkResult.broken(
                Fault.BLOCKED,
                new Ref(Kind.NAMESPACE, "", service.meta().namespace()),
                "The proxy in the namespace %s may not reach %s. The lease's NetworkPolicies do not allow it: %s."
                        .formatted(
                                ProxyCheck.namespaces(proxy.ready()),
                                backend.describeTargetPort(),
                                policies.stream()
                                        .map(policy -> policy.meta().name())
                                        .sorted()
                                        .collect(joining(", "))));
    }

    private static LinkResult of(LinkResult.Outcome outcome, String message) {
        return LinkResult.of(Link.NETWORK_POLICY, outcome, message);
    }
}
