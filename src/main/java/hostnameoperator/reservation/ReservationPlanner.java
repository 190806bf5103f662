package hostnameoperator.reservation;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.RouteReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import hostnameoperator.resource.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Gives a reserved hostname no new route and no new certificate. What it already has stays. */
public final class ReservationPlanner {
    private ReservationPlanner() {}

    public static ReservationPlan plan(ResolvedHostname host, Optional<Reservation> inForce) {
        if (inForce.isPresent()) {
            return reserve(host, inForce.get());
        }
        return host.snapshot().tenure().mayProveToBeDaemon() && !host.policy().allowsReserved()
                ? awaitGeneratedHostname(host)
                : ReservationPlan.NONE;
    }

    private static ReservationPlan reserve(ResolvedHostname host, Reservation reservation) {
        var result = ConditionResult.ofFalse(
                RouteReason.HOSTNAME_RESERVED,
                "The hostname is reserved for the provider, because %s. %s"
                        .formatted(
                                reservation.why(),
                                host.routes().isEmpty()
                                        ? "It gets no route and no certificate."
                                        : "The lease's route exists already, so it stays. "
                                                + "Block the hostname, or allow it with allowReserved."));
        var effects = new Effects.Builder(host.context());
        effects.adviseTenant(result.withMessage(host.declaration().hostname()
                + " is not available at this provider. Use another hostname, or contact the provider."));
        return new ReservationPlan(
                Optional.of(result.withMessage("No certificate is requested for a reserved hostname.")),
                withholdNewRoutes(host, result).andForAll(new Verdict.Flag(result)),
                effects.build());
    }

    private static ReservationPlan awaitGeneratedHostname(ResolvedHostname host) {
        Duration age = Duration.between(
                host.snapshot().claims().get(0).meta().created(), host.context().wallTime());
        Duration limit = host.context().delays().grace();
        if (age.abs().compareTo(limit) >= 0) {
            return ReservationPlan.NONE;
        }
        var effects = new Effects.Builder(host.context());
        effects.recheckAt(host.context().now().plus(limit.minus(age)));
        var waiting = ConditionResult.ofFalse(
                DnsReason.LOOKING_UP,
                "The route waits a moment for the lease's generated hostname, which shows the daemon's name.");
        return new ReservationPlan(Optional.empty(), withholdNewRoutes(host, waiting), effects.build());
    }

    private static Verdicts withholdNewRoutes(ResolvedHostname host, ConditionResult why) {
        Verdicts verdicts = Verdicts.NONE;
        for (Kind kind : Kind.ROUTES) {
            verdicts = host.route(kind).isEmpty() ? verdicts.and(host.ref(kind), new Verdict.Withhold(why)) : verdicts;
        }
        return verdicts;
    }

    /** What a hostname has only while the operator runs. Each phrase completes "It would lose ...". */
    public static List<String> lostOnRelease(Snapshot snapshot, Optional<Reservation> inForce) {
        return inForce.isPresent() && !snapshot.hasLeaseRoute()
                ? List.of("its reservation for the provider, so the Go operator would give it to the tenant")
                : List.of();
    }
}
