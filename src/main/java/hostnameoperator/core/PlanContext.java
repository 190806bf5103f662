package hostnameoperator.core;

import hostnameoperator.net.Lookup;
import hostnameoperator.net.Query;
import hostnameoperator.runtime.DeletionDelays;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a plan depends on, apart from the cluster's objects.
 *
 * @param now on the monotonic clock, as are all waits and deadlines in a plan
 * @param wallTime for the timestamps that users see
 * @param quietSince when the status of any route last changed
 * @param lookups gives the latest answer to a DNS query, if there is one
 */
public record PlanContext(
        Instant now,
        Instant wallTime,
        Instant quietSince,
        ReconcileState state,
        RetryState attempt,
        Function<Query, Optional<Lookup>> lookups,
        DeletionDelays delays) {
    /** The context of an operator that has just started. */
    public static PlanContext fresh(Instant now, RetryState attempt, Function<Query, Optional<Lookup>> lookups) {
        return new PlanContext(now, now, now, ReconcileState.NONE, attempt, lookups, DeletionDelays.DEFAULT);
    }
}
