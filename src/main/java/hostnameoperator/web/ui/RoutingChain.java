package hostnameoperator.web.ui;

import static hostnameoperator.text.Text.quote;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.ResolutionReason;
import hostnameoperator.api.Severity;
import hostnameoperator.api.SiteState;
import hostnameoperator.serving.Cause;
import hostnameoperator.serving.Fault;
import hostnameoperator.serving.Link;
import hostnameoperator.serving.LinkStatus;
import hostnameoperator.serving.ServingReport;
import hostnameoperator.status.HostnameReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The objects that declare a hostname, and the links that a request to it passes, each with its status. */
public final class RoutingChain {
    private static final StatusBadge OK = new StatusBadge(Severity.GOOD, "OK");
    private static final StatusBadge BROKEN = new StatusBadge(Severity.BAD, "Broken");
    private static final StatusBadge NOT_CHECKED = new StatusBadge(Severity.NONE, "Not checked");

    public record Step(String title, StatusBadge mark, String text) {}

    private RoutingChain() {}

    static List<Step> declaration(HostnameReport report) {
        ProviderHost.Declaration declared = report.declaration();
        Optional<ConditionResult> resolved =
                report.status().condition(Condition.RESOLVED).map(Condition::result);
        var noManifest = new Step("Manifest", NOT_CHECKED, "");
        if (resolved.isEmpty()) {
            return List.of(new Step("ProviderHost", new StatusBadge(Severity.OFF, "Deleted"), ""), noManifest);
        }
        if (declared == null || resolved.get().hasReason(ResolutionReason.HOSTNAME_CONFLICT)) {
            return List.of(new Step("ProviderHost", BROKEN, resolved.get().message()), noManifest);
        }
        return List.of(
                new Step(
                        "ProviderHost",
                        OK,
                        "It asks for service %s, port %d."
                                .formatted(quote(declared.serviceName()), declared.externalPort())),
                new Step(
                        "Manifest",
                        resolved.get().isTrue() ? OK : BROKEN,
                        resolved.get().message()));
    }

    static List<Step> request(HostnameReport report) {
        List<Step> steps = new ArrayList<>();
        steps.add(report.status()
                .condition(Condition.DNS_READY)
                .map(dns -> step("DNS", dns))
                .orElse(new Step("DNS", NOT_CHECKED, "")));
        report.status()
                .condition(Condition.CERTIFICATE_READY)
                .ifPresent(certificate -> steps.add(step("Certificate", certificate)));
        report.status().condition(Condition.GATEWAY_READY).ifPresent(gateway -> steps.add(step("Gateway", gateway)));
        for (Link link : Link.values()) {
            steps.add(step(status(link, report), report));
        }
        return steps;
    }

    /** The verdict outranks what the objects show, because a standby sends no requests and reads no tenant's pods. */
    private static LinkStatus status(Link link, HostnameReport report) {
        ServingReport serving = report.serving();
        LinkStatus own = serving.link(link).orElse(new LinkStatus(link, LinkStatus.State.SKIPPED, ""));
        Link broken = serving.cause().map(cause -> cause.fault().link()).orElse(null);
        if (link == broken && own.state() != LinkStatus.State.BROKEN) {
            return new LinkStatus(
                    link, LinkStatus.State.BROKEN, serving.result().message());
        }
        if (link == Link.ENDPOINTS && broken == Link.PODS && own.state() == LinkStatus.State.UNKNOWN) {
            return new LinkStatus(link, LinkStatus.State.BROKEN, "No endpoint is ready.");
        }
        return report.verified() && own.state() != LinkStatus.State.OK
                ? new LinkStatus(link, LinkStatus.State.OK, "The last probe got through.")
                : own;
    }

    private static Step step(String title, Condition condition) {
        Severity tone = Severity.of(condition);
        StatusBadge mark = switch (condition.status()) {
            case TRUE -> OK;
            case FALSE -> tone == Severity.BAD ? BROKEN : new StatusBadge(tone, "Waiting");
            case UNKNOWN -> new StatusBadge(tone, "Unknown");
        };
        return new Step(title, mark, condition.message());
    }

    private static Step step(LinkStatus status, HostnameReport report) {
        boolean blocked = status.link() == Link.ROUTE && report.site() == SiteState.BLOCKED;
        StatusBadge mark = switch (status.state()) {
            case OK -> OK;
            case BROKEN -> blocked ? new StatusBadge(Severity.OFF, "Blocked") : BROKEN;
            case STARTING -> new StatusBadge(Severity.PENDING, "Starting");
            case UNKNOWN -> new StatusBadge(Severity.PENDING, "Unknown");
            case SKIPPED -> NOT_CHECKED;
        };
        return new Step(status.link().toString(), mark, text(status, report));
    }

    private static String text(LinkStatus status, HostnameReport report) {
        boolean refused = report.serving().cause().map(Cause::fault).equals(Optional.of(Fault.NO_ROUTE))
                && report.status().reason().equals(CommonReason.REFUSED.toString());
        if (refused && status.link() == Link.ROUTE) {
            return "The route could not be written. The full error is under Conditions.";
        }
        if (status.state() == LinkStatus.State.SKIPPED) {
            return status.link() == Link.PROBE ? "No request was tried." : "";
        }
        return status.message();
    }
}
