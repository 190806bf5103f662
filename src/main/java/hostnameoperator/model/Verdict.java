package hostnameoperator.model;

import java.util.stream.Stream;

/** A condition's finding, apart from its type and times. */
public record Verdict(Condition.Status status, String reason, String message) {
    public Verdict {
        message = Text.line(message, Condition.MAX_MESSAGE);
    }

    public static Verdict yes(Reason reason, String message) {
        return new Verdict(Condition.Status.TRUE, reason.toString(), message);
    }

    public static Verdict no(Reason reason, String message) {
        return new Verdict(Condition.Status.FALSE, reason.toString(), message);
    }

    public static Verdict unknown(Reason reason, String message) {
        return new Verdict(Condition.Status.UNKNOWN, reason.toString(), message);
    }

    /** Another controller's finding. Our CRD would refuse a whole status over one ill-formed reason. */
    public static Verdict foreign(String status, String reason, String message) {
        return new Verdict(
                Stream.of(Condition.Status.values())
                        .filter(known -> known.toString().equals(status))
                        .findFirst()
                        .orElse(Condition.Status.UNKNOWN),
                reason.length() <= Condition.MAX_MESSAGE && reason.matches(Condition.REASON)
                        ? reason
                        : Reason.REFUSED.toString(),
                message);
    }

    public boolean holds() {
        return status == Condition.Status.TRUE;
    }

    public boolean fails() {
        return status == Condition.Status.FALSE;
    }

    public boolean is(Reason other) {
        return reason.equals(other.toString());
    }

    public Verdict saying(String otherMessage) {
        return new Verdict(status, reason, otherMessage);
    }
}
