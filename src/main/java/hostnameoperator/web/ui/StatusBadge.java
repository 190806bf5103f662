package hostnameoperator.web.ui;

import hostnameoperator.api.Severity;
import hostnameoperator.status.HostnameReport;
import java.util.Locale;

/** A status in a few words. */
public record StatusBadge(Severity tone, String label) {
    /** A hostname that needs attention never looks healthy, even if its site serves. */
    static StatusBadge of(HostnameReport report) {
        Severity tone = switch (report.site()) {
            case DOWN -> Severity.BAD;
            case REMOVING, STARTING, UNKNOWN, UNVERIFIED -> Severity.PENDING;
            case BLOCKED -> Severity.OFF;
            case SERVING -> Severity.GOOD;
        };
        return new StatusBadge(
                !report.down() && report.needsAttention() ? Severity.WARN : tone,
                report.site().toString());
    }

    public String css() {
        return css(tone);
    }

    /** The CSS class, which gives a mark as well as a colour. */
    static String css(Severity tone) {
        return tone.name().toLowerCase(Locale.ROOT);
    }
}
