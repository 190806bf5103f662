package hostnameoperator.controller.status;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Problem;
import hostnameoperator.runtime.LogFields;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.StatusEvents;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Logs what has changed in a hostname's status. */
final class StatusLog {
    private static final Logger LOG = Logger.getLogger(StatusLog.class.getName());

    /** The conditions that say whether a site works, and that its state does not cover. */
    private static final List<String> SITE_CONDITIONS =
            List.of(Condition.GATEWAY_READY, Condition.SERVING, Condition.DNS_READY, Condition.CERTIFICATE_READY);

    private StatusLog() {}

    /** {@code before} is null after a start, so each failing hostname is logged once more. */
    static void changes(HostnameReport report, @Nullable HostnameReport before) {
        HostnameStatus status = report.status();
        // Healthy new hostnames are skipped: creating the route was already logged.
        if (StatusEvents.isNews(status, before == null ? null : before.status(), false)) {
            fields(report, status.reason())
                    .with("state", status.state().toString())
                    .log(
                            LOG,
                            status.state() == HostnameStatus.State.FAILED ? Level.WARNING : Level.INFO,
                            "%s is %s (%s): %s"
                                    .formatted(report.name(), status.state(), status.reason(), status.message()));
        }
        for (String type : SITE_CONDITIONS) {
            Optional<String> problem = problem(report, type);
            if (!problem.equals(before == null ? Optional.empty() : problem(before, type))) {
                status.condition(type)
                        .ifPresent(condition -> fields(report, condition.reason())
                                .with("condition", type)
                                .with("status", condition.status().toString())
                                .log(
                                        LOG,
                                        problem.isPresent() ? Level.WARNING : Level.INFO,
                                        "%s has %s=%s (%s): %s"
                                                .formatted(
                                                        report.name(),
                                                        type,
                                                        condition.status(),
                                                        condition.reason(),
                                                        condition.message())));
            }
        }
    }

    static void move(HostnameReport report, HistoryEntry move) {
        fields(report, move.reason()).log(LOG, Level.INFO, report.name() + ": " + move.message());
    }

    private static Optional<String> problem(HostnameReport report, String type) {
        return report.problems().stream()
                .filter(problem -> problem.type().equals(type))
                .map(Problem::reason)
                .findFirst();
    }

    private static LogFields fields(HostnameReport report, String reason) {
        return LogFields.of(report.hostname(), report.subject().lease(), reason);
    }
}
