package hostnameoperator.status;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Diagnosis;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Problem;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.RouteReason;
import hostnameoperator.api.ServingReason;
import hostnameoperator.api.SiteState;
import hostnameoperator.serving.Cause;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides which of a hostname's conditions are problems of their own, and which of them matters most. */
final class Diagnoses {
    private Diagnoses() {}

    /**
     * Returns the status with its diagnosis.
     *
     * @param known what is known about conditions beyond their reason. The first that fits a condition counts.
     */
    static HostnameStatus addTo(HostnameStatus status, List<Problem> known, Optional<Cause> cause) {
        List<Problem> problems = types(status)
                .flatMap(type -> status.condition(type).stream())
                .filter(condition -> !isConsequence(condition, status))
                .flatMap(condition -> problem(condition, known).stream())
                .toList();
        Optional<Problem> first = problems.stream().findFirst();
        return status.with(new Diagnosis(
                SiteState.of(status),
                first.map(Problem::reason).orElse(status.reason()),
                first.map(Problem::actor).orElse(Actor.NOBODY),
                problems,
                cause.map(Cause::toStored).orElse(null)));
    }

    /**
     * A broken link explains an outage better than a route that is out of date does. But a lease that is not resolved
     * has usually been closed, which also explains a missing Service.
     */
    private static Stream<String> types(HostnameStatus status) {
        return switch (status.state()) {
            case REMOVING -> Stream.of(Condition.PROGRESSING);
            case BLOCKED -> Stream.of();
            case ACTIVE, PENDING, FAILED ->
                Stream.concat(
                        status.isFalse(Condition.RESOLVED)
                                ? Stream.of(Condition.READY, Condition.SERVING)
                                : Stream.of(Condition.SERVING, Condition.READY),
                        Stream.of(Condition.GATEWAY_READY, Condition.DNS_READY, Condition.CERTIFICATE_READY));
        };
    }

    /** A condition that is Unknown is a problem only if its feature says so, as for a look-up that keeps failing. */
    private static Optional<Problem> problem(Condition condition, List<Problem> known) {
        return known.stream()
                .filter(problem -> problem.isOf(condition))
                .findFirst()
                .or(() -> condition.status() == Condition.Status.FALSE
                        ? Optional.of(Problem.of(condition.type(), condition.result()))
                        : Optional.empty());
    }

    /** A fault that only follows from another is left out, such as a missing route for want of a Manifest. */
    private static boolean isConsequence(Condition condition, HostnameStatus status) {
        if (condition.status() == Condition.Status.TRUE) {
            return true;
        }
        ConditionResult result = condition.result();
        return switch (condition.type()) {
            case Condition.READY -> false;
            case Condition.SERVING ->
                followsAnother(result, status)
                        || (result.hasReason(ServingReason.SHADOWED)
                                && hasReason(status, Condition.READY, RouteReason.HOSTNAME_RESERVED.toString()));
            default -> followsAnother(result, status) || result.hasReason(RouteReason.HOSTNAME_RESERVED);
        };
    }

    private static boolean followsAnother(ConditionResult result, HostnameStatus status) {
        return result.knownReason().stream()
                .flatMap(reason -> reason.entry().follows().stream())
                .anyMatch(earlier -> status.isFalse(earlier.type()));
    }

    private static boolean hasReason(HostnameStatus status, String type, String reason) {
        return status.condition(type)
                .filter(found -> found.reason().equals(reason))
                .isPresent();
    }
}
