package hostnameoperator.api;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** A condition as KEP-1623 defines it. */
public record Condition(
        @Schema(value = "What the condition is about.", maxLength = 316)
        String type,

        @Schema("Whether it holds.") Status status,

        @Schema(value = "The cause, as one word for scripts.", pattern = REASON, maxLength = MAX_MESSAGE)
        String reason,

        @Schema(value = "What is wrong, and what to do about it.", maxLength = MAX_MESSAGE)
        String message,

        @Schema("The generation of the object that this was worked out for.")
        long observedGeneration,

        @Schema("When status last changed.") Instant lastTransitionTime) {

    public static final String RESOLVED = "Resolved";
    public static final String ROUTED = "Routed";
    public static final String ADMITTED = "Admitted";
    public static final String GATEWAY_READY = "GatewayReady";
    public static final String OPTIONS_ENFORCED = "OptionsEnforced";
    public static final String SETTINGS_ENFORCED = "SettingsEnforced";
    public static final String SERVING = "Serving";
    public static final String DNS_READY = "DNSReady";
    public static final String CERTIFICATE_READY = "CertificateReady";
    public static final String ACCEPTED = "Accepted";
    public static final String ENFORCED = "Enforced";
    public static final String BACKEND_READY = "BackendReady";
    public static final String PROGRESSING = "Progressing";
    public static final String DEGRADED = "Degraded";
    public static final String READY = "Ready";

    static final int MAX_MESSAGE = 1024;
    static final String REASON = "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$";

    /** Most hostnames have the same conditions, so their text is shared. */
    public Condition {
        type = type.intern();
        reason = reason.intern();
        message = message.intern();
    }

    public enum Status {
        TRUE("True"),
        FALSE("False"),
        UNKNOWN("Unknown");

        private final String word;

        Status(String word) {
            this.word = word;
        }

        @Override
        public String toString() {
            return word;
        }
    }

    /**
     * Builds a condition. Its transition time changes only if its status differs from the one in {@code before}.
     */
    public static Condition of(
            String type, ConditionResult result, long generation, List<Condition> before, Instant now) {
        Instant since = find(before, type)
                .filter(old -> old.status == result.status())
                .map(Condition::lastTransitionTime)
                .orElse(now.truncatedTo(ChronoUnit.SECONDS));
        return new Condition(type, result.status(), result.reason(), result.message(), generation, since);
    }

    public static Optional<Condition> find(List<Condition> conditions, String type) {
        // The overview calls this several times for each of all hostnames, which is too often for a stream.
        for (Condition condition : conditions) {
            if (condition.type.equals(type)) {
                return Optional.of(condition);
            }
        }
        return Optional.empty();
    }

    public ConditionResult result() {
        return new ConditionResult(status, reason, message);
    }

    Condition following(List<Condition> stored, long generation) {
        return of(type, result(), generation, stored, lastTransitionTime);
    }
}
