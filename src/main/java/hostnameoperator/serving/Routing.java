package hostnameoperator.serving;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.reservation.Reservation;
import java.util.List;
import java.util.Optional;

/**
 * What a hostname's plan says about its routes.
 *
 * @param resolved the {@code Resolved} condition, unless it has no ProviderHost
 * @param routed the {@code Routed} condition, if it is resolved or blocked
 * @param reservation the one that is in force
 */
public record Routing(
        Optional<ConditionResult> resolved,
        Optional<ConditionResult> routed,
        List<RouteTarget> targets,
        Optional<Reservation> reservation) {}
