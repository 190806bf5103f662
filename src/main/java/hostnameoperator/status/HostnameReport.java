package hostnameoperator.status;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.policy.PolicyReport;
import hostnameoperator.proxy.spi.OptionsReport;
import hostnameoperator.resource.Meta;
import hostnameoperator.serving.ServingReport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The status of one ProviderHost, or of the routes that a deleted one has left.
 *
 * @param name that of the ProviderHost and its binding
 * @param options one for each route. It is empty unless the hostname is resolved.
 * @param sharedCauses by the type of a condition, the {@link Problem#subject} that makes it fail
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
        Map<String, String> sharedCauses,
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

    public List<Problem> problems() {
        return Problem.of(status, sharedCauses);
    }

    public boolean needsAttention() {
        return !problems().isEmpty();
    }

    /** Whether its site should work and does not. One that is blocked or being removed is not meant to work. */
    public boolean down() {
        return status.isFalse(Condition.SERVING) && status.state() != HostnameStatus.State.REMOVING && needsAttention();
    }

    /** The root cause, if the site is down. A lease that has lost its Manifest is expected to lose its pods too. */
    public Optional<Problem> downBecause() {
        List<Problem> problems = down() ? problems() : List.of();
        return problems.stream()
                .filter(problem -> problem.type().equals(Condition.SERVING) && !status.isFalse(Condition.RESOLVED))
                .findFirst()
                .or(() -> problems.stream().findFirst());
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

    public HostnameReport with(HostnameStatus other) {
        return new HostnameReport(
                name, hostname, subject, config, other, progress, options, sharedCauses, tenantAdvice, serving, policy);
    }
}
