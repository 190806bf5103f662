package hostnameoperator.tls;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.core.Dependent;
import hostnameoperator.core.Effects;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.WriteGate;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Looks after the Certificates and ListenerSets of a hostname that is gone, or has no route that we plan for. */
public record TlsPruner(
        Snapshot snapshot, TlsInputs inputs, PlanContext context, WriteGate gate, List<RouteTarget> targets) {
    /** Tenants redeploy often, and Let's Encrypt issues five certificates a week for one name. */
    private static final Duration KEEP_UNUSED = Duration.ofDays(7);

    private static final Duration RESTORE_TIME = Duration.ofMinutes(10);

    /** {@code order} replaces that of the hostname's plan. */
    public record Result(OrderReport order, Effects effects) {}

    public Result prune(TlsPlan planned) {
        var writes = new TlsWrites(context, gate, new Effects.Builder(context));
        List<OrderReport> orders = new ArrayList<>(List.of(planned.order()));
        List<TlsResource> atGateways = inputs.atGateways(snapshot.flags().manifestNamespace());
        if (isGone()) {
            atGateways.stream()
                    .filter(object -> !mayBeRestored(object, writes))
                    .forEach(object -> expire(object, writes));
        } else if (planned.consent() == TlsPlan.Consent.MISSING) {
            atGateways.forEach(object -> withdraw(object, writes));
        } else if (targets.stream().allMatch(target -> target.current() == null)) {
            inputs.objects().stream()
                    .filter(object -> object.isOursFor(snapshot.hostname())
                            && (atGateways.contains(object)
                                    || LeaseId.isNamespace(object.meta().namespace())))
                    .filter(object -> planned.effects().writes().stream()
                            .noneMatch(action ->
                                    action.target().equals(object.meta().ref())))
                    .forEach(object -> keep(object, writes, orders::add));
        }
        return new Result(orders.get(orders.size() - 1), writes.effects().build());
    }

    private boolean isGone() {
        return snapshot.claims().isEmpty()
                && !snapshot.hasInvalidClaim()
                && !snapshot.hasLeaseRoute()
                && Stream.of(Kind.PROVIDER_HOST, Kind.HTTP_ROUTE).noneMatch(snapshot.capabilities()::hidden);
    }

    /** A restore brings objects with no status, and may bring their ProviderHosts much later. */
    private static boolean mayBeRestored(TlsResource object, TlsWrites writes) {
        return object.json().path("status").isEmpty()
                && !writes.isDue(object.meta().created().plus(RESTORE_TIME));
    }

    /** The former owner's certificate is kept for a while, but not served. */
    private void withdraw(TlsResource object, TlsWrites writes) {
        if (object.meta().kind() == Kind.LISTENER_SET) {
            writes.delete(object, "its hostname has another owner");
        } else {
            expire(object, writes);
        }
    }

    /** An order for a hostname that is gone would only take another's place. */
    private void expire(TlsResource object, TlsWrites writes) {
        Optional<Instant> since = object.timeOf(TlsResource.UNUSED_SINCE);
        if (since.filter(time -> writes.isDue(time.plus(KEEP_UNUSED))).isPresent()) {
            writes.delete(object, "its hostname has been gone for " + KEEP_UNUSED.toDays() + " days");
            return;
        }
        Dependent.Shape unused = TlsResource.annotation(
                TlsResource.UNUSED_SINCE, since.orElse(context.wallTime().truncatedTo(ChronoUnit.SECONDS)));
        var order = new Order(object);
        // Until cert-manager begins an order, it may find that the Secret needs none.
        boolean ordering = isBeingIssued(object)
                && (order.started().isPresent() || writes.isDue(order.asked().plus(RESTORE_TIME)));
        writes.update(object, ordering ? unused.and(order.pause()) : unused);
    }

    private void keep(TlsResource object, TlsWrites writes, Consumer<OrderReport> queue) {
        Dependent.Shape used = TlsResource.annotation(TlsResource.UNUSED_SINCE, null);
        var order = new Order(object);
        boolean stuck = isBeingIssued(object)
                && order.started()
                        .filter(time -> writes.isDue(time.plus(Order.STUCK_AFTER)))
                        .isPresent();
        if (stuck) {
            writes.update(object, used.and(order.giveUp(context.wallTime(), Optional.empty())));
        } else {
            writes.update(object, resume(order, writes, queue).map(used::and).orElse(used));
        }
    }

    /** A route can serve for months while its Manifest is missing, so its certificate must still be renewed. */
    private Optional<Dependent.Shape> resume(Order order, TlsWrites writes, Consumer<OrderReport> queue) {
        Meta meta = order.certificate().meta();
        Optional<LeaseId> servedLease = snapshot.routes().stream()
                .filter(route -> RouteTls.namespacesUsed(route).contains(meta.namespace()))
                .flatMap(route -> route.lease().stream())
                .findFirst();
        if (!order.isPausedRenewal()
                || servedLease.isEmpty()
                || !targets.isEmpty()
                || !writes.allows(meta.ref())
                || order.retryAt().filter(time -> !writes.isDue(time)).isPresent()) {
            return Optional.empty();
        }
        if (inputs.queue().mayStart(true)) {
            return order.issuer().map(issuer -> Order.restart(issuer, context.wallTime()));
        }
        var request = new OrderReport.Request(order.stuckOrders(), true, meta.created());
        queue.accept(new OrderReport(servedLease.get().owner(), Optional.of(request), false, Optional.empty()));
        return Optional.empty();
    }

    private boolean isBeingIssued(TlsResource object) {
        return inputs.queue().beingIssued().contains(object.meta().ref());
    }
}
