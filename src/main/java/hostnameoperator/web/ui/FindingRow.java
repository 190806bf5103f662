package hostnameoperator.web.ui;

import hostnameoperator.api.Severity;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.status.Finding;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * One cause on the overview, with the number of hostnames that have it.
 *
 * @param count those that are down for this cause, so that the findings add up to the headline
 * @param others how many more have it, if some are down. Otherwise it is empty.
 * @param example the name of the first of them
 */
public record FindingRow(
        String key,
        int down,
        StatusBadge count,
        String others,
        String cause,
        String actor,
        String link,
        String example) {
    /** Working out the advice for every hostname of a large outage would slow down each refresh. */
    private static final int MAX_EXAMINED = 200;

    static FindingRow of(Finding finding, Overview overview) {
        int size = finding.hostnames().size();
        int down = finding.down();
        List<String> causes = finding.hostnames().stream()
                .limit(MAX_EXAMINED)
                .map(report -> overview.cause(report, finding.problem().type()))
                .distinct()
                .toList();
        // One reason can have several causes, as Refused does.
        boolean holdsForAll =
                causes.size() == 1 && (size <= MAX_EXAMINED || finding.problem().shared());
        String cause = (holdsForAll ? "" : finding.problem().reason() + ": for example, ") + causes.get(0);
        return new FindingRow(
                finding.problem().id(),
                down,
                down > 0
                        ? new StatusBadge(Severity.BAD, Formats.number(down) + " down")
                        : new StatusBadge(Severity.WARN, Formats.number(size) + " affected"),
                down == 0 || down == size ? "" : "and " + Formats.number((long) size - down) + " affected",
                Formats.sentence(cause),
                Formats.mustAct(finding.actor()),
                "/?finding=" + URLEncoder.encode(finding.problem().id(), StandardCharsets.UTF_8),
                finding.hostnames().get(0).name());
    }
}
