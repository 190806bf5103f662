package hostnameoperator.core;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.resource.Meta;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The ProviderHosts that ask for one hostname.
 *
 * @param all those that are reconciled under the hostname, with the winner first
 * @param anyInvalid whether an invalid ProviderHost has this name or hostname
 */
public record Claims(List<ProviderHost> all, boolean anyInvalid) {
    private static final Comparator<ProviderHost> WINNER_FIRST = Comparator.<ProviderHost, Boolean>comparing(
                    host -> host.hostname() == null)
            .thenComparing(host -> !host.meta().name().equals(host.key()))
            .thenComparing(ProviderHost::meta, Meta.OLDEST_FIRST);

    public static Claims of(String hostname, ClusterView cluster) {
        List<ProviderHost> related = cluster.providerHosts(hostname).stream()
                .filter(host -> !host.meta().deleting())
                .toList();
        return new Claims(
                related.stream()
                        .filter(host -> host.key().equals(hostname))
                        .sorted(WINNER_FIRST)
                        .toList(),
                related.stream().anyMatch(host -> host.declaration() == null));
    }

    public Optional<ProviderHost> winner() {
        return all.isEmpty() || all.get(0).hostname() == null ? Optional.empty() : Optional.of(all.get(0));
    }
}
