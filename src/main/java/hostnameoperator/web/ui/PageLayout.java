package hostnameoperator.web.ui;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.Severity;
import hostnameoperator.cluster.Leadership;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.text.Build;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The header and footer of every view, and the formatting that the views share. */
@Named("layoutBean")
@Dependent
public class PageLayout {
    private static final DateTimeFormatter UTC =
            DateTimeFormatter.ofPattern("d MMM HH:mm:ss 'UTC'", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    private final Overview overview;
    private final Settings settings;
    private final Clock clock;

    @Inject
    PageLayout(Overview overview, Settings settings, Clock clock) {
        this.clock = clock;
        this.overview = overview;
        this.settings = settings;
    }

    public List<Notice> notices() {
        return Notice.of(overview, clock.instant());
    }

    public StatusBadge freshness() {
        if (overview.synced() && overview.staleSince().isPresent()) {
            return new StatusBadge(Severity.BAD, "Out of date");
        }
        if (!overview.complete()) {
            return new StatusBadge(Severity.PENDING, "Starting");
        }
        // A standby shows the statuses that a leader has stored, so they stand still while there is none.
        return overview.leadership().vacant()
                ? new StatusBadge(Severity.BAD, "No leader")
                : new StatusBadge(Severity.NONE, "Live from the cluster");
    }

    public String leadership() {
        Leadership leadership = overview.leadership();
        String self = "Instance: " + settings.instance().name();
        return switch (leadership.role()) {
            case ALONE -> self + " (running without leader election).";
            case LEADER -> self + " (leader).";
            case STANDBY ->
                self + " (standby). "
                        + (leadership.leader().isEmpty()
                                ? "There is no known leader, so no routes are being changed."
                                : "Leader: " + leadership.leader() + ".");
        };
    }

    public String version() {
        return Build.CURRENT.version();
    }

    public long refreshMillis() {
        return settings.web().refresh().toMillis();
    }

    /** The CSS class for a condition. */
    public String tone(Condition condition) {
        return StatusBadge.css(Severity.of(condition));
    }

    /** The CSS class for an entry of the history. */
    public String changeTone(HistoryEntry change) {
        String type = change.type();
        Condition.Status status = change.status();
        return type == null || status == null
                ? StatusBadge.css(Severity.PENDING)
                : tone(new Condition(type, status, change.reason(), "", 0, change.time()));
    }

    public String age(Instant time) {
        return Formats.duration(Duration.between(time, clock.instant()));
    }

    public String utc(Instant time) {
        return UTC.format(time);
    }
}
