package hostnameoperator.api;

import hostnameoperator.api.ReasonEntry.Actor;

/** One reason why a hostname needs attention. Hostnames whose problems are equal make one finding. */
public record Problem(
        @Schema(value = "The condition that fails.", maxLength = 316)
        String type,

        @Schema(value = "The reason of that condition.", maxLength = Condition.MAX_MESSAGE)
        String reason,

        @Schema(value = "Which of the reason's causes it is. It is empty if they are not told apart.", maxLength = 64)
        String fault,

        @Schema(
                value = "What is broken for other hostnames too, such as a Gateway. It is empty if nothing is.",
                maxLength = 512)
        String subject,

        @Schema("Who must act.") Actor actor) {

    /** Many hostnames have the same problem, so its text is shared. */
    public Problem {
        type = type.intern();
        reason = reason.intern();
        fault = fault.intern();
        subject = subject.intern();
    }

    /** With only what the catalogue says. What is not known to be the tenant's is for the provider to look into. */
    public static Problem of(String type, ConditionResult result) {
        Actor actor = result.knownReason()
                .map(known -> known.entry().actor())
                .filter(Actor.TENANT::equals)
                .orElse(Actor.PROVIDER);
        return new Problem(type, result.reason(), "", "", actor);
    }

    public Problem causedBy(String otherFault, Actor otherActor) {
        return new Problem(type, reason, otherFault, subject, otherActor);
    }

    /** No tenant can mend what other tenants use too. */
    public Problem sharing(String broken) {
        return new Problem(type, reason, fault, broken, Actor.PROVIDER);
    }

    public boolean shared() {
        return !subject.isEmpty();
    }

    public boolean isOf(Condition condition) {
        return type.equals(condition.type()) && reason.equals(condition.reason());
    }

    /** Tenants' aliases of the provider's own names cannot be looked up while those names have no record. */
    public boolean followsFrom(Problem cause) {
        return shared()
                && type.equals(Condition.DNS_READY)
                && reason.equals(DnsReason.LOOKUP_FAILED.toString())
                && cause.equals(withoutRecord());
    }

    private Problem withoutRecord() {
        return new Problem(type, DnsReason.NO_RECORD.toString(), "", subject, actor);
    }

    /** Names the finding that has this problem. */
    public String id() {
        return family() + ":" + actor + (fault.isEmpty() ? "" : ":" + fault);
    }

    /** Names all findings that have this type, reason and subject. */
    private String family() {
        return type + "/" + reason + (shared() ? "/" + subject : "");
    }

    public boolean isPartOf(String findingId) {
        return id().equals(findingId)
                || family().equals(findingId)
                || (followsFrom(withoutRecord()) && withoutRecord().isPartOf(findingId));
    }
}
