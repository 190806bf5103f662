package hostnameoperator.web.ui;

import static java.util.Comparator.comparing;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Severity;
import java.util.List;
import java.util.Optional;

/** One HostnameOperator on the overview. It takes one line while it is healthy, and opens to show its conditions. */
public record OperatorRow(String name, HostnameOperator.Status status) {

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
        if (condition.type().equals(Condition.SERVING) && condition.result().isFalse()) {
            return "Sites down";
        }
        return condition.result().isTrue() ? condition.type() : condition.type() + ": " + condition.status();
    }

    public String counts() {
        return Formats.number(status.hostnames().ready()) + " of "
                + Formats.number(status.hostnames().total()) + " ready";
    }

    /** Empty where the findings or a notice say the same. */
    public String cause() {
        return conditions().stream()
                .filter(condition ->
                        !List.of(Condition.DEGRADED, Condition.SERVING).contains(condition.type()))
                .filter(condition -> Severity.of(condition) != Severity.GOOD
                        && !condition.result().hasReason(CommonReason.SUSPENDED))
                .min(comparing(Severity::of))
                .map(Condition::message)
                .orElse("");
    }

    private Optional<Condition> worst() {
        return conditions().stream()
                .filter(condition -> Severity.of(condition) != Severity.GOOD)
                .min(comparing(Severity::of));
    }
}
