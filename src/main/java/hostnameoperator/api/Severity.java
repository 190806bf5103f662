package hostnameoperator.api;

/** How much a condition matters, from the worst to the best. */
public enum Severity {
    BAD,
    WARN,
    /** Waiting, or not known. */
    PENDING,
    /** Turned off on purpose. */
    OFF,
    /** There is nothing to judge. */
    NONE,
    GOOD;

    public static Severity of(Condition condition) {
        if (condition.status() == Condition.Status.UNKNOWN) {
            return PENDING;
        }
        Severity severity = Reasons.named(condition.reason())
                .map(Reason::entry)
                // A Gateway's controller may refuse a route with a word that is good news elsewhere.
                .filter(entry -> entry.severity() != GOOD || entry.isOn(condition.type()))
                .map(ReasonEntry::severity)
                .orElse(condition.status() == Condition.Status.TRUE ? GOOD : BAD);
        // A site works without its options.
        return severity == BAD && condition.type().equals(Condition.OPTIONS_ENFORCED) ? WARN : severity;
    }
}
