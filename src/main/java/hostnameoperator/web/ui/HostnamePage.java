package hostnameoperator.web.ui;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.Outage;
import hostnameoperator.api.Severity;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.core.PolicyField;
import hostnameoperator.net.Hostnames;
import hostnameoperator.policy.PolicyRemedies;
import hostnameoperator.policy.PolicySetting;
import hostnameoperator.proxy.spi.OptionStatus;
import hostnameoperator.proxy.spi.OptionsReport;
import hostnameoperator.remedy.Command;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.advice.Advice;
import hostnameoperator.text.Text;
import jakarta.enterprise.context.Dependent;
import jakarta.faces.context.ExternalContext;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The page for one hostname. */
@Named("hostnameBean")
@Dependent
public class HostnamePage {
    public static final String PREFIX = "/hostnames/";

    private final Overview overview;
    private final String manifestNamespace;
    private final String requested;
    private final Optional<Overview.Hostname> host;
    private final Optional<Advice> advice;
    private final Optional<String> undeclaredBlock;
    private final Optional<String> blocksOff;
    private final Instant now;

    @Inject
    HostnamePage(Overview overview, Settings settings, ExternalContext context, MonotonicClock clock) {
        manifestNamespace = settings.routing().manifestNamespace();
        this.overview = overview;
        now = clock.now();
        requested = Hostnames.fromUrl(
                Views.requestedPath((HttpServletRequest) context.getRequest()).substring(PREFIX.length()));
        host = overview.hostname(requested);
        advice = host.map(found -> overview.advice(found.report()));
        undeclaredBlock =
                host.isEmpty() && overview.complete() ? overview.blockOfUndeclared(requested) : Optional.empty();
        blocksOff = host.filter(found -> found.report().policy().block().isEmpty())
                .flatMap(found -> overview.whyBlocksAreOff(found.hostname()));
        if (host.isEmpty()) {
            context.setResponseStatus(overview.complete() ? 404 : 503);
        }
    }

    public boolean found() {
        return host.isPresent();
    }

    public String name() {
        return host.map(Overview.Hostname::name).orElse(Text.line(requested, Hostnames.MAX_LENGTH));
    }

    public String title() {
        if (overview.staleSince().isPresent()) {
            return "Out of date: " + name();
        }
        if (undeclaredBlock.isPresent()) {
            return "Blocked: " + name();
        }
        if (!found()) {
            return name();
        }
        // A tab has no room for the cause, and "Serving" alone would hide it.
        return (site().tone() == Severity.WARN ? "Needs attention" : site().label()) + ": " + name();
    }

    public List<String> whyMissing() {
        return overview.complete()
                ? Stream.of(
                                Stream.of("No ProviderHost declares this hostname."),
                                undeclaredBlock.stream(),
                                overview.whyUndeclared(requested).stream())
                        .flatMap(sentences -> sentences)
                        .toList()
                : List.of("The operator is starting.", "The hostname appears here once it has read the cluster.");
    }

    private HostnameReport report() {
        return host.orElseThrow().report();
    }

    public StatusBadge site() {
        return StatusBadge.of(report());
    }

    public Advice advice() {
        return advice.orElseThrow();
    }

    /** Empty unless the hostname needs attention. */
    public String actor() {
        return report().actor().map(Formats::mustAct).orElse("");
    }

    /** Who may reach the site. Empty if it has no allow-list. */
    public String allowList() {
        return policySettings().stream()
                .filter(set -> set.field().equals(PolicyField.ALLOW_FROM.toString()))
                .filter(set -> report().policy().block().isEmpty())
                .map(set -> "%s allows requests only from %s.%s"
                        .formatted(
                                set.setter(),
                                set.value(),
                                set.why().isEmpty()
                                        ? ""
                                        : " "
                                                + standing(set.standing(), set.why())
                                                        .label() + "."))
                .collect(Collectors.joining(" "));
    }

    /** The command that blocks the hostname, unless it is blocked already or blocks are off. */
    public List<Command> blockCommands() {
        return blocksOff.isPresent()
                ? List.of()
                : PolicyRemedies.block(report().hostname(), report().policy(), manifestNamespace).stream()
                        .toList();
    }

    /** Why no block is offered. Empty if blocks work. */
    public String blocksOff() {
        return blocksOff.orElse("");
    }

    public List<RoutingChain.Step> requestPath() {
        return RoutingChain.request(report());
    }

    public List<RoutingChain.Step> declaration() {
        return RoutingChain.declaration(report());
    }

    public List<DetailRow> facts() {
        return DetailRow.of(report());
    }

    public List<HistoryEntry> history() {
        return report().status().changes();
    }

    public List<Outage> outages() {
        return report().status().downtime();
    }

    public String extent(Outage outage) {
        Instant end = outage.end();
        String times = outage.count() == 1 ? "" : ", down " + Formats.number(outage.count()) + " times";
        return (end == null ? "not over yet" : "ended after " + Formats.duration(Duration.between(outage.start(), end)))
                + times;
    }

    public List<Condition> conditions() {
        return report().status().conditions();
    }

    public List<OptionsReport> options() {
        return report().options();
    }

    public List<PolicySetting> policySettings() {
        return report().policy().settings();
    }

    public List<OptionRow> rows(OptionsReport route) {
        return OptionRow.of(route, report().policy());
    }

    public StatusBadge standing(OptionStatus.Standing standing, String why) {
        Severity tone = switch (standing) {
            case IN_FORCE, ADJUSTED -> Severity.GOOD;
            case LEFT_TO_THE_GATEWAY, UNKNOWN -> Severity.PENDING;
            case NOT_IN_FORCE -> Severity.WARN;
        };
        return new StatusBadge(tone, standing.label() + (why.isEmpty() ? "" : ", because " + why));
    }

    /** When the hostname is retried. Empty if no retry is due. */
    public String retry() {
        Overview.Retries retries = host.orElseThrow().retries();
        Instant next = retries.next();
        return next == null
                ? ""
                : ("Next retry in %s. A change to its ProviderHost or Manifest causes one sooner, but a fix to a "
                                + "quota or a webhook does not. Failed attempts in a row: %d.")
                        .formatted(Formats.duration(Duration.between(now, next)), retries.failures());
    }
}
