package hostnameoperator.status.advice;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.ResolutionReason;
import hostnameoperator.api.RouteReason;
import hostnameoperator.api.ServingReason;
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

    /** In the order in which they explain a site: a later one often fails only because an earlier one does. */
    private static final List<String> TYPES = List.of(
            Condition.READY,
            Condition.GATEWAY_READY,
            Condition.SERVING,
            Condition.DNS_READY,
            Condition.CERTIFICATE_READY,
            Condition.OPTIONS_ENFORCED);

    public static Advice of(HostnameReport report, ClusterView cluster, String manifestNamespace) {
        var remedies = Remedies.of(report, cluster, manifestNamespace);

        return Stream.concat(overriding(report, remedies).stream(), TYPES.stream())
                .flatMap(type -> failing(report, type).stream())
                .findFirst()
                .map(condition -> of(remedies, remedies.of(condition), Optional.of(condition)))
                .orElseGet(() -> report.progress().blocked()
                        ? of(
                                remedies,
                                new MigrationRemedies(remedies.kubectl()).blocked(),
                                condition(report, Condition.ROUTED))
                        : noFault(report, remedies.kubectl()));
    }

    /** The type of a condition that matters more than {@code Ready} does. */
    private static Optional<String> overriding(HostnameReport report, Remedies remedies) {
        // A route that stays in spite of a block or a reservation may be down for a cause of its own.
        boolean ownCause = !report.subject().routes().isEmpty()
                && remedies.forBrokenLink().isPresent()
                && !report.hasReason(ServingReason.SHADOWED.toString());
        if (!ownCause
                && (report.policy().block().isPresent()
                        || report.hasReason(RouteReason.HOSTNAME_RESERVED.toString()))) {
            return Optional.of(Condition.ROUTED);
        }
        // A broken link explains an outage better than a route that is out of date does. But a lease that is not
        // resolved has usually been closed, which also explains a missing Service.
        return remedies.forBrokenLink()
                .filter(remedy -> !report.status().isFalse(Condition.RESOLVED))
                .map(remedy -> Condition.SERVING);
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
            return "Visitors do not reach the site, because ";
        }
        if (evidence.filter(found -> found.result().hasReason(ResolutionReason.HOSTNAME_CONFLICT))
                .isPresent()) {
            return "This ProviderHost has no effect, because ";
        }
        boolean ready = failing(report, Condition.READY).isEmpty();
        return switch (serving(report)) {
            case TRUE -> ready ? "The site is serving, but " : "The site still serves, but ";
            case FALSE -> "The site is down, because ";
            case UNKNOWN ->
                report.subject().routes().isEmpty()
                        ? "The site has no route, because "
                        : ready ? "The hostname is routed, but " : "The site may still serve, but ";
        };
    }

    private static Advice noFault(HostnameReport report, Kubectl kubectl) {
        Optional<Condition> serving = condition(report, Condition.SERVING);
        List<Command> commands = List.of(kubectl.listWorkload(), kubectl.describeRoutes());
        if (serving(report) == Condition.Status.TRUE) {
            return new Advice(
                    "The site is serving.",
                    "",
                    "Nothing needs doing here. If visitors still report a fault, check the hostname's DNS records "
                            + "and the tenant's program.",
                    commands,
                    Optional.empty());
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

    private static Condition.Status serving(HostnameReport report) {
        return condition(report, Condition.SERVING).map(Condition::status).orElse(Condition.Status.UNKNOWN);
    }

    private static Optional<Condition> failing(HostnameReport report, String type) {
        return condition(report, type).filter(found -> found.status() == Condition.Status.FALSE);
    }

    private static Optional<Condition> condition(HostnameReport report, String type) {
        return report.status().condition(type);
    }
}
