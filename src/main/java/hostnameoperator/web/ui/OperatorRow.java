package hostnameoperator.web.ui;

import static java.util.Comparator.comparing;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Severity;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One HostnameOperator on the overview. It takes one line while it is healthy, and opens to show its conditions.
 *
 * @param sites counts the rows that its name leads to
 */
public record OperatorRow(String name, HostnameOperator.Status status, StatusBadge sites) {
    static final Comparator<OperatorRow> WORST_FIRST = comparing((OperatorRow row) -> !row.notReady())
            .thenComparing(row -> Collections.min(List.of(row.mark().tone(), row.sites.tone())));

    public List<Condition> conditions() {
        return status.conditions();
    }

    boolean notReady() {
        return Condition.find(conditions(), Condition.READY)
                .filter(ready -> ready.result().isFalse())
                .isPresent();
    }

    public StatusBadge mark() {
        if (notReady()) {
            return new StatusBadge(Severity.BAD, "Not Ready");
        }
        return worst().map(condition -> new StatusBadge(Severity.of(condition), label(condition)))
                .orElse(new StatusBadge(Severity.GOOD, "Ready"));
    }

    private static String label(Condition condition) {
        if (condition.result().hasReason(CommonReason.SUSPENDED)) {
            return condition.reason();
        }
        return condition.result().isTrue() ? condition.type() : condition.type() + ": " + condition.status();
    }

    /** Empty where a notice says the same. */
    public String cause() {
        return worst().filter(condition -> !condition.result().hasReason(CommonReason.SUSPENDED))
                .map(Condition::message)
                .orElse("");
    }

    /** The conditions that sum up its hostnames are left to {@link #sites}. */
    private Optional<Condition> worst() {
        return conditions().stream()
                .filter(condition ->
                        !List.of(Condition.DEGRADED, Condition.SERVING).contains(condition.type()))
                .filter(condition -> Severity.of(condition) != Severity.GOOD)
                .min(comparing(Severity::of));
    }
}
