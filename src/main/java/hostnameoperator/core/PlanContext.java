package hostnameoperator.core;

import hostnameoperator.runtime.DeletionDelays;
import java.time.Instant;

/**
 * What a plan depends on, apart from the cluster's objects.
 *
 * @param now on the monotonic clock, as are all waits and deadlines in a plan
 * @param wallTime for the timestamps that users see
 * @param quietSince when the status of any route last changed
 */
public record PlanContext(
        Instant now,
        Instant wallTime,
        Instant quietSince,
        ReconcileState state,
        RetryState attempt,
        Answers answers,
        DeletionDelays delays) {
    /** The context of an operator that has just started. */
    public static PlanContext fresh(Instant now, RetryState attempt, Answers answers) {
        return new PlanContext(now, now, now, ReconcileState.NONE, attempt, answers, DeletionDelays.DEFAULT);
    }

    public PlanContext with(ReconcileState other) {
        return new PlanContext(now, wallTime, quietSince, other, attempt, answers, delays);
    }
}
