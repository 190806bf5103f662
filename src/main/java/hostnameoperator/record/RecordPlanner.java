package hostnameoperator.record;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Snapshot;
import hostnameoperator.dns.StoredRefusal;
import hostnameoperator.reservation.Reservation;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.tls.Ledger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plans the write to a hostname's HostnameRecord. What no step has decided in this plan stays as it is. */
public record RecordPlanner(
        Snapshot snapshot,
        RetryState attempt,
        List<RouteTarget> targets,
        Optional<Reservation> reservation,
        Optional<HostnameRecord.RestrictedBy> restrictedBy,
        Ledger ledger) {
    /** {@code refusal} counts only if routes have been planned. */
    public Optional<RecordWrite> write(List<HostnameRecord.Holder> holders, Optional<HostnameRecord.Refusal> refusal) {
        String namespace = snapshot.flags().manifestNamespace();
        if (!snapshot.capabilities().canWrite(Kind.RECORD) || snapshot.isTerminating(namespace)) {
            return Optional.empty();
        }
        HostnameRecord.Spec wanted = wanted(holders, refusal);
        Optional<HostnameRecord> stored = snapshot.tenure().record();
        boolean upToDate = stored.map(record -> record.meta().deleting()
                        || (record.spec().equals(wanted) && !wanted.equals(HostnameRecord.Spec.EMPTY)))
                .orElse(wanted.equals(HostnameRecord.Spec.EMPTY));
        return upToDate
                ? Optional.empty()
                : Optional.of(new RecordWrite(
                        new Ref(Kind.RECORD, namespace, snapshot.hostname()),
                        stored.map(HostnameRecord::meta).orElse(null),
                        wanted));
    }

    /** The periodic resync finds a holder or a use whose time is over. */
    private HostnameRecord.Spec wanted(List<HostnameRecord.Holder> holders, Optional<HostnameRecord.Refusal> refusal) {
        HostnameRecord.Spec stored = snapshot.tenure().recorded();

        boolean gone = snapshot.claims().isEmpty() && !snapshot.hasLeaseRoute();
        if (gone && holders.isEmpty()) {
            return new HostnameRecord.Spec(
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    unlessEmpty(ledger.orders()),
                    unlessEmpty(ledger.certificates()));
        }
        boolean decided =
                snapshot.declaration().isPresent() && snapshot.config().isKnown(snapshot.capabilities());
        return new HostnameRecord.Spec(
                unlessEmpty(holders),
                (targets.isEmpty() ? StoredRefusal.of(snapshot) : refusal).orElse(null),
                listedBy(stored),
                decided ? reservation.flatMap(Reservation::operatorUid).orElse(null) : stored.reservedBy(),
                restrictedBy.orElse(null),
                decided ? keptIssuer() : stored.issuerRef(),
                targets.isEmpty() ? stored.move() : move(),
                unlessEmpty(ledger.orders()),
                unlessEmpty(ledger.certificates()));
    }

    private static <T> @Nullable List<T> unlessEmpty(List<T> list) {
        return list.isEmpty() ? null : list;
    }

    private @Nullable String listedBy(HostnameRecord.Spec stored) {
        return snapshot.declaration()
                .map(declared -> Optional.of(declared.lease().owner())
                        .filter(owner -> GeneratedHostnames.hasForm(declared.hostname())
                                && !snapshot.tenure().generated()))
                .orElse(Optional.ofNullable(stored.listedBy()))
                .orElse(null);
    }

    private HostnameOperator.@Nullable IssuerRef keptIssuer() {
        return snapshot.config().keepsTls() ? snapshot.config().issuer() : null;
    }

    /** A webhook that refuses a duplicate host makes the former Ingress go first. */
    private HostnameRecord.@Nullable Move move() {
        return targets.stream()
                .filter(target -> target.ref().kind() == Kind.INGRESS
                        && !target.inheritedAnnotations().isEmpty())
                .filter(target -> snapshot.tenure().recorded().move() != null
                        || attempt.failure(target.ref())
                                .filter(failure -> failure.type() == Failure.Type.DUPLICATE_HOST)
                                .isPresent())
                .map(target -> new HostnameRecord.Move(target.ref().namespace(), target.inheritedAnnotations()))
                .findFirst()
                .orElse(null);
    }
}
