package hostnameoperator.status.advice;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.ResolutionReason;
import hostnameoperator.api.ServingReason;
import hostnameoperator.api.SiteState;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.migration.MigrationRemedies;
import hostnameoperator.remedy.Command;
import hostnameoperator.remedy.Kubectl;
import hostnameoperator.remedy.Remedy;
import hostnameoperator.status.HostnameReport;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an engineer should know and do about a hostname, for the one cause that matters most.
 *
 * @param summary one sentence: whether the site works, and why not
 * @param cause the clause of that sentence that can follow "because", or empty if nothing is wrong
 * @param commands the first one never changes anything
 * @param evidence the condition that gives the cause. Its message may quote the API server or a tenant.
 */
public record Advice(
        String summary, String cause, String action, List<Command> commands, Optional<Condition> evidence) {

    public static Advice of(HostnameReport report, ClusterView cluster, String manifestNamespace) {
        var remedies = Remedies.of(report, cluster, manifestNamespace);
        // A block, a removal and an option that is not in force need no attention, but have advice too.
        return report.problems().stream()
                .findFirst()
                .flatMap(problem -> condition(report, problem.type()))
                .or(() -> failing(report, Condition.READY))
                .or(() -> failing(report, Condition.OPTIONS_ENFORCED))
                .or(() -> failing(report, Condition.SETTINGS_ENFORCED))
                .map(condition -> of(remedies, remedies.of(condition), Optional.of(condition)))
                .orElseGet(() -> report.progress().blocked()
                        ? of(
                                remedies,
                                new MigrationRemedies(remedies.kubectl()).blocked(),
                                condition(report, Condition.ROUTED))
                        : noFault(report, remedies.kubectl()));
    }

    /** The cause of one condition that is False, which need not be the one that the advice leads with. */
    public static String causeOf(String type, HostnameReport report, ClusterView cluster, String manifestNamespace) {
        return Remedies.of(report, cluster, manifestNamespace)
                .of(condition(report, type).orElseThrow())
                .cause();
    }

    private static Advice of(Remedies remedies, Remedy remedy, Optional<Condition> evidence) {
        HostnameReport report = remedies.report();
        boolean retried = report.progress().retrying() && report.declaration() != null;
        return new Advice(
                opening(report, evidence) + remedy.cause() + ".",
                remedy.cause(),
                remedy.action(),
                Stream.concat(
                                remedy.commands().stream(),
                                retried ? Stream.of(remedies.kubectl().retry()) : Stream.of())
                        .toList(),
                evidence);
    }

    private static String opening(HostnameReport report, Optional<Condition> evidence) {
        if (report.status().state() == HostnameStatus.State.REMOVING) {
            return "The ProviderHost is gone, but ";
        }
        if (report.status().state() == HostnameStatus.State.BLOCKED) {
            return "The site is offline, because ";
        }
        if (evidence.filter(found -> found.type().equals(Condition.DNS_READY)).isPresent()) {
            return report.status().isFalse(Condition.DNS_READY)
                    ? "Visitors do not reach the site, because "
                    : "Visitors may not reach the site, because ";
        }
        if (evidence.filter(found -> found.result().hasReason(ResolutionReason.HOSTNAME_CONFLICT))
                .isPresent()) {
            return "This ProviderHost has no effect, because ";
        }
        boolean ready = failing(report, Condition.READY).isEmpty();
        if (report.down()) {
            return "The site is down, because ";
        }
        if (report.verified()) {
            return ready ? "The site is serving, but " : "The site still serves, but ";
        }
        if (report.subject().routes().isEmpty()) {
            return "The site has no route, because ";
        }
        return ready ? "The hostname is routed, but " : "The site may still serve, but ";
    }

    private static Advice noFault(HostnameReport report, Kubectl kubectl) {
        Optional<Condition> serving = condition(report, Condition.SERVING);
        List<Command> commands = List.of(kubectl.listWorkload(), kubectl.describeRoutes());
        if (report.site() == SiteState.SERVING) {
            return new Advice(
                    "The site is serving.",
                    "",
                    "Nothing needs doing here. If visitors still report a fault, check the hostname's DNS records "
                            + "and the tenant's program.",
                    commands,
                    Optional.empty());
        }
        if (report.site() == SiteState.UNVERIFIED) {
            return unverified(report, commands);
        }
        return serving.filter(found -> found.result().hasReason(ServingReason.STARTING))
                        .isPresent()
                ? new Advice(
                        "The site is starting.",
                        "",
                        "Wait for the proxy to admit the route, and for the tenant's pods to become ready.",
                        commands,
                        serving)
                : new Advice(
                        "The hostname is routed, but it is not known whether the site answers.",
                        "",
                        "The Serving condition says what the operator cannot read. Check the workload yourself.",
                        commands,
                        serving);
    }

    /** A probe may have been sent and prove nothing, as when the proxy itself redirects it. */
    private static Advice unverified(HostnameReport report, List<Command> commands) {
        return new Advice(
                report.serving().untried()
                        ? "No fault was found, but no request was tried."
                        : "No fault was found, but no request has reached the site.",
                "",
                "Only a request shows whether the tenant's program answers, so open the site to be sure.",
                commands,
                Optional.empty());
    }

    private static Optional<Condition> failing(HostnameReport report, String type) {
        return condition(report, type).filter(found -> found.status() == Condition.Status.FALSE);
    }

    private static Optional<Condition> condition(HostnameReport report, String type) {
        return report.status().condition(type);
    }
}
