package hostnameoperator.cli;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.view.HostnameQuery;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The hostnames that the argument of {@code explain} names.
 *
 * @param byLease whether the argument is a part of a lease's ID, and not a hostname
 */
record Selection(HostnameQuery query, boolean byLease, List<String> hostnames) {
    static Selection of(String typed, ClusterView cache, DryRunPlanner planner) throws ClusterAccessException {
        HostnameQuery query = HostnameQuery.of(typed);
        Optional<String> declared = cache.providerHost(query.name()).map(ProviderHost::key);
        if (declared.isPresent() || query.name().contains(".")) {
            return new Selection(query, false, List.of(declared.orElse(query.name())));
        }
        return new Selection(query, true, planner.hostnamesWith(query::inLease));
    }

    /** Several ProviderHosts can claim one hostname. If none has the typed name, the one that wins is meant. */
    Stream<Explanation> pick(List<Explanation> ofOneHostname) {
        List<Explanation> candidates = ofOneHostname.stream()
                .filter(each -> each.host().isPresent() || each.report().stuckInRemoval())
                .toList();
        if (byLease) {
            return candidates.stream().filter(each -> query.inLease(each.report()));
        }
        return Stream.concat(
                        candidates.stream().filter(each -> each.report().name().equals(query.name())),
                        candidates.stream())
                .limit(1);
    }
}
