package hostnameoperator.web.ui;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.Severity;
import hostnameoperator.controller.status.Overview;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A state of the operator itself, in which the page is out of date or routes are not being kept.
 *
 * @param title a short sentence for the headline, without a full stop
 * @param text what follows from it, and what to do
 */
public record Notice(Severity tone, String title, String text) {

    /** The most serious is first. */
    static List<Notice> of(Overview overview, Instant now) {
        if (!overview.synced()) {
            return overview.staleSince().stream()
                    .map(since -> new Notice(
                            Severity.BAD,
                            "The operator is starting, and cannot read the cluster",
                            "The caches have not synced yet. The operator's log names what it cannot read."))
                    .toList();
        }
        List<Notice> notices = new ArrayList<>();
        // A deleted CRD or namespace also ends our watches, while the API server is well.
        overview.deletionsHeld()
                .map(held -> new Notice(
                        Severity.BAD,
                        "Deletions are held",
                        (overview.staleSince().isPresent() ? "This page may be out of date. " : "") + held))
                .or(() -> overview.staleSince().map(since -> unreachable(Duration.between(since, now))))
                .ifPresent(notices::add);
        if (overview.leadership().vacant()) {
            notices.add(new Notice(
                    Severity.BAD,
                    "No instance leads",
                    "There is no known leader, so no route is being changed. If this lasts for more than 20 s, "
                            + "read the operator's log."));
        }
        if (overview.stuck()) {
            notices.add(new Notice(
                    Severity.BAD,
                    "The operator is stuck",
                    "No worker has made progress for a long time, so the liveness check fails."));
        }
        suspended(overview).ifPresent(notices::add);
        return notices;
    }

    private static Notice unreachable(Duration time) {
        return new Notice(
                Severity.BAD,
                "The API server is unreachable",
                "The Kubernetes API server has been unreachable for " + Formats.duration(time)
                        + ". This page may be out of date, and no route can be changed.");
    }

    private static Optional<Notice> suspended(Overview overview) {
        List<String> names = overview.operators().entrySet().stream()
                .filter(entry -> Condition.find(entry.getValue().conditions(), Condition.PROGRESSING)
                        .filter(progressing -> progressing.result().hasReason(CommonReason.SUSPENDED))
                        .isPresent())
                .map(entry -> entry.getKey())
                .toList();
        if (names.isEmpty()) {
            return Optional.empty();
        }
        String title = names.size() == 1
                ? "HostnameOperator " + names.get(0) + " is suspended"
                : names.size() + " HostnameOperators are suspended";
        return Optional.of(new Notice(
                Severity.WARN,
                title,
                title + ". New hostnames there get no route, and those of closed leases keep theirs."));
    }

    public String css() {
        return StatusBadge.css(tone);
    }
}
