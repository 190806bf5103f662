package hostnameoperator.api;

import java.util.List;
import java.util.Locale;

/**
 * All that the catalogue says about one reason. {@link #on} starts one, and each stage must be given to get it.
 *
 * @param meaning for the reference, in Markdown
 * @param severity that of a condition with this reason, unless its status is Unknown
 * @param actor who usually has to act
 * @param cause a clause that can follow "because". It is empty if nothing is wrong, or if a feature words the advice.
 * @param action what to do. Without a cause, only the reference shows it.
 * @param follows if one of these is False too, the reason only repeats it, and is no problem of its own
 */
public record ReasonEntry(
        List<Place> places,
        String meaning,
        Course course,
        Severity severity,
        Actor actor,
        String cause,
        String action,
        List<Trait> traits,
        List<Place> follows) {

    /** A condition of one kind. A hostname's conditions are on its HostnameBinding. */
    public enum Place {
        RESOLVED(Condition.RESOLVED),
        ROUTED(Condition.ROUTED),
        ADMITTED(Condition.ADMITTED),
        /** A hostname has it only while it is False. */
        GATEWAY_READY(Condition.GATEWAY_READY),
        OPTIONS_ENFORCED(Condition.OPTIONS_ENFORCED),
        /** A hostname has it only while its tenant sets a variable. */
        SETTINGS_ENFORCED(Condition.SETTINGS_ENFORCED),
        SERVING(Condition.SERVING),
        DNS_READY(Condition.DNS_READY),
        CERTIFICATE_READY(Condition.CERTIFICATE_READY),
        PROGRESSING(Condition.PROGRESSING),
        /** It also repeats the reason of the condition that makes it False, as {@link #OPERATOR_READY} does. */
        READY(Condition.READY),
        /** An entry of the history that is not about a condition. */
        HISTORY(""),
        OPERATOR_ACCEPTED("HostnameOperator", Condition.ACCEPTED),
        OPERATOR_BACKEND_READY("HostnameOperator", Condition.BACKEND_READY),
        OPERATOR_PROGRESSING("HostnameOperator", Condition.PROGRESSING),
        OPERATOR_DEGRADED("HostnameOperator", Condition.DEGRADED),
        OPERATOR_SERVING("HostnameOperator", Condition.SERVING),
        OPERATOR_READY("HostnameOperator", Condition.READY),
        POLICY_ACCEPTED("HostnamePolicy", Condition.ACCEPTED),
        POLICY_ENFORCED("HostnamePolicy", Condition.ENFORCED);

        private final String kind;
        private final String type;

        Place(String type) {
            this("HostnameBinding", type);
        }

        Place(String kind, String type) {
            this.kind = kind;
            this.type = type;
        }

        public String kind() {
            return kind;
        }

        public String type() {
            return type;
        }
    }

    /** The state of a hostname whose {@code Ready} has the reason, and whether the hostname is retried. */
    public enum Course {
        ACTIVE,
        /** Pending and retried, and Failed once enough tries have failed. */
        RETRIED,
        /** Pending and not retried, because what it waits for starts the next plan. */
        WAITING,
        /** Failed at once, and not retried. */
        FAILED,
        BLOCKED,
        REMOVING,
        /** A hostname's {@code Ready} never has the reason. */
        NO_EFFECT
    }

    public enum Actor {
        PROVIDER,
        TENANT,
        NOBODY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What only a few reasons have. */
    public enum Trait {
        /** With the status Unknown, it says only that an earlier step has not given its result. It is not history. */
        PLACEHOLDER,
        /** The check is not made, because the hostname is not resolved or not routed. */
        NOT_CHECKED,
        /** The owner may not have the hostname, or not yet. No write changes that. */
        WITHHOLDS_ROUTE,
        /** It is a fault even if its condition is not False. */
        NEEDS_ATTENTION,
        /** The site is not expected to work, so its owner does not count as having a site down. */
        NO_OUTAGE,
        /** The message of {@code Ready} reveals nothing of the provider, so the tenant gets it as an Event. */
        SHOWN_TO_TENANT
    }

    static Placed on(Place... places) {
        return meaning -> (course, severity, actor) -> (cause, action) ->
                new ReasonEntry(List.of(places), meaning, course, severity, actor, cause, action, List.of(), List.of());
    }

    interface Placed {
        Explained means(String meaning);
    }

    interface Explained {
        Judged is(Course course, Severity severity, Actor actor);
    }

    interface Judged {
        /** What the status page and {@code explain} say. The reason's feature may add commands. */
        ReasonEntry advice(String cause, String action);

        /** For a reason whose advice depends on facts, or that no hostname has as a fault. */
        default ReasonEntry fix(String action) {
            return advice("", action);
        }

        default ReasonEntry nothingToDo() {
            return fix("");
        }
    }

    ReasonEntry with(Trait... others) {
        return new ReasonEntry(places, meaning, course, severity, actor, cause, action, List.of(others), follows);
    }

    ReasonEntry follows(Place... earlier) {
        return new ReasonEntry(places, meaning, course, severity, actor, cause, action, traits, List.of(earlier));
    }

    boolean isOn(String type) {
        return places.stream().anyMatch(place -> place.type.equals(type));
    }
}
