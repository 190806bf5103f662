package hostnameoperator.cli;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.Outcome;
import hostnameoperator.status.advice.Advice;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What {@code explain} and {@code list} have worked out about one ProviderHost, or about the routes that one has left.
 *
 * @param stored the status in its HostnameBinding
 */
record Explanation(HostnameReport report, Optional<HostnameStatus> stored, ClusterView cluster) {
    static List<Explanation> of(Outcome result, CliContext cli) {
        ClusterView cache = cli.cluster().cache();
        return result.reports().stream()
                .map(own -> {
                    Optional<HostnameStatus> stored = cache.binding(own.name()).map(HostnameBinding::status);
                    HostnameReport report = stored.filter(status -> knowsBetter(status, own.status()))
                            .map(own::asStored)
                            .orElse(own);
                    return new Explanation(report.compacted(), stored, cache);
                })
                .toList();
    }

    /** A command sees that a route is out of date. Only the operator knows why its own write has not helped. */
    private static boolean knowsBetter(HostnameStatus stored, HostnameStatus own) {
        return own.reason().equals(CommonReason.NOT_WRITTEN.toString())
                && Stream.of(CommonReason.REFUSED, RouteReason.REVERTED)
                        .anyMatch(reason -> stored.reason().equals(reason.toString()))
                && stored.isFalse(Condition.SERVING) == own.isFalse(Condition.SERVING);
    }

    Advice advice() {
        return Advice.of(report, cluster, cluster.manifestNamespace());
    }

    Optional<ProviderHost> host() {
        return Optional.ofNullable(report.subject().host());
    }

    boolean ready() {
        return report.status().state() == HostnameStatus.State.ACTIVE;
    }
}
