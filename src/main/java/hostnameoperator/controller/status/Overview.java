package hostnameoperator.controller.status;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Leadership;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.leader.LeaderElector;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.policy.PolicyRemedies;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.status.DisabledFeatures;
import hostnameoperator.status.Finding;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.advice.Advice;
import hostnameoperator.status.advice.UndeclaredHostname;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A read-only view of the running operator, for the page, the API, health checks and metrics. It makes no requests. */
@Component
public final class Overview {
    private final SyncState syncState;
    private final StatusCache statuses;
    private final OperatorStatusWriter operators;
    private final WorkerPool workers;
    private final LeaderElector elector;
    private final ClusterView cache;
    private final RoutingFlags flags;

    /**
     * One ProviderHost, or what is left of a deleted one.
     *
     * @param name the ProviderHost's name, which is the hostname unless it was created by hand
     * @param leaseNamespace empty if it has no valid declaration
     * @param updated when its routes were last written, or else when it was first seen
     */
    public record Hostname(
            String name,
            String hostname,
            String operator,
            ProviderHost.@Nullable Declaration declaration,
            String leaseNamespace,
            HostnameStatus status,
            Instant updated,
            Retries retries,
            HostnameReport report) {}

    /**
     * The retries of a hostname that is failing.
     *
     * @param failures how many attempts in a row have failed
     * @param next on the {@link MonotonicClock}, or null if it is retried only when something changes
     */
    public record Retries(
            int failures, Instant last, @Nullable Instant next) {
        public Retries noLaterThan(Instant time) {
            return next != null && next.isBefore(time) ? this : new Retries(failures, last, time);
        }
    }

    @Inject
    public Overview(
            SyncState syncState,
            StatusCache statuses,
            OperatorStatusWriter operators,
            WorkerPool workers,
            LeaderElector elector,
            ClusterView cache,
            Settings settings) {
        this.syncState = syncState;
        this.statuses = statuses;
        this.operators = operators;
        this.workers = workers;
        this.elector = elector;
        this.cache = cache;
        this.flags = settings.routing();
    }

    /** Whether the caches have synced once. */
    public boolean synced() {
        return syncState.synced();
    }

    /** Whether, in addition, every hostname has been planned once. That waits for no write. */
    public boolean complete() {
        return synced() && !operators.statuses().isEmpty();
    }

    /** Whether reconciles are running and none has made progress for a long time. */
    public boolean stuck() {
        return workers.stuck();
    }

    /** Since when the API server has been unreachable. Empty if it is reachable. */
    public Optional<Instant> staleSince() {
        return syncState.staleSince();
    }

    /** The time since the last activity of the watch on a kind. Empty if the kind is unavailable. */
    public Optional<Duration> staleness(Kind kind) {
        return syncState.staleness(kind);
    }

    /** How many routes the deletion guard keeps. */
    public int heldRoutes() {
        return cache.deletionHolds().held().size();
    }

    /** Why the deletion guard keeps routes, and what staff can do. */
    public Optional<String> deletionsHeld() {
        return cache.deletionHolds().summary(flags.manifestNamespace());
    }

    public List<Kind> watchedKinds() {
        return cache.kinds();
    }

    public Leadership leadership() {
        return elector.leadership();
    }

    public int queueDepth() {
        return workers.depth();
    }

    /** Sorted by hostname. */
    public List<Hostname> hostnames() {
        return statuses.hostnames();
    }

    /** What needs attention, grouped by cause. The worst is first. */
    public List<Finding> findings() {
        return Finding.of(statuses.reports());
    }

    /** For a hostname that no ProviderHost declares: the leases that may want it, and what must change. */
    public List<String> whyUndeclared(String hostname) {
        return UndeclaredHostname.explain(hostname, cache, cache.manifests());
    }

    /** For a hostname that no ProviderHost declares: who has blocked it and why, if anyone has. */
    public Optional<String> blockOfUndeclared(String hostname) {
        return PolicyRemedies.blockOfUndeclared(hostname, cache, flags.manifestNamespace());
    }

    /** Why a new block of this hostname would have no effect. Empty if it would have. */
    public Optional<String> whyBlocksAreOff(String hostname) {
        return PolicyRemedies.whyBlocksAreOff(hostname, cache, flags.manifestNamespace());
    }

    public Advice advice(HostnameReport report) {
        return Advice.of(report, cache, flags.manifestNamespace());
    }

    /** Why a hostname's condition of this type is False, as a clause that can follow "because". */
    public String cause(HostnameReport report, String type) {
        return Advice.causeOf(type, report, cache, flags.manifestNamespace());
    }

    /** The ProviderHost with this name, or else the one with this hostname. */
    public Optional<Hostname> hostname(String name) {
        return statuses.hostname(name);
    }

    public SortedMap<String, HostnameOperator.Status> operators() {
        return operators.statuses();
    }

    public List<String> featuresOff() {
        return Stream.concat(DisabledFeatures.of(cache, flags).stream(), leadership().featureOff().stream())
                .toList();
    }
}
