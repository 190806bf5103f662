package hostnameoperator.status;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Diagnosis;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Problem;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ReasonEntry.Place;
import hostnameoperator.api.RouteReason;
import hostnameoperator.api.ServingReason;
import hostnameoperator.api.SiteState;
import hostnameoperator.serving.Cause;
import hostnameoperator.serving.Fault;
import hostnameoperator.serving.Link;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides which of a hostname's conditions are problems of their own, and which of them matters most. */
final class Diagnoses {
    /** In the order in which they explain a site: a later one often fails only because an earlier one does. */
    private static final List<String> OTHERS =
            List.of(Condition.READY, Condition.GATEWAY_READY, Condition.DNS_READY, Condition.CERTIFICATE_READY);

    private Diagnoses() {}

    /**
     * Returns the status with its diagnosis.
     *
     * @param known what is known about conditions beyond their reason. The first that fits a condition counts.
     */
    static HostnameStatus addTo(HostnameStatus status, List<Problem> known, Optional<Cause> cause) {
        Optional<String> root = rootOfOutage(status, cause);
        // A Gateway's controller reports a missing Service on the route too, which makes Ready False.
        boolean readyRepeats = root.equals(Optional.of(Condition.SERVING))
                && cause.filter(found -> found.fault().link().compareTo(Link.ROUTE) > 0)
                        .isPresent()
                && shownBy(Condition.ADMITTED, status).isPresent();
        List<Problem> problems = types(status, root)
                .filter(type -> !(readyRepeats && type.equals(Condition.READY)))
                .flatMap(type -> status.condition(type).stream())
                .filter(condition -> condition.result().fails() && !isConsequence(condition, status))
                .map(condition -> problem(condition, known))
                .toList();
        Optional<Problem> first = problems.stream().findFirst();
        return status.with(new Diagnosis(
                SiteState.of(status),
                first.map(Problem::reason).orElse(status.reason()),
                first.map(Problem::actor).orElse(Actor.NOBODY),
                problems,
                cause.map(Cause::toStored).orElse(null)));
    }

    /** What takes the site down comes first. {@code Serving} is left out where it only repeats another condition. */
    private static Stream<String> types(HostnameStatus status, Optional<String> root) {
        return switch (status.state()) {
            case REMOVING -> Stream.of(Condition.PROGRESSING);
            case BLOCKED -> Stream.of();
            case ACTIVE, PENDING, FAILED ->
                root.map(type -> Stream.concat(Stream.of(type), OTHERS.stream()).distinct())
                        .orElseGet(() -> Stream.concat(OTHERS.stream(), Stream.of(Condition.SERVING)));
        };
    }

    /** The type of the condition that says why the site is down. It is empty unless {@code Serving} is False. */
    private static Optional<String> rootOfOutage(HostnameStatus status, Optional<Cause> cause) {
        // The edit takes the site down, and not the pause that keeps it.
        if (cause.filter(found -> found.fault() == Fault.WRONG_HOST).isPresent()) {
            return Optional.of(Condition.SERVING);
        }
        return status.condition(Condition.SERVING)
                .map(Condition::result)
                .filter(ConditionResult::isFalse)
                .map(serving -> followsFromReady(serving, status, cause)
                        ? Condition.READY
                        : earlierFaults(serving, status)
                                .flatMap(type -> shownBy(type, status).stream())
                                .findFirst()
                                .orElse(Condition.SERVING));
    }

    /** A lease that is not resolved has usually been closed, which also explains a missing Service. */
    private static boolean followsFromReady(ConditionResult serving, HostnameStatus status, Optional<Cause> cause) {
        return (status.isFalse(Condition.RESOLVED)
                        && cause.filter(Cause::isWorkloadGone).isPresent())
                || (serving.hasReason(ServingReason.SHADOWED)
                        && status.reason().equals(RouteReason.HOSTNAME_RESERVED.toString()));
    }

    /** {@code Admitted} is no problem by itself. {@code Ready} repeats it, unless it has an earlier fault to give. */
    private static Optional<String> shownBy(String type, HostnameStatus status) {
        return type.equals(Condition.ADMITTED)
                ? status.condition(type)
                        .filter(admitted -> admitted.reason().equals(status.reason()))
                        .map(unused -> Condition.READY)
                : Optional.of(type);
    }

    private static Problem problem(Condition condition, List<Problem> known) {
        return known.stream()
                .filter(problem -> problem.isOf(condition))
                .findFirst()
                .orElseGet(() -> Problem.of(condition.type(), condition.result()));
    }

    /** A fault that only follows from another is left out, such as a missing certificate for want of a route. */
    private static boolean isConsequence(Condition condition, HostnameStatus status) {
        ConditionResult result = condition.result();
        return !condition.type().equals(Condition.READY)
                && !condition.type().equals(Condition.SERVING)
                && (earlierFaults(result, status).findAny().isPresent()
                        || result.hasReason(RouteReason.HOSTNAME_RESERVED)
                        // A domain that cannot be looked up fails each kind of look-up.
                        || (result.hasReason(DnsReason.LOOKUP_FAILED) && failsEarlier(condition, status)));
    }

    private static boolean failsEarlier(Condition condition, HostnameStatus status) {
        return OTHERS.stream()
                .takeWhile(type -> !type.equals(condition.type()))
                .flatMap(type -> status.condition(type).stream())
                .anyMatch(earlier -> earlier.reason().equals(condition.reason()));
    }

    private static Stream<String> earlierFaults(ConditionResult result, HostnameStatus status) {
        return result.knownReason().stream()
                .flatMap(reason -> reason.entry().follows().stream())
                .map(Place::type)
                .filter(type -> status.condition(type)
                        .filter(earlier -> earlier.result().fails())
                        .isPresent());
    }
}
