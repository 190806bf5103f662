package hostnameoperator.web.api;

import hostnameoperator.api.Problem;
import hostnameoperator.status.Finding;
import hostnameoperator.status.HostnameReport;
import jakarta.json.bind.annotation.JsonbPropertyOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hostnames that need attention for one cause, in the API. */
@JsonbPropertyOrder({"id", "type", "reason", "fault", "subject", "actor", "message", "total", "down", "hostnames"})
public record FindingItem(
        String id,
        String type,
        String reason,
        @Nullable String fault,
        @Nullable String subject,
        String actor,
        String message,
        int total,
        int down,
        List<String> hostnames) {
    private static final int MAX_NAMED = 10;

    static FindingItem of(Finding finding) {
        Problem problem = finding.problem();
        return new FindingItem(
                problem.id(),
                problem.type(),
                problem.reason(),
                problem.fault().isEmpty() ? null : problem.fault(),
                problem.shared() ? problem.subject() : null,
                finding.actor().toString(),
                finding.message(),
                finding.hostnames().size(),
                finding.down(),
                finding.hostnames().stream()
                        .limit(MAX_NAMED)
                        .map(HostnameReport::name)
                        .toList());
    }
}
