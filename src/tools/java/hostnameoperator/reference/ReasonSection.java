package hostnameoperator.reference;

import static hostnameoperator.reference.Markdown.code;
import static hostnameoperator.reference.Markdown.row;
import static hostnameoperator.reference.Markdown.table;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import hostnameoperator.api.Reason;
import hostnameoperator.api.ReasonEntry;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ReasonEntry.Course;
import hostnameoperator.api.ReasonEntry.Place;
import hostnameoperator.api.Reasons;
import hostnameoperator.api.Severity;
import java.util.Locale;
import java.util.stream.Stream;

/** The catalogue of reasons, in the order of their names. */
final class ReasonSection {
    private ReasonSection() {}

    static String markdown() {
        Stream<String> rows = Reasons.ALL.stream()
                .sorted(comparing(Reason::toString, String.CASE_INSENSITIVE_ORDER))
                .map(ReasonSection::of);
        return """
                ## Reasons

                A condition without a kind is on a HostnameBinding. `Ready` also repeats the reason of the condition
                that makes it False. `Admitted` may have a reason of the Gateway's controller, such as `BackendNotFound`
                or `NotAllowedByListeners`. Read that controller's explanation in the message.

                The state is that of a hostname whose `Ready` has the reason. A hostname that is retried becomes Failed
                after `event-failure-limit` tries, and is still retried. The severity is how the status page draws the
                condition. It is always pending while the status is Unknown, and at most a warning on `OptionsEnforced`.

                """ + table("Reason | Conditions | State | Severity | Who acts | Meaning, and what to do", rows);
    }

    private static String of(Reason reason) {
        ReasonEntry entry = reason.entry();
        return row(
                code(reason),
                entry.places().stream().map(ReasonSection::condition).collect(joining(", ")),
                state(entry.course()),
                severity(entry.severity()),
                entry.actor() == Actor.NOBODY ? "" : entry.actor().name().toLowerCase(Locale.ROOT),
                (entry.meaning() + " " + entry.action()).strip());
    }

    private static String condition(Place place) {
        if (place == Place.HISTORY) {
            return "the history";
        }
        return (place.kind().equals(Place.READY.kind()) ? "" : place.kind() + " ") + code(place.type());
    }

    private static String state(Course course) {
        return switch (course) {
            case ACTIVE -> "Active";
            case RETRIED -> "Pending, retried";
            case WAITING -> "Pending";
            case FAILED -> "Failed";
            case BLOCKED -> "Blocked";
            case REMOVING -> "Removing";
            case NO_EFFECT -> "";
        };
    }

    private static String severity(Severity severity) {
        return switch (severity) {
            case BAD -> "fault";
            case WARN -> "warning";
            case PENDING -> "pending";
            case OFF -> "off";
            case NONE, GOOD -> "";
        };
    }
}
