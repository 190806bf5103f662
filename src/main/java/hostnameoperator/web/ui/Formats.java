package hostnameoperator.web.ui;

import hostnameoperator.api.ReasonEntry.Actor;
import java.time.Duration;
import java.util.Locale;

/** Numbers, durations and sentences as the page writes them. */
final class Formats {
    private Formats() {}

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String one, String several) {
        return number(count) + " " + (count == 1 ? one : several);
    }

    static String sentence(String clause) {
        return Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".";
    }

    static String mustAct(Actor actor) {
        return (actor == Actor.TENANT ? "Tenant" : "Provider") + " must act";
    }

    /** With a single unit, rounded down. */
    static String duration(Duration time) {
        long seconds = Math.max(0, time.toSeconds());
        if (seconds < 120) {
            return seconds + " s";
        }
        if (time.toMinutes() < 120) {
            return time.toMinutes() + " min";
        }
        return time.toHours() < 48 ? time.toHours() + " h" : time.toDays() + " days";
    }
}
