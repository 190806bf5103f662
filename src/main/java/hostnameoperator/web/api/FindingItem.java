package hostnameoperator.web.api;

import hostnameoperator.status.Finding;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.Problem;
import jakarta.json.bind.annotation.JsonbPropertyOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hostnames that need attention for one cause, in the API. */
@JsonbPropertyOrder({"type", "reason", "subject", "message", "total", "down", "hostnames"})
public record FindingItem(
        String type,
        String reason,
        @Nullable String subject,
        String message,
        int total,
        int down,
        List<String> hostnames) {
    private static final int MAX_NAMED = 10;

    static FindingItem of(Finding finding) {
        Problem problem = finding.problem();
        return new FindingItem(
                problem.type(),
                problem.reason(),
                problem.shared() ? problem.subject() : null,
                finding.message(),
                finding.hostnames().size(),
                finding.down(),
                finding.hostnames().stream()
                        .limit(MAX_NAMED)
                        .map(HostnameReport::name)
                        .toList());
    }
}
