package hostnameoperator.tls;

import static java.util.Comparator.comparing;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.TlsReason;
import hostnameoperator.core.Dependent;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.dns.CaaCheck;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides when a hostname's Certificates are ordered, paused and tried again. It orders one at a time. */
final class OrderPlanner {
    /** A Challenge that works takes less than a minute, but its first self-checks fail while the solver starts. */
    private static final Duration ADVISE_AFTER = Duration.ofMinutes(5);

    /** How long a failing Challenge keeps a place that another order could use. */
    private static final Duration YIELD_AFTER = Duration.ofMinutes(15);

    /** Other hostnames' orders take the last place with no event for this one. */
    private static final Duration POLL_INTERVAL = Duration.ofMinutes(1);

    private final TlsState tls;
    private final ResolvedHostname host;
    private final TlsInputs inputs;
    private final OrderGate gate;
    private final TlsWrites writes;
    private final IssuerChoice issuers;
    private final OrderAdvice advice;
    private final Optional<ConditionResult> caa;
    private final Instant wallTime;

    private boolean ordering;
    private boolean ignored;
    private Optional<OrderReport.Request> request = Optional.empty();

    OrderPlanner(TlsState tls, HostnameOperator.TlsSpec spec, OrderGate gate, TlsWrites writes) {
        this.tls = tls;
        this.host = tls.host();
        this.inputs = tls.inputs();
        this.writes = writes;
        this.gate = gate;
        this.issuers = new IssuerChoice(tls, spec, gate, writes);
        this.advice = new OrderAdvice(host, gate, writes.effects());
        this.wallTime = host.context().wallTime();
        Optional<Order> first = tls.locations().stream()
                .flatMap(location -> location.certificate().stream())
                .map(Order::new)
                .findFirst();
        String challenge = issuers.isDelegated(issuers.wanted(first)) ? "dns-01" : "http-01";
        this.caa = Optional.ofNullable(spec.caaIdentity())
                .filter(unused -> !tls.managedByOthers())
                .flatMap(identity -> CaaCheck.run(host, writes.effects(), identity, challenge)
                        .obstacle());
        this.ordering = tls.locations().stream().anyMatch(this::isBeingIssued);
    }

    /** Present if one of the Certificates waits for a place. */
    Optional<OrderReport.Request> request() {
        return request;
    }

    /** Whether cert-manager has not begun an order that was asked for long ago. */
    boolean isIgnored() {
        return ignored;
    }

    /** Plans the write to one Certificate. Returns the state of its order, or nothing if none is needed. */
    Optional<ConditionResult> plan(Location location) {
        Optional<Order> existing = location.certificate().map(Order::new);
        Dependent.Shape shape = TlsResource.certificate(host, location);
        HostnameOperator.IssuerRef wanted = issuers.wanted(existing);
        if (existing.isEmpty()) {
            return Optional.of(obstacle(existing, wanted)
                    .orElseGet(() -> start(location, shape.and(Order.restart(wanted, wallTime)))));
        }
        Order order = existing.get();
        // A change of issuer is a new order, so it waits as the first one does. Meanwhile the former issuer renews.
        boolean differs = gate.isOpen() && !order.issuer().equals(Optional.of(wanted));
        Optional<ConditionResult> changeWaits = differs ? issuers.obstacle(wanted) : Optional.empty();
        Optional<HostnameOperator.IssuerRef> change =
                Optional.of(wanted).filter(unused -> differs && (changeWaits.isEmpty() || !order.isRenewal()));
        if (isBeingIssued(location)) {
            return Optional.of(follow(order, shape, change.filter(unused -> changeWaits.isEmpty())));
        }
        if (!order.isPaused() && change.isEmpty()) {
            return settle(location, order, shape)
                    .or(this::caaForbids)
                    .or(() -> changeWaits.map(why -> why.withMessage("Its change of issuer waits. " + why.message())));
        }
        HostnameOperator.IssuerRef next = change.or(order::issuer).orElse(wanted);
        Optional<ConditionResult> obstacle = obstacle(existing, next);
        if (obstacle.isEmpty() && !ordering && inputs.queue().mayStart(order.isRenewal())) {
            return Optional.of(start(location, shape.and(Order.restart(next, wallTime))));
        }
        writes.update(order.certificate(), shape);
        return obstacle.or(() -> Optional.of(queue(location)));
    }

    /**
     * An order that has failed is paused like a stuck one. So every retry is ours: it is paced, and staff can bring it
     * forward.
     */
    private Optional<ConditionResult> settle(Location location, Order order, Dependent.Shape shape) {
        Optional<String> cause = order.failure()
                .map(failure -> failure.message()
                        + challengeReason(location.namespace(), false)
                                .map(reason -> " Its Challenge said: " + reason)
                                .orElse(""));
        if (cause.isPresent()) {
            writes.update(order.certificate(), shape.and(order.giveUp(wallTime, cause)));
        } else {
            writes.update(order.certificate(), order.isReady() ? shape.and(Order.finish()) : shape);
        }
        return cause.map(words ->
                caaForbids().orElse(ConditionResult.ofFalse(TlsReason.ISSUANCE_FAILED, "The order failed: " + words)));
    }

    private boolean isBeingIssued(Location location) {
        return location.certificate().isPresent()
                && inputs.queue().beingIssued().contains(location.ref(Kind.CERTIFICATE));
    }

    private Optional<ConditionResult> caaForbids() {
        return caa.filter(result -> result.hasReason(DnsReason.CAA_FORBIDS));
    }

    /** A renewal does not wait for DNS. A mistake in {@code dns.expect} must not let every certificate expire. */
    private Optional<ConditionResult> obstacle(Optional<Order> order, HostnameOperator.IssuerRef next) {
        boolean renewal = order.filter(Order::isRenewal).isPresent();
        Optional<ConditionResult> dns = gate.obstacle().filter(unused -> !renewal);
        return caaForbids()
                .or(() -> dns.filter(unused -> gate.pointsElsewhere()))
                .or(() -> order.filter(found -> issuers.isRetry(found, next)).flatMap(this::backoff))
                .or(() -> dns)
                .or(() -> caa)
                .or(() -> renewal ? Optional.empty() : issuers.obstacle(next).map(advice::waits));
    }

    private Optional<ConditionResult> backoff(Order order) {
        return order.retryAt()
                .filter(time -> order.isPaused() && !mayBeFixed(order) && !writes.isDue(time))
                .map(time -> advice.failed(
                        ConditionResult.ofFalse(
                                order.wasRateLimited() ? TlsReason.RATE_LIMITED : TlsReason.ISSUANCE_FAILED,
                                "The order failed or was stuck. The next try is at " + time + "."
                                        + order.stuckReason()
                                                .map(reason -> " cert-manager said: " + reason)
                                                .orElse("")),
                        order,
                        time));
    }

    /** Whether DNS or the issuer has become ready since the order was given up. */
    private boolean mayBeFixed(Order order) {
        Optional<Instant> dns = host.snapshot()
                .previousStatus(
                        host.snapshot().claims().get(0).meta().name(),
                        host.context().state())
                .flatMap(status -> Condition.find(status.conditions(), Condition.DNS_READY))
                .filter(condition -> gate.isOpen())
                .map(Condition::lastTransitionTime);
        Optional<Instant> issuerReady = order.issuer()
                .flatMap(inputs::issuer)
                .flatMap(Issuer::object)
                .filter(ClusterIssuer::isReady)
                .map(ClusterIssuer::readySince);
        return Stream.concat(dns.stream(), issuerReady.stream())
                .anyMatch(time -> order.stuckAt().filter(time::isAfter).isPresent());
    }

    private ConditionResult start(Location location, Dependent.Shape shape) {
        Ref ref = location.ref(Kind.CERTIFICATE);
        boolean renewal = location.certificate().flatMap(TlsResource::expiry).isPresent();
        if (ordering || !inputs.queue().mayStart(renewal) || !writes.allows(ref)) {
            return queue(location);
        }
        ordering = true;
        writes.put(ref, location.certificate(), shape);
        return notWritten(ref);
    }

    private ConditionResult queue(Location location) {
        Ref ref = location.ref(Kind.CERTIFICATE);
        Optional<ConditionResult> held = host.gate()
                .tls()
                .map(hold -> ConditionResult.ofFalse(
                        CommonReason.SUSPENDED, "No certificate is requested, because " + hold.why() + "."))
                .or(() -> tls.refusal(ref));
        if (held.isPresent()) {
            return held.get();
        }
        if (ordering) {
            return ConditionResult.ofFalse(
                    TlsReason.QUEUED, ref + " is ordered after the hostname's other certificate.");
        }
        Optional<Order> order = location.certificate().map(Order::new);
        ordering = true;
        request = Optional.of(new OrderReport.Request(
                order.map(Order::stuckOrders).orElse(0),
                location.certificate().flatMap(TlsResource::expiry).isPresent(),
                host.snapshot().claims().get(0).meta().created()));
        return ConditionResult.ofFalse(
                TlsReason.QUEUED,
                "At most %d certificates are issued at a time, and %d for one owner. This one waits for its turn."
                        .formatted(CertificateIndex.MAX_ORDERS, CertificateIndex.MAX_ORDERS_PER_OWNER));
    }

    private static ConditionResult notWritten(Ref ref) {
        return ConditionResult.ofFalse(CommonReason.NOT_WRITTEN, ref + " is not ordered yet.");
    }

    /** For an order under way. */
    private ConditionResult follow(Order order, Dependent.Shape shape, Optional<HostnameOperator.IssuerRef> change) {
        Places places = inputs.queue().places(order.isRenewal());
        TlsResource certificate = order.certificate();
        Optional<String> challenge = challengeReason(certificate.meta().namespace(), true);
        Optional<Instant> started = order.started();
        if (change.isPresent() && caa.isEmpty()) {
            writes.update(certificate, shape.and(Order.restart(change.get(), wallTime)));
        } else if (started.filter(time -> mustGiveUp(time, challenge.isPresent(), places))
                .isPresent()) {
            writes.update(certificate, shape.and(order.giveUp(wallTime, challenge)));
        } else if (started.isPresent() && (caaForbids().isPresent() || places.isOverfull())) {
            writes.update(certificate, shape.and(order.pause()));
        } else {
            writes.update(certificate, shape);
        }
        if (started.isEmpty() && writes.isDue(order.asked().plus(Order.STUCK_AFTER))) {
            // It has no Challenge that a pause would free, and cert-manager begins it as soon as it is back.
            ignored = true;
            return ConditionResult.ofFalse(
                    TlsReason.ISSUANCE_FAILED,
                    "cert-manager has not begun the order of %s. Check that it is running.".formatted(order.asked()));
        }
        ConditionResult ready = certificate.condition(Condition.READY);
        String detail = challenge
                .map(reason -> " Its Challenge says: " + reason)
                .orElseGet(() -> " If this lasts, check BackendReady of HostnameOperator "
                        + host.config().operator() + "."
                        + host.snapshot()
                                .capabilities()
                                .obstacle(Challenge.KIND)
                                .map(why -> " Its Challenge is not shown, because " + why + ".")
                                .orElse("")
                        + (ready.isFalse() ? " It says (%s): %s".formatted(ready.reason(), ready.message()) : ""));
        var issuing =
                ConditionResult.ofFalse(TlsReason.ISSUING, certificate.meta().ref() + " is being issued." + detail);
        return challenge.isPresent()
                        && started.filter(time -> writes.isDue(time.plus(ADVISE_AFTER)))
                                .isPresent()
                ? advice.slow(issuing)
                : issuing;
    }

    private boolean mustGiveUp(Instant started, boolean failing, Places places) {
        if (failing && writes.isDue(started.plus(YIELD_AFTER))) {
            if (places.isFull()) {
                return true;
            }
            writes.recheckAt(wallTime.plus(POLL_INTERVAL));
        }
        return writes.isDue(started.plus(Order.STUCK_AFTER));
    }

    private Optional<String> challengeReason(String namespace, boolean pending) {
        return inputs.challenges().stream()
                .filter(challenge -> challenge.meta().namespace().equals(namespace) && challenge.pending() == pending)
                .max(comparing(Challenge::meta, Meta.OLDEST_FIRST))
                .map(Challenge::reason)
                .filter(reason -> !reason.isEmpty());
    }
}
