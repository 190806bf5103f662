package hostnameoperator.plan.reserved;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Reason;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.ResolvedHostname;
import hostnameoperator.plan.Snapshot;
import hostnameoperator.plan.SubPlanner;
import hostnameoperator.resource.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Gives a reserved hostname no new route and no new certificate. What it already has stays. */
public final class ReservationPlanner implements SubPlanner {
    /** The reservation, unless a HostnamePolicy lifts it. */
    public static Optional<Reservation> inForce(Snapshot snapshot) {
        return snapshot.tenure()
                .reservation()
                .filter(unused -> !snapshot.policy().allowsReserved());
    }

    @Override
    public List<Kind> watchedKinds() {
        return List.of();
    }

    @Override
    public void plan(ResolvedHostname host, PlanDraft draft) {
        Optional<Reservation> reservation = inForce(host.snapshot());
        if (reservation.isPresent()) {
            reserve(host, reservation.get(), draft);
        } else if (host.snapshot().tenure().mayProveToBeDaemon()
                && !host.policy().allowsReserved()) {
            awaitGeneratedHostname(host, draft);
        }
    }

    private static void reserve(ResolvedHostname host, Reservation reservation, PlanDraft draft) {
        boolean routed = !host.routes().isEmpty();
        var result = ConditionResult.ofFalse(
                Reason.HOSTNAME_RESERVED,
                "The hostname is reserved for the provider, because %s. %s"
                        .formatted(
                                reservation.why(),
                                routed
                                        ? "The lease's route exists already, so it stays. "
                                                + "Block the hostname, or allow it with allowReserved."
                                        : "It gets no route and no certificate."));
        withholdNewRoutes(host, result, draft);
        Kind.ROUTES.forEach(kind -> draft.setNotRouted(kind, result));
        draft.dns().holdOrder(result.withMessage("No certificate is requested for a reserved hostname."));
        draft.adviseTenant(result.withMessage(host.declaration().hostname()
                + " is not available at this provider. Use another hostname, or contact the provider."));
    }

    private static void awaitGeneratedHostname(ResolvedHostname host, PlanDraft draft) {
        Duration age = Duration.between(
                host.snapshot().claims().get(0).meta().created(), host.context().wallTime());
        Duration limit = host.context().delays().grace();
        if (age.abs().compareTo(limit) < 0) {
            draft.recheckAt(host.context().now().plus(limit.minus(age)));
            withholdNewRoutes(
                    host,
                    ConditionResult.ofFalse(
                            Reason.LOOKING_UP,
                            "The route waits a moment for the lease's generated hostname, "
                                    + "which shows the daemon's name."),
                    draft);
        }
    }

    private static void withholdNewRoutes(ResolvedHostname host, ConditionResult why, PlanDraft draft) {
        Kind.ROUTES.stream().filter(kind -> host.route(kind).isEmpty()).forEach(kind -> draft.withholdRoute(kind, why));
    }

    @Override
    public List<String> lostOnRelease(Snapshot snapshot) {
        return inForce(snapshot)
                .filter(unused -> !snapshot.hasLeaseRoute())
                .map(unused -> "its reservation for the provider, so the Go operator would give it to the tenant")
                .stream()
                .toList();
    }
}
