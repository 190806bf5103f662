package hostnameoperator.tls;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.TlsReason;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.resource.Kind;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Works out {@code CertificateReady}.
 *
 * @param orders by namespace, the state of each order that is needed or under way
 */
record CertificateCondition(TlsState tls, Map<String, ConditionResult> orders, TlsWrites writes) {

    /** A hostname with two routes can have two certificates. The worse one gives the condition. */
    ConditionResult result() {
        return tls.host().routes().stream()
                .map(route -> route.ref().kind() == Kind.INGRESS ? of(tls.lease(), Optional.empty()) : ofHttpRoute())
                .min(ConditionResult.WORST_FIRST)
                .orElse(ConditionResult.unknown(CommonReason.NOT_ROUTED, "There is no route yet."));
    }

    /** While an earlier placement still serves, only a fault that staff must fix makes the condition False. */
    private ConditionResult ofHttpRoute() {
        var listeners = new ListenerPlanner(tls);
        Location wanted = tls.wanted(Kind.HTTP_ROUTE);
        Location active = listeners.active();
        ConditionResult serving = of(active, listeners.problem(active));
        if (active.equals(wanted) || !serving.isTrue()) {
            return serving;
        }
        ConditionResult next =
                of(wanted, wanted.waitsForOlderListener() ? Optional.empty() : listeners.problem(wanted));
        boolean fault =
                Stream.of(TlsReason.LISTENER_NOT_ALLOWED, CommonReason.REFUSED).anyMatch(next::hasReason);
        return (fault ? next : serving)
                .withMessage("%s is served until the one in %s can take over. %s"
                        .formatted(active.ref(Kind.CERTIFICATE), wanted.namespace(), next.message()));
    }

    private ConditionResult of(Location location, Optional<ConditionResult> listenerProblem) {
        Optional<Instant> expiry = location.certificate().flatMap(TlsResource::expiry);
        Optional<ConditionResult> order = Optional.ofNullable(orders.get(location.namespace()));
        Optional<ConditionResult> notOurs = tls.notManaged(location);
        if (notOurs.isEmpty()
                && expiry.filter(time -> !time.isAfter(tls.host().context().wallTime()))
                        .isPresent()) {
            return ConditionResult.ofFalse(
                    TlsReason.EXPIRED,
                    "The certificate expired at " + expiry.get() + ". "
                            + order.map(ConditionResult::message)
                                    .orElse("cert-manager has not begun to renew it. Check that it is running."));
        }
        ConditionResult result = notOurs.or(() -> tls.refusal(location.ref(Kind.CERTIFICATE)))
                .orElseGet(() -> tls.isValid(location)
                        ? listenerProblem.orElse(ConditionResult.ofTrue(
                                isOverdue(location) ? TlsReason.EXPIRING : TlsReason.ISSUED,
                                order.map(ConditionResult::message).orElse("cert-manager renews it.") + aboutKeeping()))
                        : order.orElseGet(() -> notReady(location)));
        return expiry.map(
                        time -> result.withMessage("The certificate is valid until " + time + ". " + result.message()))
                .orElse(result);
    }

    private boolean isOverdue(Location location) {
        return location.certificate()
                .flatMap(found -> new Order(found).overdueAt())
                .filter(writes::isDue)
                .isPresent();
    }

    private String aboutKeeping() {
        RoutingConfig config = tls.host().config();
        return config.keepsTls()
                ? " It stays although HostnameOperator " + config.operator() + " has no spec.tls."
                : "";
    }

    private static ConditionResult notReady(Location location) {
        String said = location.certificate()
                .map(found -> found.condition(Condition.READY))
                .filter(ConditionResult::isFalse)
                .map(ready -> " It says (%s): %s".formatted(ready.reason(), ready.message()))
                .orElse("");
        return ConditionResult.ofFalse(
                TlsReason.ISSUING, location.ref(Kind.CERTIFICATE) + " is not issued yet." + said);
    }
}
