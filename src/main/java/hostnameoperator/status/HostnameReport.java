package hostnameoperator.status;

import static hostnameoperator.runtime.Memo.shared;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Problem;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.SiteState;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.policy.PolicyReport;
import hostnameoperator.proxy.spi.OptionsReport;
import hostnameoperator.resource.Meta;
import hostnameoperator.serving.Cause;
import hostnameoperator.serving.ServingReport;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The status of one ProviderHost, or of the routes that a deleted one has left.
 *
 * @param name that of the ProviderHost and its binding
 * @param options one for each route. It is empty unless the hostname is resolved.
 * @param tenantAdvice problems that the tenant can fix, in words that reveal nothing of the provider or other tenants
 */
public record HostnameReport(
        String name,
        String hostname,
        Subject subject,
        RoutingConfig config,
        HostnameStatus status,
        Progress progress,
        List<OptionsReport> options,
        List<ConditionResult> tenantAdvice,
        ServingReport serving,
        PolicyReport policy) {

    /**
     * The objects that the report is about.
     *
     * @param host null once the ProviderHost is gone
     * @param routes those that are ours
     * @param lease the declared one, or else that of its routes or its binding
     * @param followsItsDomains whether it shares the block and the allow-list of its site's domains
     */
    public record Subject(
            @Nullable ProviderHost host, List<Meta> routes, Optional<LeaseId> lease, boolean followsItsDomains) {}

    /**
     * What the operator is still doing about it.
     *
     * @param changing its routes do not match the configuration yet
     * @param blocked a mode change waits for staff, because it would lose something
     * @param leftover it has a route of a former mode, which stays because the HostnameOperator sets no mode
     * @param retrying it is failing in a way that is retried
     */
    public record Progress(boolean changing, boolean blocked, boolean leftover, boolean retrying) {
        static final Progress NONE = new Progress(false, false, false, false);
    }

    /** A sentence about the sites that have no known fault and are not known to work, if there are any. */
    public static Optional<String> unverified(List<HostnameReport> reports) {
        long count = reports.stream()
                .filter(report -> report.site() == SiteState.UNVERIFIED)
                .count();
        return count == 0
                ? Optional.empty()
                : Optional.of("For %d of %d sites, no fault was found, but no request was tried or none got through."
                        .formatted(count, reports.size()));
    }

    public ProviderHost.@Nullable Declaration declaration() {
        return subject.host == null ? null : subject.host.declaration();
    }

    /** The name of the Gateway implementation that its HTTPRoute is written for. */
    public Optional<String> gatewayProvider() {
        return options.stream()
                .map(OptionsReport::gatewayProvider)
                .filter(provider -> !provider.isEmpty())
                .findFirst();
    }

    /** It is known even for most ProviderHosts that are invalid or gone. */
    public Optional<String> owner() {
        return Optional.ofNullable(subject.host).map(ProviderHost::owner).or(() -> subject.lease.map(LeaseId::owner));
    }

    /** The one that matters most is first. */
    public List<Problem> problems() {
        return status.problems();
    }

    /** Who must act on the first problem. It is empty unless the hostname needs attention. */
    public Optional<Actor> actor() {
        return problems().stream().findFirst().map(Problem::actor);
    }

    public SiteState site() {
        return SiteState.of(status);
    }

    /** Whether the last probe reached the site. */
    public boolean verified() {
        return status.probeSucceeded();
    }

    public boolean needsAttention() {
        return !problems().isEmpty();
    }

    /** Whether its site should work and does not. One that is blocked or being removed is not meant to work. */
    public boolean down() {
        return site() == SiteState.DOWN;
    }

    /** The root cause, if the site is down. */
    public Optional<Problem> downBecause() {
        return down() ? problems().stream().findFirst() : Optional.empty();
    }

    /** Whether its ProviderHost is gone, and someone must act before its route can go too. */
    public boolean stuckInRemoval() {
        return status.isFalse(Condition.PROGRESSING);
    }

    /** Whether any of its conditions has this reason, in any letter case. */
    public boolean hasReason(String reason) {
        return status.conditions().stream()
                .anyMatch(condition -> condition.reason().equalsIgnoreCase(reason));
    }

    /** An equal report for keeping. It shares the parts that most hostnames have in common. */
    public HostnameReport compacted() {
        return new HostnameReport(
                name,
                hostname,
                subject,
                shared(config),
                status,
                shared(progress),
                options.stream().map(OptionsReport::compacted).toList(),
                shared(tenantAdvice),
                serving.compacted(),
                shared(policy));
    }

    public HostnameReport with(HostnameStatus other) {
        return with(other, serving);
    }

    private HostnameReport with(HostnameStatus otherStatus, ServingReport otherServing) {
        return new HostnameReport(
                name, hostname, subject, config, otherStatus, progress, options, tenantAdvice, otherServing, policy);
    }

    /**
     * The report as the leader has it, which alone sends probes and knows how its writes were answered. What an older
     * CRD or an older leader has not stored is taken from this report.
     */
    public HostnameReport asStored(HostnameStatus stored) {
        ConditionResult result =
                stored.condition(Condition.SERVING).map(Condition::result).orElse(serving.result());
        Optional<Cause> cause = Cause.storedIn(stored)
                .or(() -> serving.cause()
                        .filter(own ->
                                result.isFalse() && result.hasReason(own.fault().reason())));
        List<Problem> known =
                Stream.concat(stored.problems().stream(), problems().stream()).toList();
        return with(Diagnoses.addTo(stored, known, cause), serving.withVerdict(result, cause));
    }
}
