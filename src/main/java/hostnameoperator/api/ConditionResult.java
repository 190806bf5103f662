package hostnameoperator.api;

import static java.util.Comparator.comparing;

import hostnameoperator.text.Text;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The status, reason and message of a condition, without its type and times. */
public record ConditionResult(Condition.Status status, String reason, String message) {
    /** False, then Unknown, then True. */
    public static final Comparator<ConditionResult> WORST_FIRST =
            comparing((ConditionResult result) -> !result.isFalse()).thenComparing(ConditionResult::isTrue);

    private static final Pattern REASON = Pattern.compile(Condition.REASON);

    public ConditionResult {
        message = Text.line(message, Condition.MAX_MESSAGE);
    }

    public static ConditionResult ofTrue(Reason reason, String message) {
        return new ConditionResult(Condition.Status.TRUE, reason.toString(), message);
    }

    public static ConditionResult ofFalse(Reason reason, String message) {
        return new ConditionResult(Condition.Status.FALSE, reason.toString(), message);
    }

    public static ConditionResult unknown(Reason reason, String message) {
        return new ConditionResult(Condition.Status.UNKNOWN, reason.toString(), message);
    }

    /** A condition that another controller wrote. One malformed reason would make our CRD reject a whole status. */
    public static ConditionResult foreign(String status, String reason, String message) {
        return new ConditionResult(
                Stream.of(Condition.Status.values())
                        .filter(known -> known.toString().equals(status))
                        .findFirst()
                        .orElse(Condition.Status.UNKNOWN),
                reason.length() <= Condition.MAX_MESSAGE
                                && REASON.matcher(reason).matches()
                        ? reason
                        : CommonReason.REFUSED.toString(),
                message);
    }

    public boolean isTrue() {
        return status == Condition.Status.TRUE;
    }

    public boolean isFalse() {
        return status == Condition.Status.FALSE;
    }

    public boolean fails() {
        return isFalse() || has(ReasonEntry.Trait.NEEDS_ATTENTION);
    }

    public boolean hasReason(Reason other) {
        return reason.equals(other.toString());
    }

    /** Empty if the reason is another controller's. */
    public Optional<Reason> knownReason() {
        return Reasons.named(reason);
    }

    public boolean has(ReasonEntry.Trait trait) {
        return knownReason()
                .filter(known -> known.entry().traits().contains(trait))
                .isPresent();
    }

    public ConditionResult withMessage(String otherMessage) {
        return new ConditionResult(status, reason, otherMessage);
    }
}
