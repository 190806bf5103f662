package hostnameoperator.controller;

import hostnameoperator.config.Settings;
import hostnameoperator.controller.queue.Backoff;
import hostnameoperator.controller.queue.WriteThrottle;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.core.RetryState;
import hostnameoperator.plan.Inputs;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.status.Outcome;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * Remembers each hostname's failed writes, and decides when they are retried.
 *
 * <p>A failed write is not repeated until its backoff has ended, so the watch event for our own status write causes no
 * retry. If the hostname's inputs change, as when a tenant fixes a mistake, it is retried at once with a new backoff.
 */
@Component
final class RetryTracker {
    private final WriteThrottle writeThrottle;
    private final Backoff backoff;
    private final MonotonicClock clock;
    private final Clock wallClock;
    private final Map<String, Retry> scheduled = new ConcurrentHashMap<>();

    /** A failed attempt, with the inputs that it failed on. Only {@code failedAt} is from the wall clock. */
    record Retry(RetryState state, List<Object> inputs, Instant failedAt, Instant due) {}

    /**
     * A reconcile that is in progress.
     *
     * @param state what to plan with: the attempt's number, and the writes that must not be repeated yet
     * @param backingOff the earlier failure, if it is not yet time to retry it
     */
    record Attempt(String hostname, RetryState state, boolean failedBefore, Optional<Retry> backingOff) {}

    /**
     * The end of a reconcile.
     *
     * @param requeueAt the retry or the plan's next check, whichever comes first
     * @param newlyScheduled false if no retry is needed, or if the one that was scheduled earlier still applies
     */
    record Result(Optional<Instant> requeueAt, Overview.Retries retries, boolean newlyScheduled, boolean writeFailed) {
        /** Includes a retry that is scheduled elsewhere. */
        Result orSoonerAt(Optional<Instant> other) {
            return new Result(
                    Stream.concat(requeueAt.stream(), other.stream()).min(Instant::compareTo),
                    other.map(retries::noLaterThan).orElse(retries),
                    newlyScheduled,
                    writeFailed);
        }
    }

    @Inject
    RetryTracker(
            WriteThrottle writeThrottle, Settings settings, MonotonicClock clock, Clock wallClock, Timings timings) {
        this.writeThrottle = writeThrottle;
        this.backoff = new Backoff(
                new Timings.Range(settings.work().retryDelay(), settings.work().pruneInterval()),
                timings.retry().transientError());
        this.clock = clock;
        this.wallClock = wallClock;
    }

    Attempt begin(String hostname, Inputs inputs) {
        boolean retryNow = writeThrottle.takeRetryRequest(hostname);
        Retry last = scheduled.remove(hostname);
        if (last == null) {
            return new Attempt(hostname, RetryState.FIRST, false, Optional.empty());
        }
        if (!last.inputs.equals(inputs.version())) {
            // The tenant may have fixed the cause, so it does not wait behind the hostnames that failed with it.
            writeThrottle.forget(hostname);
            return new Attempt(hostname, RetryState.FIRST, true, Optional.empty());
        }
        return !retryNow && clock.now().isBefore(last.due)
                ? new Attempt(hostname, last.state, true, Optional.of(last))
                : new Attempt(hostname, new RetryState(last.state.number() + 1, Map.of()), true, Optional.empty());
    }

    /** Schedules a retry if a write has failed, or if the last plan reports a problem. A standby schedules none. */
    Result finish(Attempt attempt, PlanExecutor.Execution execution, Outcome plan, boolean leader) {
        RetryState state = execution.retryState();
        boolean writeFailed = !state.failures().isEmpty();
        if (attempt.failedBefore && !writeFailed) {
            writeThrottle.forget(attempt.hostname);
        }
        if (!leader || !(plan.failing() || writeFailed)) {
            return new Result(plan.nextCheck(), new Overview.Retries(1, wallClock.instant(), null), false, writeFailed);
        }
        Optional<Retry> unchanged = attempt.backingOff.filter(earlier -> earlier.state.equals(state));
        Retry retry = unchanged.orElseGet(() -> newRetry(state, execution.basis()));
        scheduled.put(attempt.hostname, retry);
        Instant requeueAt = plan.nextCheck().filter(retry.due::isAfter).orElse(retry.due);
        return new Result(
                Optional.of(requeueAt),
                new Overview.Retries(retry.state.number(), retry.failedAt, retry.due),
                unchanged.isEmpty(),
                writeFailed);
    }

    void reset() {
        writeThrottle.reset();
        scheduled.clear();
    }

    private Retry newRetry(RetryState state, Inputs basis) {
        Instant now = clock.now();
        double jitter = ThreadLocalRandom.current().nextDouble();
        return new Retry(
                state,
                basis.version(),
                wallClock.instant(),
                now.plus(backoff.delay(state.number(), state.failures().values(), jitter)));
    }
}
