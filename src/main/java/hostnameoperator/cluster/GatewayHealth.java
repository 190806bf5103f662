package hostnameoperator.cluster;

import static java.util.Objects.requireNonNull;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.RouteReason;
import java.util.List;
import java.util.Optional;

/**
 * What a Gateway's status means for one of its routes. It is evidence about the proxy, and never about whether the
 * route is admitted.
 */
public record GatewayHealth(Gateway gateway, ParentRef parent, Route route) {

    /**
     * What staff must repair on the Gateway.
     *
     * @param subject the Gateway, or its listener
     * @param result the {@code GatewayReady} condition. It is the same for every route with this subject.
     */
    public record Defect(ParentRef subject, ConditionResult result) {}

    public Optional<Defect> defect() {
        if (gateway.programming() == Gateway.Programming.FAILED) {
            return Optional.of(new Defect(
                    new ParentRef(parent.ref(), ""),
                    ConditionResult.ofFalse(RouteReason.GATEWAY_NOT_PROGRAMMED, gateway.whyNotProgrammed())));
        }
        return listeners().stream()
                .filter(listener -> listener.fault() != null && route.everAdmitted())
                .findFirst()
                .map(this::defect);
    }

    private Defect defect(Listener listener) {
        var subject = new ParentRef(parent.ref(), listener.name());
        ConditionResult fault = requireNonNull(listener.fault());
        return new Defect(
                subject,
                ConditionResult.ofFalse(
                        RouteReason.LISTENER_INVALID,
                        "The %s does not serve (%s): %s".formatted(subject, fault.reason(), fault.message())));
    }

    /** The defect of a listener, if the route has no other that works. A controller accepts such a route. */
    public Optional<Defect> lastListenerDefect() {
        List<Listener> listeners = listeners();
        return route.hasListenerSet() || listeners.stream().anyMatch(listener -> listener.fault() == null)
                ? Optional.empty()
                : listeners.stream().findFirst().map(this::defect);
    }

    /** Whether the route, as it is now, is no older than the Gateway's {@code Programmed} condition. */
    public boolean routeIsNewer() {
        return route.lastSeenChanging().stream().allMatch(time -> !time.isBefore(gateway.programmedSince()));
    }

    /** Whether the Gateway's word is good enough to let the route take over from another. */
    public boolean canTakeOver() {
        Gateway.Programming programming = gateway.programming();
        return (programming == Gateway.Programming.DONE || programming == Gateway.Programming.NO_ADDRESS)
                && lastListenerDefect().isEmpty();
    }

    /** The port on which the route takes plain HTTP, if it does. */
    public Optional<Integer> httpPort() {
        return listeners().stream()
                .filter(listener -> !listener.isHttps() && listener.fault() == null)
                .map(Listener::port)
                .findFirst();
    }

    /** A hostname's own ListenerSet gets its HTTPS requests. */
    private List<Listener> listeners() {
        return gateway.listeners().stream()
                .filter(parent::selects)
                .filter(listener -> listener.takes(route.ref().name()))
                .filter(listener -> !(listener.isHttps() && route.hasListenerSet()))
                .toList();
    }
}
