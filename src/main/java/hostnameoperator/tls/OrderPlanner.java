package hostnameoperator.tls;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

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

    /**
     * How long a failing Challenge keeps a place that another order could use. Twenty places then turn over 240 times
     * in three hours, and Let's Encrypt allows an account 300 orders in that time.
     */
    private static final Duration YIELD_AFTER = Duration.ofMinutes(15);

    /** Other hostnames' orders take the last place with no event for this one. */
    private static final Duration POLL_INTERVAL = Duration.ofMinutes(1);

    private final TlsState tls;
    private final ResolvedHostname host;
    private final TlsInputs inputs;
    private final OrderGate gate;
    private final TlsWrites writes;
    private final HostnameOperator.IssuerRef issuer;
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
        this.issuer = TlsResource.withDefaults(requireNonNull(spec.issuerRef()));
        this.wallTime = host.context().wallTime();
        this.caa = Optional.ofNullable(spec.caaIdentity())
                .filter(unused -> !tls.managedByOthers())
                .flatMap(identity ->
                        CaaCheck.run(host, writes.effects(), identity).obstacle());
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
        if (existing.isEmpty()) {
            return Optional.of(
                    obstacle(existing).orElseGet(() -> start(location, shape.and(TlsResource.issuer(issuer)))));
        }
        Order order = existing.get();
        if (isBeingIssued(location)) {
            return Optional.of(follow(order, shape));
        }
        if (!order.isPaused() && !changesIssuer(order)) {
            writes.update(order.certificate(), order.isReady() ? shape.and(Order.finish()) : shape);
            return order.failure().map(failure -> failed(location, failure)).or(this::caaForbids);
        }
        Optional<ConditionResult> obstacle = obstacle(existing);
        if (obstacle.isEmpty() && !ordering && inputs.hasPlace()) {
            HostnameOperator.IssuerRef next =
                    changesIssuer(order) ? issuer : order.issuer().orElse(issuer);
            return Optional.of(start(location, shape.and(Order.restart(next, wallTime))));
        }
        writes.update(order.certificate(), shape);
        return obstacle.or(() -> Optional.of(queue(location)));
    }

    private boolean isBeingIssued(Location location) {
        return location.certificate().isPresent() && inputs.beingIssued().contains(location.ref(Kind.CERTIFICATE));
    }

    /** A change of issuer is a new order, so it waits for DNS as the first one does. */
    private boolean changesIssuer(Order order) {
        return gate.isOpen() && !order.issuer().equals(Optional.of(issuer));
    }

    private Optional<ConditionResult> caaForbids() {
        return caa.filter(result -> result.hasReason(DnsReason.CAA_FORBIDS));
    }

    /** A renewal does not wait for DNS. A mistake in {@code dns.expect} must not let every certificate expire. */
    private Optional<ConditionResult> obstacle(Optional<Order> order) {
        boolean renewal = order.flatMap(found -> found.certificate().expiry()).isPresent();
        Optional<ConditionResult> dns = gate.obstacle().filter(unused -> !renewal);
        return caaForbids()
                .or(() -> dns.filter(unused ->
                        gate.dnsReady().filter(ConditionResult::isFalse).isPresent()))
                .or(() -> order.flatMap(this::backoff))
                .or(() -> dns)
                .or(() -> caa);
    }

    private Optional<ConditionResult> backoff(Order order) {
        return order.retryAt()
                .filter(time -> order.isPaused() && !changesIssuer(order) && !mayBeFixed(order) && !writes.isDue(time))
                .map(time -> advised(ConditionResult.ofFalse(
                        TlsReason.ISSUANCE_FAILED,
                        "The order was stuck, so it gave up its place. It is tried again after " + time
                                + "."
                                + order.stuckReason()
                                        .map(reason -> " Its Challenge said: " + reason)
                                        .orElse(""))));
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
        Optional<Instant> issuerReady = inputs.issuer()
                .filter(found -> found.ready() != null && found.ready().isTrue())
                .map(ClusterIssuer::readySince);
        return Stream.concat(dns.stream(), issuerReady.stream())
                .anyMatch(time -> order.stuckAt().filter(time::isAfter).isPresent());
    }

    private ConditionResult start(Location location, Dependent.Shape shape) {
        Ref ref = location.ref(Kind.CERTIFICATE);
        if (ordering || !inputs.hasPlace() || !writes.allows(ref)) {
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
    private ConditionResult follow(Order order, Dependent.Shape shape) {
        TlsResource certificate = order.certificate();
        Optional<String> challenge = challengeReason(certificate.meta().namespace(), true);
        Optional<Instant> started = order.started();
        if (changesIssuer(order) && caa.isEmpty()) {
            writes.update(certificate, shape.and(Order.restart(issuer, wallTime)));
        } else if (started.filter(time -> mustGiveUp(time, challenge.isPresent()))
                .isPresent()) {
            writes.update(certificate, shape.and(order.giveUp(wallTime, challenge)));
        } else if (started.isPresent() && (caaForbids().isPresent() || inputs.isOverfull())) {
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
                ? advised(issuing)
                : issuing;
    }

    private boolean mustGiveUp(Instant started, boolean failing) {
        if (failing && writes.isDue(started.plus(YIELD_AFTER))) {
            if (inputs.isFull()) {
                return true;
            }
            writes.recheckAt(wallTime.plus(POLL_INTERVAL));
        }
        return writes.isDue(started.plus(Order.STUCK_AFTER));
    }

    private ConditionResult failed(Location location, ConditionResult failure) {
        Optional<String> challenge = challengeReason(location.namespace(), false);
        var result = ConditionResult.ofFalse(
                TlsReason.ISSUANCE_FAILED,
                "cert-manager's last request failed (%s): %s".formatted(failure.reason(), failure.message())
                        + challenge
                                .map(reason -> " Its Challenge said: " + reason)
                                .orElse(""));
        return caaForbids().orElseGet(() -> challenge.isPresent() ? advised(result) : result);
    }

    private Optional<String> challengeReason(String namespace, boolean pending) {
        return inputs.challenges().stream()
                .filter(challenge -> challenge.meta().namespace().equals(namespace) && challenge.pending() == pending)
                .max(comparing(Challenge::meta, Meta.OLDEST_FIRST))
                .map(Challenge::reason)
                .filter(reason -> !reason.isEmpty());
    }

    /** Only the tenant can open their own proxy. cert-manager's words are left out: they name our addresses. */
    private ConditionResult advised(ConditionResult result) {
        if (gate.dnsReady().filter(dns -> dns.hasReason(DnsReason.PROXIED)).isPresent()) {
            writes.effects()
                    .adviseTenant(result.withMessage(("No certificate has been issued for %s, which is behind a proxy. "
                                    + "Let requests for http://%1$s/.well-known/acme-challenge/ through to this "
                                    + "provider, with no redirect to HTTPS and no bot check.")
                            .formatted(host.declaration().hostname())));
        }
        return result;
    }
}
