package hostnameoperator.controller;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.controller.status.OperatorStatusWriter;
import hostnameoperator.controller.status.StatusCache;
import hostnameoperator.core.Removal;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.core.Snapshot;
import hostnameoperator.dns.DnsCache;
import hostnameoperator.kube.ProviderHostStorageReader;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.plan.Plan;
import hostnameoperator.resource.Ref;
import hostnameoperator.route.DeletionGuard;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Keeps the {@link DeletionHolds} up to date, and queues each hostname whose hold changes. */
@Component
final class DeletionMonitor {
    private static final Logger LOG = Logger.getLogger(DeletionMonitor.class.getName());

    private static final int RECHECKS_PER_REFUSAL = 32;

    private final HeldDeletions held;
    private final DnsCache dns;
    private final ProviderHostStorageReader storage;
    private final DeletionGuard guard;
    private final StatusCache statuses;
    private final OperatorStatusWriter operatorStatus;
    private final WorkerPool workers;
    private final MonotonicClock clock;
    private final RoutingFlags flags;

    private boolean readFailed;

    @Inject
    DeletionMonitor(
            RestClient client,
            ClusterView cluster,
            HeldDeletions held,
            DnsCache dns,
            StatusCache statuses,
            OperatorStatusWriter operatorStatus,
            WorkerPool workers,
            MonotonicClock clock,
            Settings settings,
            Timings timings) {
        this.held = held;
        this.dns = dns;
        this.storage = new ProviderHostStorageReader(client, cluster, clock);
        this.guard = new DeletionGuard(timings.deletion());
        this.statuses = statuses;
        this.operatorStatus = operatorStatus;
        this.workers = workers;
        this.clock = clock;
        this.flags = settings.routing();
    }

    /** From now on, a route that the guard is asked about goes only after {@link #update} has cleared it. */
    void start() {
        held.publish(flags.deletionGuard() ? DeletionHolds.UNDECIDED : DeletionHolds.OFF);
    }

    void observe(Snapshot snapshot, Plan plan) {
        // Answers expire one by one, so a broken resolver would take the routes too slowly for the guard to notice.
        if (guard.observe(snapshot, plan.removals(), clock.now())
                .filter(Removal.Type::isRefusal)
                .isPresent()) {
            dns.recheckTextRecords(RECHECKS_PER_REFUSAL);
        }
    }

    /** Called periodically. */
    void update() {
        if (!flags.deletionGuard() || !statuses.complete()) {
            return;
        }
        if (guard.needsStorageRead(clock.now())) {
            readStorage();
        }
        DeletionHolds before = held.latest();
        DeletionHolds after = guard.decide(clock.now(), storage.watchShowsNamespaceDeleted());
        if (after.equals(before)) {
            return;
        }
        held.publish(after);
        workers.addAll(Stream.concat(
                        after.held().keySet().stream()
                                .filter(route -> !Objects.equals(
                                        before.bases().get(route), after.bases().get(route))),
                        after.cleared().stream()
                                .filter(route -> !before.cleared().contains(route)))
                .map(Ref::name)
                .collect(toSet()));
        operatorStatus.markDirty();
        if (before.held().isEmpty() && !after.held().isEmpty()) {
            after.summary(flags.manifestNamespace()).ifPresent(LOG::warning);
        }
    }

    private void readStorage() {
        Instant started = clock.now();
        try {
            guard.observe(storage.read(), started);
            readFailed = false;
        } catch (RequestFailedException e) {
            LOG.log(
                    readFailed ? Level.FINE : Level.WARNING,
                    "Deletes wait, because the ProviderHost CRD or its namespace cannot be checked: " + e.getMessage());
            readFailed = true;
        }
    }
}
