package hostnameoperator.controller;

import hostnameoperator.controller.status.StatusCache;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.status.Outcome;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** Hands the outcome of a reconcile to those that look at all hostnames together. */
@Component
final class Publishing {
    private final DeletionMonitor deletions;
    private final NeedMonitor needs;
    private final StatusCache statuses;
    private final ControllerMetrics metrics;
    private final MonotonicClock clock;

    @Inject
    Publishing(
            DeletionMonitor deletions,
            NeedMonitor needs,
            StatusCache statuses,
            ControllerMetrics metrics,
            MonotonicClock clock) {
        this.deletions = deletions;
        this.needs = needs;
        this.statuses = statuses;
        this.metrics = metrics;
        this.clock = clock;
    }

    void publish(Outcome outcome, StatusCache.Update update, Instant started) {
        deletions.observe(outcome.snapshot(), outcome.plan());
        needs.track(outcome, update.leader(), started);
        statuses.update(outcome.snapshot().hostname(), update);
    }

    void measure(Instant started, boolean requeued, boolean newRetry, boolean writeFailed) {
        if (newRetry) {
            metrics.retryScheduled();
        }
        var result = requeued ? ControllerMetrics.Result.REQUEUE_AFTER : ControllerMetrics.Result.SUCCESS;
        metrics.reconciled(
                newRetry && writeFailed ? ControllerMetrics.Result.ERROR : result,
                Duration.between(started, clock.now()));
    }

    /** Call it even if the reconcile has thrown. */
    void markReconciled(String hostname) {
        statuses.markReconciled(hostname);
    }

    /** Lists a hostname, unless a reconcile has already reported on it. */
    void preview(String hostname, Supplier<Outcome> planner) {
        if (statuses.awaitsFirstReport(hostname)) {
            Outcome outcome = planner.get();
            statuses.preview(hostname, outcome.reports(), outcome.snapshot().storedStatuses());
        }
    }
}
