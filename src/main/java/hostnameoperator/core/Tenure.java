package hostnameoperator.core;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.ClusterView;
import java.util.List;
import java.util.Optional;

/**
 * Whose name a hostname is, and what has been recorded about it.
 *
 * @param generated whether the provider's daemon made it for the lease that declares it
 * @param followsItsDomains see {@link Sites#followsItsDomains}
 * @param mayBeGeneratedInLease see {@link Sites#mayBeGeneratedIn}. Only a DNS answer is compared with them.
 * @param mayProveToBeDaemon see {@link Sites#mayProveToBeDaemon}
 */
public record Tenure(
        Optional<HostnameRecord> record,
        boolean generated,
        boolean followsItsDomains,
        List<ProviderHost.Declaration> mayBeGeneratedInLease,
        boolean mayProveToBeDaemon) {
    /** {@code looksUp} is whether a plan will ask DNS where the hostname points. */
    public static Tenure of(
            Optional<HostnameRecord> record,
            Optional<ProviderHost.Declaration> declared,
            boolean looksUp,
            ClusterView cluster) {
        var sites = new Sites(cluster);

        return new Tenure(
                record,
                declared.filter(sites::isGenerated).isPresent(),
                declared.filter(sites::followsItsDomains).isPresent(),
                declared.filter(unused -> looksUp)
                        .map(found -> sites.mayBeGeneratedIn(found.lease()))
                        .orElse(List.of()),
                declared.filter(sites::mayProveToBeDaemon).isPresent());
    }

    public HostnameRecord.Spec recorded() {
        return record.map(HostnameRecord::spec).orElse(HostnameRecord.Spec.EMPTY);
    }
}
