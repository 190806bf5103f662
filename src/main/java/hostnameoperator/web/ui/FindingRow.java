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
 * @param example the name of the first of them
 */
public record FindingRow(String key, StatusBadge count, String cause, String link, String example) {
    /** Working out the advice for every hostname of a large outage would slow down each refresh. */
    private static final int MAX_EXAMINED = 200;

    static FindingRow of(Finding finding, Overview overview) {
        int size = finding.hostnames().size();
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
                finding.problem().toString(),
                finding.down() == size
                        ? new StatusBadge(Severity.BAD, Formats.number(size) + " down")
                        : new StatusBadge(Severity.WARN, Formats.number(size) + " affected"),
                Formats.sentence(cause),
                "/?finding=" + URLEncoder.encode(finding.problem().id(), StandardCharsets.UTF_8),
                finding.hostnames().get(0).name());
    }
}
