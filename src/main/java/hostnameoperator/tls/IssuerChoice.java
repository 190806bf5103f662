package hostnameoperator.tls;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.TlsReason;
import hostnameoperator.core.ResolvedHostname;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the issuer of a Certificate, and says what keeps a new order from that issuer. */
record IssuerChoice(TlsState tls, HostnameOperator.TlsSpec spec, OrderGate gate, TlsWrites writes) {
    /** Other hostnames' orders end with no event for this one. */
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(20);

    /** A change of issuer costs an order, so a certificate keeps its issuer for as long as that can renew it. */
    HostnameOperator.IssuerRef wanted(Optional<Order> order) {
        HostnameOperator.IssuerRef usual = TlsResource.withDefaults(requireNonNull(spec.issuerRef()));
        if (spec.delegation() == null) {
            return usual;
        }
        HostnameOperator.IssuerRef delegated =
                TlsResource.withDefaults(spec.delegation().issuerRef());
        Optional<HostnameOperator.IssuerRef> current = order.flatMap(Order::issuer);
        // After a renewal has failed, the other issuer has a try.
        boolean swap =
                order.filter(found -> found.isPaused() && found.isStuck()).isPresent();
        boolean renewsAsUsual =
                order.filter(Order::isRenewal).isPresent() && current.equals(Optional.of(swap ? delegated : usual));
        boolean usualWorks =
                !gate.pointsElsewhere() && (renewsAsUsual || !tls.inputs().offersDelegation(tls.host()));
        return switch (gate.delegation().state()) {
            case PRESENT -> usualWorks ? usual : delegated;
            case ABSENT, ASTRAY -> usual;
            case LOOKING_UP, UNKNOWN -> current.filter(delegated::equals).orElse(usual);
        };
    }

    /** Whether this would be another try of an order that has failed, and so must wait for its backoff. */
    boolean isRetry(Order order, HostnameOperator.IssuerRef next) {
        Set<HostnameOperator.IssuerRef> alternating = Stream.concat(
                        Stream.ofNullable(spec.issuerRef()),
                        Stream.ofNullable(spec.delegation()).map(HostnameOperator.DelegationSpec::issuerRef))
                .map(TlsResource::withDefaults)
                .collect(toSet());
        return order.issuer()
                .filter(last -> last.equals(next) || (order.isRenewal() && alternating.contains(last)))
                .isPresent();
    }

    boolean isDelegated(HostnameOperator.IssuerRef issuer) {
        return gate.delegation().isPresent()
                && spec.delegation() != null
                && TlsResource.withDefaults(spec.delegation().issuerRef()).equals(issuer);
    }

    /** For the first order from this issuer. */
    Optional<ConditionResult> obstacle(HostnameOperator.IssuerRef ref) {
        ResolvedHostname host = tls.host();
        SolverNeed.Way way = isDelegated(ref) ? SolverNeed.Way.DELEGATION : SolverNeed.Way.HTTP_OR_DNS;
        return tls.inputs()
                .issuer(ref)
                .flatMap(issuer -> issuer.solverFault(SolverNeed.of(
                                way, host.snapshot(), host.declaration().lease()))
                        .map(fault -> ConditionResult.ofFalse(TlsReason.SOLVER_NOT_FOUND, fault))
                        .or(() -> paced(issuer.pace())));
    }

    private Optional<ConditionResult> paced(Pace pace) {
        Instant wallTime = tls.host().context().wallTime();
        Optional<Pace.Wait> wait = pace.waitAt(wallTime);
        if (wait.isPresent()) {
            writes.recheckAt(wait.get().until());
            return Optional.of(ConditionResult.ofFalse(
                    TlsReason.RATE_LIMITED,
                    "The limit of %s is reached. The next try is at %s."
                            .formatted(wait.get().limit(), wait.get().until())));
        }
        if (!pace.isSpokenFor(wallTime)) {
            return Optional.empty();
        }
        writes.recheckAt(wallTime.plus(POLL_INTERVAL));
        return Optional.of(ConditionResult.ofFalse(
                TlsReason.QUEUED,
                "The orders under way may use up a limit of the issuer, so this one waits for them."));
    }
}
