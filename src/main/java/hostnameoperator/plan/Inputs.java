package hostnameoperator.plan;

import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.Snapshot;
import hostnameoperator.migration.MigrationInputs;
import hostnameoperator.reservation.Reservation;
import hostnameoperator.resource.Kind;
import hostnameoperator.tls.TlsInputs;
import hostnameoperator.tls.TlsResource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that a plan reads of the cluster: the snapshot that every step gets, and what only one feature needs.
 *
 * @param reservation present even if a HostnamePolicy lifts it
 * @param restrictedBy the annotations that restrict access, for the HostnameRecord
 * @param recordCounts see {@link FormerHolders#recordCounts}
 */
public record Inputs(
        Snapshot snapshot,
        TlsInputs tls,
        MigrationInputs migration,
        Optional<Reservation> reservation,
        Optional<HostnameRecord.RestrictedBy> restrictedBy,
        Map<String, Integer> recordCounts,
        Optional<String> leaseNamespaceUid) {
    public Optional<Reservation> reservationInForce() {
        return reservation.filter(unused -> !snapshot.policy().allowsReserved());
    }

    /** Equal for two inputs, unless a change could make a failed write succeed. Bindings do not count. */
    public List<Object> version() {
        RoutingConfig config = snapshot.config();
        return List.of(
                snapshot.desiredState(),
                snapshot.capabilities(),
                leaseNamespaceUid,
                snapshot.routes().stream().map(Route::meta).toList(),
                snapshot.extensions().stream().map(Extension::meta).toList(),
                tls.objects().stream().map(TlsResource::meta).toList(),
                Kind.ROUTES.stream()
                        .map(kind -> snapshot.parents().exists(config.parentRef(kind)))
                        .toList(),
                snapshot.parents().controllerName(config.routes().gateway()));
    }
}
