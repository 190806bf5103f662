package hostnameoperator.plan;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.plan.reserved.Reservation;
import hostnameoperator.plan.route.RouteParents;
import java.util.Optional;

/**
 * Whose name a hostname is, and what has been recorded about it.
 *
 * @param generated whether the provider's daemon made it for the lease that declares it
 * @param followsItsDomains see {@link Sites#followsItsDomains}
 * @param reservation present even if a HostnamePolicy lifts it
 * @param mayProveToBeDaemon see {@link Sites#mayProveToBeDaemon}
 */
public record Tenure(
        Optional<HostnameRecord> record,
        boolean generated,
        boolean followsItsDomains,
        Optional<Reservation> reservation,
        boolean mayProveToBeDaemon) {
    static Tenure of(
            String hostname,
            Optional<ProviderHost.Declaration> declared,
            RoutingConfig config,
            RouteParents parents,
            ClusterView cluster) {
        var sites = new Sites(cluster);
        boolean generated = declared.filter(sites::isGenerated).isPresent();
        return new Tenure(
                cluster.record(hostname),
                generated,
                declared.filter(sites::followsItsDomains).isPresent(),
                declared.flatMap(unused -> Reservation.find(hostname, generated, config, parents, cluster)),
                declared.filter(sites::mayProveToBeDaemon).isPresent());
    }

    public HostnameRecord.Spec recorded() {
        return record.map(HostnameRecord::spec).orElse(HostnameRecord.Spec.EMPTY);
    }
}
