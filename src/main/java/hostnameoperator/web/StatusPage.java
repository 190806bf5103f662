package hostnameoperator.web;

import static java.util.Comparator.comparing;

import hostnameoperator.config.Settings;
import hostnameoperator.control.Overview;
import hostnameoperator.model.Build;
import hostnameoperator.model.Condition;
import hostnameoperator.model.HostnameOperator;
import hostnameoperator.model.HostnameStatus;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the status page shows. The expression language cannot read records as properties, so the page calls methods. */
@Named("statusPage")
@Dependent
public class StatusPage {
    private static final int MAX_ROWS = 200;

    private final Overview overview;
    private final Settings settings;
    private final List<Overview.Hostname> hostnames;

    @Inject
    StatusPage(Overview overview, Settings settings) {
        this.overview = overview;
        this.settings = settings;
        this.hostnames = overview.hostnames();
    }

    public String headline() {
        if (!overview.complete()) {
            return "Reading the cluster";
        }
        long failing = hostnames.stream()
                .map(host -> host.status().state())
                .filter(state -> state == HostnameStatus.State.FAILED || state == HostnameStatus.State.PENDING)
                .count();
        if (failing > 0) {
            return failing + " of " + hostnames.size()
                    + (failing == 1 ? " hostnames needs attention" : " hostnames need attention");
        }
        return hostnames.isEmpty() ? "No hostname is declared yet" : "Every hostname is routed";
    }

    public List<String> operators() {
        return List.copyOf(overview.operators().keySet());
    }

    public HostnameOperator.@Nullable Status operator(String name) {
        return overview.operators().get(name);
    }

    /** Failing ones first. */
    public List<Overview.Hostname> hostnames() {
        return hostnames.stream()
                .sorted(comparing(host -> host.status().state()))
                .limit(MAX_ROWS)
                .toList();
    }

    public int notShown() {
        return Math.max(0, hostnames.size() - MAX_ROWS);
    }

    public List<String> featuresOff() {
        return overview.featuresOff();
    }

    /** Whether a condition is as it should be, at fault, or neither. For two of them, True is the bad news. */
    public String tone(Condition condition) {
        if (condition.status() == Condition.Status.UNKNOWN) {
            return "open";
        }
        boolean holds = condition.status() == Condition.Status.TRUE;
        return switch (condition.type()) {
            case Condition.PROGRESSING -> holds ? "open" : "good";
            case Condition.DEGRADED -> holds ? "bad" : "good";
            default -> holds ? "good" : "bad";
        };
    }

    /** What to say of a hostname: why it is not Ready, or else what is amiss beside that. */
    public String message(Overview.Hostname host) {
        return host.status().conditions().stream()
                .filter(condition -> condition.status() != Condition.Status.TRUE)
                .min(comparing((Condition condition) -> !condition.type().equals(Condition.READY))
                        .thenComparing(Condition::status))
                .map(condition -> condition.reason() + ": " + condition.message())
                .orElse("");
    }

    public String footer() {
        return Build.NAME + " " + Build.CURRENT.version() + ", running as " + settings.instance();
    }

    public long refreshMillis() {
        return settings.web().refresh().toMillis();
    }
}
