package hostnameoperator.plan.record;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.Failure;
import hostnameoperator.plan.PlanContext;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.Snapshot;
import hostnameoperator.plan.dns.StoredRefusal;
import hostnameoperator.plan.reserved.Reservation;
import hostnameoperator.plan.route.RoutePlan;
import hostnameoperator.plan.status.StatusAction;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plans the write to a hostname's HostnameRecord. What no step has decided in this plan stays as it is. */
public record RecordPlanner(Snapshot snapshot, PlanContext context, PlanDraft draft) {
    public Optional<StatusAction.WriteRecord> write() {
        String namespace = snapshot.flags().manifestNamespace();
        if (!snapshot.capabilities().canWrite(Kind.RECORD) || snapshot.isTerminating(namespace)) {
            return Optional.empty();
        }
        HostnameRecord.Spec wanted = wanted();
        Optional<HostnameRecord> stored = snapshot.tenure().record();
        boolean upToDate = stored.map(record -> record.meta().deleting()
                        || (record.spec().equals(wanted) && !wanted.equals(HostnameRecord.Spec.EMPTY)))
                .orElse(wanted.equals(HostnameRecord.Spec.EMPTY));
        return upToDate
                ? Optional.empty()
                : Optional.of(new StatusAction.WriteRecord(
                        new Ref(Kind.RECORD, namespace, snapshot.hostname()),
                        stored.map(HostnameRecord::meta).orElse(null),
                        wanted));
    }

    /** The periodic resync finds a holder whose time is over. */
    private HostnameRecord.Spec wanted() {
        HostnameRecord.Spec stored = snapshot.tenure().recorded();
        List<HostnameRecord.Holder> holders = draft.consent() == PlanDraft.Consent.GIVEN
                ? List.of()
                : new FormerHolders(snapshot, context.state(), context.wallTime()).all();
        boolean gone = snapshot.claims().isEmpty() && !snapshot.hasLeaseRoute();
        if (gone && holders.isEmpty()) {
            return HostnameRecord.Spec.EMPTY;
        }
        boolean decided =
                snapshot.declaration().isPresent() && snapshot.config().isKnown(snapshot.capabilities());
        return new HostnameRecord.Spec(
                holders.isEmpty() ? null : holders,
                (draft.routePlans().isEmpty()
                                ? StoredRefusal.of(snapshot)
                                : draft.dns().refusal())
                        .orElse(null),
                listedBy(stored),
                decided
                        ? snapshot.tenure()
                                .reservation()
                                .flatMap(Reservation::operatorUid)
                                .orElse(null)
                        : stored.reservedBy(),
                snapshot.restrictedBy().orElse(null),
                decided ? keptIssuer() : stored.issuerRef(),
                draft.routePlans().isEmpty() ? stored.move() : move());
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
        return draft.routePlans().stream()
                .map(RoutePlan::target)
                .filter(target -> target.ref().kind() == Kind.INGRESS
                        && !target.inheritedAnnotations().isEmpty())
                .filter(target -> snapshot.tenure().recorded().move() != null
                        || context.attempt()
                                .failure(target.ref())
                                .filter(failure -> failure.type() == Failure.Type.DUPLICATE_HOST)
                                .isPresent())
                .map(target -> new HostnameRecord.Move(target.ref().namespace(), target.inheritedAnnotations()))
                .findFirst()
                .orElse(null);
    }
}
