package hostnameoperator.cli;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.plan.Inputs;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.Outcome;
import hostnameoperator.status.advice.Advice;
import java.util.List;
import java.util.Optional;

/**
 * What {@code explain} and {@code list} have worked out about one ProviderHost, or about the routes that one has left.
 *
 * @param stored the status in its HostnameBinding
 */
record Explanation(Inputs inputs, HostnameReport report, Advice advice, Optional<HostnameStatus> stored) {
    static List<Explanation> of(Outcome result, CliContext cli) {
        ClusterView cache = cli.cluster().cache();
        return result.reports().stream()
                .map(report -> new Explanation(
                        result.plan().inputs(),
                        report,
                        Advice.of(report, cache, cli.flags().manifestNamespace()),
                        cache.binding(report.name()).map(HostnameBinding::status)))
                .toList();
    }

    Optional<ProviderHost> host() {
        return Optional.ofNullable(report.subject().host());
    }

    boolean ready() {
        return report.status().state() == HostnameStatus.State.ACTIVE;
    }
}
