package hostnameoperator.controller.status;

import java.util.List;
import java.util.Locale;

/** The gauges that count statuses. No label contains a hostname. */
public enum StatusGauge {
    CONDITIONS("Hostnames, by each of their conditions", "type status reason"),
    FINDINGS(
            "Hostnames that need attention, by the condition that is False. shared is true if one thing is "
                    + "broken for all of them",
            "type reason shared"),
    SITES_DOWN(
            "Sites that are down, by the reason of their root cause. That is the reason of Serving, "
                    + "unless Ready gives an earlier one. Hostnames that are blocked or being removed do not count",
            "reason"),
    OWNERS_DOWN(
            "Owners that have a site down. Hostnames that are not resolved, have no namespace or may not be "
                    + "used by their owner do not count",
            ""),
    OPERATOR_CONDITIONS("1 for each condition that a HostnameOperator has now, else 0", "operator type status reason");

    private final String description;
    private final String labels;

    StatusGauge(String description, String labels) {
        this.description = description;
        this.labels = labels;
    }

    public String description() {
        return description;
    }

    public List<String> labels() {
        return labels.isEmpty() ? List.of() : List.of(labels.split(" "));
    }

    /** The metric's name. */
    @Override
    public String toString() {
        return "hostname_operator_" + name().toLowerCase(Locale.ROOT);
    }
}
