package hostnameoperator.controller;

import hostnameoperator.api.HistoryEntry;
import hostnameoperator.controller.queue.Backoff;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.core.HistoryState;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.plan.Plan;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.status.Outcome;
import java.time.Clock;
import java.time.Instant;

/** All that the operator remembers of one hostname. Only the worker that reconciles the hostname uses it. */
final class HostnameState {
    final Retries retries;
    final Reverts reverts;
    final Repairs repairs = new Repairs();
    final StatusThrottle statusThrottle;
    private ReconcileState planned = ReconcileState.NONE;

    HostnameState(Backoff backoff, MonotonicClock clock, Clock wallClock, Timings.Retry timings) {
        this.retries = new Retries(backoff, clock, wallClock);
        this.reverts = new Reverts(clock, timings.transientError());
        this.statusThrottle = new StatusThrottle(timings.flappingStatus());
    }

    /** What the last plan and the last status have passed on. */
    ReconcileState planned() {
        return planned;
    }

    void remember(Plan plan) {
        planned = plan.actions().isEmpty()
                ? plan.state()
                : plan.state().with(plan.state().history().knowingHolder(plan.ownership()));
    }

    void remember(Outcome outcome, RetryState failures) {
        planned = outcome.state();
        if (outcome.plan().actions().isEmpty()) {
            repairs.settle(outcome, failures);
        }
    }

    void rememberRepair(HistoryEntry repair) {
        planned = planned.with(planned.history().withRepair(repair));
    }

    /** Only the leader's history counts, so a standby continues from what the bindings say. */
    void adoptStoredHistory(Snapshot snapshot) {
        planned = snapshot.bindings().isEmpty() ? planned : planned.with(HistoryState.stored(snapshot));
    }

    /** The next retry is that of a failed write, or the end of a backoff from another writer if that comes sooner. */
    Overview.Retries retrySummary() {
        Overview.Retries failed = retries.summary();
        return reverts.nextBackoffEnd().map(failed::noLaterThan).orElse(failed);
    }

    /** Whether nothing is left of the hostname in the cluster, and no retry is due. */
    boolean isGone() {
        return !retries.isScheduled() && planned.with(HistoryState.NONE).equals(ReconcileState.NONE);
    }

    /** Forgets what is over, and returns whether anything is left that a hostname would need if it came back. */
    boolean expire(Instant now) {
        boolean noReverts = reverts.expire();
        boolean noFlapping = statusThrottle.expire(now);
        return planned.history().departed() || !noReverts || !noFlapping;
    }
}
