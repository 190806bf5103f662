package hostnameoperator.tls;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.HostnameRecord.Use;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What one hostname has used of its issuers' limits. Its HostnameRecord keeps that, because Certificates go with
 * leases.
 */
public record Ledger(List<Use> orders, List<Use> certificates) {
    static Ledger of(HostnameRecord.Spec stored) {
        return new Ledger(
                requireNonNullElse(stored.orders(), List.of()), requireNonNullElse(stored.certificates(), List.of()));
    }

    /** The stored one, with what the Certificates show now, and without what no limit counts any more. */
    public static Ledger updated(Snapshot snapshot, TlsInputs inputs, Instant wallTime) {
        Ledger stored = of(snapshot.tenure().recorded());
        List<Use> orders = new ArrayList<>(stored.orders);
        List<Use> certificates = new ArrayList<>(stored.certificates);
        for (TlsResource object : inputs.objects()) {
            var order = new Order(object);
            Optional<Issuer> issuer = order.issuer().flatMap(inputs::issuer).filter(Issuer::hasLimits);
            if (issuer.isPresent()
                    && object.meta().kind() == Kind.CERTIFICATE
                    && object.isOursFor(snapshot.hostname())) {
                object.timeOf(TlsMarks.ORDERED_AT)
                        .ifPresent(time -> orders.add(new Use(issuer.get().account(), object.owner(), time)));
                // Until it is Ready, its dates may be those of another issuer's certificate.
                object.validFrom()
                        .filter(time -> order.isReady()
                                && certificates.stream().map(Use::time).noneMatch(time::equals))
                        .ifPresent(time -> certificates.add(new Use(issuer.get().authority(), object.owner(), time)));
            }
        }
        return new Ledger(
                latest(orders, Pace.Limit.ACCOUNT, wallTime), latest(certificates, Pace.Limit.DOMAIN, wallTime));
    }

    private static List<Use> latest(List<Use> uses, Pace.Limit limit, Instant wallTime) {
        return uses.stream()
                .filter(use -> limit.counts(use.time(), wallTime))
                .distinct()
                .sorted(comparing(Use::time).reversed())
                .limit(HostnameRecord.MAX_USES)
                .toList();
    }
}
