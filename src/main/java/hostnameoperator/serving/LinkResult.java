package hostnameoperator.serving;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Store;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.Optional;

/**
 * What the check of one link found.
 *
 * @param cause present if and only if the link is broken
 * @param tenantAdvice the words for the tenant, if only they can fix the fault. They name nothing of the provider's.
 */
record LinkResult(Link link, Outcome outcome, String message, Optional<Cause> cause, Optional<String> tenantAdvice) {

    enum Outcome {
        OK(LinkStatus.State.OK),
        BROKEN(LinkStatus.State.BROKEN),
        STARTING(LinkStatus.State.STARTING),
        /** A list, a read or a probe is under way. */
        PENDING(LinkStatus.State.UNKNOWN),
        FORBIDDEN(LinkStatus.State.UNKNOWN),
        READ_FAILED(LinkStatus.State.UNKNOWN),
        /** The proxy does not answer the probe's control, so no probe says anything about a site. */
        NO_CONTROL(LinkStatus.State.UNKNOWN),
        /** Everything was read, and gives no answer. That does not count against the site. */
        NOT_JUDGED(LinkStatus.State.UNKNOWN),
        SKIPPED(LinkStatus.State.SKIPPED);

        private final LinkStatus.State state;

        Outcome(LinkStatus.State state) {
            this.state = state;
        }
    }

    static LinkResult of(Link link, Outcome outcome, String message) {
        return new LinkResult(link, outcome, message, Optional.empty(), Optional.empty());
    }

    static LinkResult broken(Fault fault, Ref subject, String message) {
        return new LinkResult(
                fault.link(), Outcome.BROKEN, message, Optional.of(new Cause(fault, subject)), Optional.empty());
    }

    static LinkResult unreadable(Link link, Kind kind, Capabilities.Unavailability why) {
        return why == Capabilities.Unavailability.FORBIDDEN
                ? of(link, Outcome.FORBIDDEN, "There is no permission to list " + kind.resource() + ".")
                : of(link, Outcome.READ_FAILED, "The API server fails to list " + kind.resource() + ".");
    }

    /** Empty if the kind's cache can be used. */
    static Optional<LinkResult> unlessReadable(Link link, Kind kind, Store workloads) {
        return workloads.hasSynced(kind)
                ? workloads.unavailability(kind).map(why -> unreadable(link, kind, why))
                : Optional.of(of(link, Outcome.PENDING, "The list of " + kind.resource() + " has not arrived yet."));
    }

    /** Empty if the kind's cache can be used. */
    static Optional<LinkResult> unlessReadable(Link link, Kind kind, Capabilities capabilities) {
        return Optional.ofNullable(capabilities.unreadable().get(kind))
                .filter(why -> capabilities.hidden(kind))
                .map(why -> unreadable(link, kind, why));
    }

    /** Tells the tenant the message, and then what to do. */
    LinkResult advising(String action) {
        return new LinkResult(link, outcome, message, cause, Optional.of(message + " " + action));
    }

    LinkResult withMessage(String other) {
        return new LinkResult(link, outcome, other, cause, tenantAdvice);
    }

    boolean isInferred() {
        return cause.filter(found -> found.fault().isInferred()).isPresent();
    }

    boolean is(Outcome other) {
        return outcome == other;
    }

    LinkStatus status() {
        return new LinkStatus(link, outcome.state, message);
    }
}
