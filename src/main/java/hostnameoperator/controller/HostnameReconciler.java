package hostnameoperator.controller;

import hostnameoperator.api.HostnameStatus;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.queue.Reconciler;
import hostnameoperator.controller.status.StatusCache;
import hostnameoperator.core.HistoryState;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.kube.client.LeaderFence;
import hostnameoperator.kube.store.ClusterCache;
import hostnameoperator.plan.Inputs;
import hostnameoperator.plan.Planner;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.DeletionDelays;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.status.Outcome;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reconciles one hostname: takes a snapshot of the caches, makes a plan from it, and applies the plan. */
@Component
final class HostnameReconciler implements Reconciler {
    private final PlanExecutor executor;
    private final RetryTracker retries;
    private final RevertTracker reverts;
    private final StatusCache statuses;
    private final NeedMonitor needs;
    private final ServingMonitor serving;
    private final RouteActivity routeActivity;
    private final DeletionMonitor deletions;
    private final CertificateOrders certificateOrders;
    private final LeaderFence fence;
    private final ControllerMetrics metrics;
    private final Snapshots snapshots;
    private final DeletionDelays delays;
    private final MonotonicClock clock;
    private final Clock wallClock;

    private final ReconcileStates states = new ReconcileStates();

    @Inject
    HostnameReconciler(
            ClusterCache cache,
            PlanExecutor executor,
            RetryTracker retries,
            RevertTracker reverts,
            StatusCache statuses,
            NeedMonitor needs,
            ServingMonitor serving,
            RouteActivity routeActivity,
            DeletionMonitor deletions,
            CertificateOrders certificateOrders,
            LeaderFence fence,
            ControllerMetrics metrics,
            Settings settings,
            Timings timings,
            MonotonicClock clock,
            Clock wallClock) {
        this.executor = executor;
        this.retries = retries;
        this.reverts = reverts;
        this.statuses = statuses;
        this.needs = needs;
        this.serving = serving;
        this.routeActivity = routeActivity;
        this.deletions = deletions;
        this.certificateOrders = certificateOrders;
        this.fence = fence;
        this.metrics = metrics;
        this.snapshots = new Snapshots(cache, settings.routing(), cache::readWhole);
        this.delays = timings.deletion();
        this.clock = clock;
        this.wallClock = wallClock;
    }

    @Override
    public Optional<Instant> reconcile(String hostname, Instant queuedAt) {
        try {
            Instant started = clock.now();
            Inputs inputs = snapshots.of(hostname);
            Map<String, HostnameStatus> stored = inputs.snapshot().storedStatuses();
            RetryTracker.Attempt attempt = retries.begin(hostname, inputs);
            PlanExecutor.Execution execution = executor.begin(hostname, attempt.state());

            // Each write, and each failure, changes what is left to do. So plan again until nothing is.
            Outcome plan = plan(inputs, states.get(hostname), execution.retryState());
            while (certificateOrders.acquire(hostname, plan.plan()) || execution.apply(plan)) {
                HistoryState history = plan.state().history().withRepairs(execution.takeRepairs(wallClock.instant()));
                plan = plan(snapshots.of(hostname), plan.state().with(history), execution.retryState());
            }
            Snapshot snapshot = plan.snapshot();
            deletions.observe(snapshot, plan.plan());
            boolean leader = fence.mayWrite();
            RetryTracker.Result retry =
                    retries.finish(attempt, execution, plan, leader).orSoonerAt(reverts.nextBackoffEnd(hostname));
            saveState(snapshot, plan, leader);
            needs.track(plan, leader, started);
            statuses.update(
                    hostname,
                    new StatusCache.Update(
                            plan.reports(), stored, leader, execution.wroteRoute(), queuedAt, retry.retries()));
            measure(started, retry);
            return Stream.concat(retry.requeueAt().stream(), execution.statusDue().stream())
                    .min(Instant::compareTo);
        } finally {
            certificateOrders.release(hostname);
            statuses.markReconciled(hostname);
        }
    }

    /** Plans a hostname that has not been reconciled yet, only to list it. It makes no request. */
    void preview(String hostname) {
        if (statuses.awaitsFirstReport(hostname)) {
            Outcome plan = plan(snapshots.fromCache(hostname), ReconcileState.NONE, RetryState.FIRST);
            statuses.preview(hostname, plan.reports(), plan.snapshot().storedStatuses());
        }
    }

    /** Failures from before a change of leader say nothing about the writes after it. */
    void forgetFailures() {
        retries.reset();
    }

    private Outcome plan(Inputs inputs, ReconcileState state, RetryState retryState) {
        return Outcome.of(
                Planner.plan(
                        inputs,
                        new PlanContext(
                                clock.now(),
                                wallClock.instant(),
                                routeActivity.quietSince(),
                                state,
                                reverts.withBackoffs(inputs.snapshot(), retryState),
                                needs,
                                delays)),
                Optional.of(serving.inputs()));
    }

    private void saveState(Snapshot snapshot, Outcome plan, boolean leader) {
        String hostname = snapshot.hostname();
        states.put(
                hostname,
                leader || snapshot.bindings().isEmpty()
                        ? plan.state()
                        : plan.state().with(HistoryState.stored(snapshot)));
    }

    private void measure(Instant started, RetryTracker.Result retry) {
        if (retry.newlyScheduled()) {
            metrics.retryScheduled();
        }
        var result = retry.requeueAt().isPresent()
                ? ControllerMetrics.Result.REQUEUE_AFTER
                : ControllerMetrics.Result.SUCCESS;
        metrics.reconciled(
                retry.newlyScheduled() && retry.writeFailed() ? ControllerMetrics.Result.ERROR : result,
                Duration.between(started, clock.now()));
    }
}
