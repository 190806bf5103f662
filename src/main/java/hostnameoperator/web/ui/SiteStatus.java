package hostnameoperator.web.ui;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.ServingReason;
import hostnameoperator.api.Severity;
import hostnameoperator.status.HostnameReport;

/** Whether a hostname's site works, in one word. Rows are listed in this order. */
enum SiteStatus {
    DOWN(Severity.BAD, "Down"),
    REMOVING(Severity.PENDING, "Removing"),
    BLOCKED(Severity.OFF, "Blocked"),
    STARTING(Severity.PENDING, "Starting"),
    UNKNOWN(Severity.PENDING, "Unknown"),
    SERVING(Severity.GOOD, "Serving");

    private final Severity tone;
    private final String label;

    SiteStatus(Severity tone, String label) {
        this.tone = tone;
        this.label = label;
    }

    static SiteStatus of(HostnameReport report) {
        if (report.status().state() == HostnameStatus.State.REMOVING) {
            return REMOVING;
        }
        if (report.status().state() == HostnameStatus.State.BLOCKED) {
            return BLOCKED;
        }
        return report.status()
                .condition(Condition.SERVING)
                .map(serving -> switch (serving.status()) {
                    case TRUE -> SERVING;
                    case FALSE -> DOWN;
                    case UNKNOWN -> serving.result().hasReason(ServingReason.STARTING) ? STARTING : UNKNOWN;
                })
                .orElse(UNKNOWN);
    }

    /** A hostname that needs attention never looks healthy, even if its site serves. */
    static StatusBadge markOf(HostnameReport report) {
        SiteStatus site = of(report);
        return new StatusBadge(site != DOWN && report.needsAttention() ? Severity.WARN : site.tone, site.label);
    }

    String label() {
        return label;
    }
}
