package hostnameoperator.controller;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.cluster.Failure;
import hostnameoperator.controller.queue.Backoff;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.core.RetryState;
import hostnameoperator.plan.Inputs;
import hostnameoperator.runtime.MonotonicClock;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * One hostname's failed writes, and when they are retried.
 *
 * <p>A failed write is not repeated until its backoff has ended, so the watch event for our own status write causes no
 * retry. If the hostname's inputs change, as when a tenant fixes a mistake, it is retried at once with a new backoff.
 */
final class Retries {
    private final Backoff backoff;
    private final MonotonicClock clock;
    private final Clock wallClock;
    private volatile @Nullable Retry scheduled;

    /** The same refusal has met this many attempts. Transient errors between them neither count nor end the series. */
    private int refusals;

    private Set<Failure.Type> refusedWith = Set.of();

    /** A failed attempt, with the inputs that it failed on. Only {@code failedAt} is from the wall clock. */
    record Retry(RetryState state, List<Object> inputs, Instant failedAt, Instant due) {}

    /**
     * A reconcile that is in progress.
     *
     * @param state what to plan with: the attempt's number, and the writes that must not be repeated yet
     * @param mayBeFixed whether the inputs have changed since it failed
     * @param backingOff the earlier failure, if it is not yet time to retry it
     */
    record Attempt(RetryState state, boolean failedBefore, boolean mayBeFixed, Optional<Retry> backingOff) {}

    Retries(Backoff backoff, MonotonicClock clock, Clock wallClock) {
        this.backoff = backoff;
        this.clock = clock;
        this.wallClock = wallClock;
    }

    /** {@code retryNow} ends the backoff early. */
    Attempt begin(Inputs inputs, boolean retryNow) {
        Retry last = scheduled;
        scheduled = null;
        if (last == null || !last.inputs.equals(inputs.version())) {
            refusals = 0;
            return new Attempt(RetryState.FIRST, last != null, last != null, Optional.empty());
        }
        return !retryNow && clock.now().isBefore(last.due)
                ? new Attempt(last.state, true, false, Optional.of(last))
                : new Attempt(new RetryState(last.state.number() + 1, Map.of()), true, false, Optional.empty());
    }

    /** Returns whether the retry is a new one, and not the one that the attempt was still waiting for. */
    boolean schedule(Attempt attempt, RetryState failures, Inputs failedOn) {
        Optional<Retry> unchanged = attempt.backingOff.filter(earlier -> earlier.state.equals(failures));
        scheduled = unchanged.orElseGet(() -> new Retry(
                failures, failedOn.version(), wallClock.instant(), clock.now().plus(nextDelay(failures))));
        return unchanged.isEmpty();
    }

    /** A new refusal starts with the shortest delay. It may be the 403 of an API server that is still starting. */
    private Duration nextDelay(RetryState state) {
        Collection<Failure> failures = state.failures().values();
        double jitter = ThreadLocalRandom.current().nextDouble();
        if (failures.stream().anyMatch(Failure::isTransient)) {
            return backoff.delay(state.number(), failures, jitter);
        }
        Set<Failure.Type> types = failures.stream().map(Failure::type).collect(toSet());
        refusals = types.equals(refusedWith) ? refusals + 1 : 1;
        refusedWith = types;
        return backoff.delay(refusals, failures, jitter);
    }

    /** The retry that is scheduled, if any, as users see it. */
    Overview.Retries summary() {
        Retry retry = scheduled;
        return retry == null
                ? new Overview.Retries(1, wallClock.instant(), null)
                : new Overview.Retries(retry.state.number(), retry.failedAt, retry.due);
    }

    boolean isScheduled() {
        return scheduled != null;
    }

    /** Any thread may call this. */
    void forget() {
        scheduled = null;
    }
}
