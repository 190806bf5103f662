package hostnameoperator.cli;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Outage;
import hostnameoperator.policy.PolicySetting;
import hostnameoperator.proxy.spi.OptionStatus;
import hostnameoperator.proxy.spi.OptionsReport;
import hostnameoperator.remedy.Command;
import hostnameoperator.serving.Link;
import hostnameoperator.serving.LinkStatus;
import hostnameoperator.serving.ServingReport;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** Prints the parts of {@code explain} that come from a hostname's report. */
record ReportPrinter(PrintWriter out) {
    void row(String label, String text) {
        out.println("  %-17s %s".formatted(label, text));
    }

    void conditions(HostnameStatus status) {
        status.conditions().stream()
                .filter(condition -> !condition.type().equals(Condition.READY))
                .forEach(condition -> row(condition.type(), describe(condition)));
    }

    /** The operator may know less than the caller, for want of a permission, or more, such as a refused update. */
    void differences(HostnameStatus stored, HostnameStatus status) {
        if (!stored.reason().equals(status.reason())) {
            row("Stored status", "%-8s %s: %s".formatted(stored.state(), stored.reason(), stored.message()));
        }
        stored.condition(Condition.SERVING)
                .filter(serving -> status.condition(Condition.SERVING)
                        .filter(own -> !own.reason().equals(serving.reason()))
                        .isPresent())
                .ifPresent(serving -> row("Stored Serving", describe(serving)));
    }

    private static String describe(Condition condition) {
        return "%-8s %s: %s".formatted(condition.status(), condition.reason(), condition.message());
    }

    void links(ServingReport serving) {
        if (!serving.links().isEmpty()) {
            heading("A request's path");
            serving.links()
                    .forEach(link -> row(
                            label(link.link()),
                            "%-8s %s"
                                    .formatted(
                                            link.state() == LinkStatus.State.BROKEN
                                                    ? "BROKEN"
                                                    : link.state().name().toLowerCase(Locale.ROOT),
                                            link.message())));
        }
    }

    private static String label(Link link) {
        return link == Link.NETWORK_POLICY
                ? "NetworkPolicy"
                : link.name().charAt(0) + link.name().substring(1).toLowerCase(Locale.ROOT);
    }

    void options(OptionsReport options) {
        heading("Options on " + options.route());
        options.rows()
                .forEach(option ->
                        out.println("  %-24s %-16s %s".formatted(option.name(), option.asked(), verdict(option))));
    }

    private static String verdict(OptionStatus option) {
        boolean other = !option.inForce().isEmpty() && !option.inForce().equals(option.asked());
        return option.standing().label()
                + (option.why().isEmpty() ? "" : ", because " + option.why())
                + (other ? ". The proxy uses " + option.inForce() + "." : ".");
    }

    void policies(List<PolicySetting> settings) {
        if (!settings.isEmpty()) {
            heading(
                    settings.stream().anyMatch(PolicySetting::isTenants)
                            ? "Set by HostnamePolicies and the tenant"
                            : "Set by HostnamePolicies");
            settings.forEach(setting -> out.println("  %s. %s%s."
                    .formatted(
                            setting.describe(),
                            setting.standing().label(),
                            setting.why().isEmpty() ? "" : ", because " + setting.why())));
        }
    }

    void outages(List<Outage> outages) {
        if (!outages.isEmpty()) {
            heading("Outages");
            outages.forEach(outage -> out.println("  %s to %-20s  %s%s"
                    .formatted(
                            outage.start(),
                            outage.end() == null ? "now" : outage.end(),
                            outage.reason(),
                            outage.count() == 1 ? "" : ", " + outage.count() + " times")));
        }
    }

    void history(List<HistoryEntry> entries) {
        if (!entries.isEmpty()) {
            heading("History");
            entries.forEach(
                    entry -> out.println("  %s  %s: %s".formatted(entry.time(), entry.reason(), entry.message())));
        }
    }

    void commands(List<Command> commands) {
        heading("Commands");
        for (Command command : commands) {
            out.println(("  # " + command.purpose() + ". " + command.effect()).stripTrailing());
            out.println("  " + command.line());
        }
    }

    private void heading(String text) {
        out.println();
        out.println(text + ":");
    }
}
