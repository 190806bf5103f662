package hostnameoperator.controller.queue;

import hostnameoperator.cluster.Failure;
import hostnameoperator.core.Action;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides whether a write is sent now, from how the writes of other hostnames went. Successes widen the slow start, and
 * many failures in a row open the circuit breaker of that kind.
 */
@Component
public final class WriteThrottle {
    private final Map<Kind, CircuitBreaker> breakers;
    private final Set<String> retryNow = ConcurrentHashMap.newKeySet();
    private final WorkerPool workers;
    private final MonotonicClock clock;

    @Inject
    public WriteThrottle(WorkerPool workers, MonotonicClock clock, Timings timings) {
        this.workers = workers;
        this.clock = clock;
        this.breakers = Stream.concat(Kind.ROUTES.stream(), Kind.TLS.stream())
                .collect(Collectors.toUnmodifiableMap(kind -> kind, kind -> new CircuitBreaker(kind, timings.retry())));
    }

    /** Why this write must wait, or empty if it may be sent. */
    public Optional<Failure> check(Action action) {
        return breaker(action).flatMap(breaker -> breaker.check(action.target(), clock.now()));
    }

    /** Call it before each request, because one reconcile may make many slow ones and must not count as stuck. */
    public void recordRequest() {
        workers.recordProgress();
    }

    /** A running reconcile has applied one more change, which counts against its lease's share. */
    public void recordFurtherChange(String hostname) {
        workers.countChange(hostname);
    }

    /** Whether other hostnames' routes are more urgent than this one's status. If so, it is queued for later. */
    public boolean defersStatus(String hostname) {
        boolean deferred = workers.shouldDeferStatus(hostname);
        if (deferred) {
            workers.add(hostname, Priority.STATUS);
        }
        return deferred;
    }

    public void recordSuccess(Action action) {
        workers.widenSlowStart();
        breaker(action).ifPresent(breaker -> requeue(breaker.recordSuccess(action.target(), clock.now())));
    }

    public void recordFailure(Action action, Failure failure) {
        breaker(action).ifPresent(breaker -> breaker.recordFailure(action.target(), failure, clock.now()));
    }

    /** This hostname no longer waits to write. */
    public void forget(String hostname) {
        breakers.values().forEach(breaker -> breaker.forget(hostname));
    }

    public void reset() {
        breakers.values().forEach(CircuitBreaker::reset);
    }

    /** Called periodically. */
    public void tick() {
        workers.tick();
        breakers.values().forEach(breaker -> requeue(breaker.tick(clock.now())));
    }

    /** Whether a circuit breaker wants this hostname retried before its backoff ends. It is true once per request. */
    public boolean takeRetryRequest(String hostname) {
        return retryNow.remove(hostname);
    }

    private void requeue(Set<String> hostnames) {
        if (!hostnames.isEmpty()) {
            retryNow.addAll(hostnames);
            workers.addAll(hostnames);
        }
    }

    /** A delete is never held back, because the route may be sending traffic to the wrong owner. */
    private Optional<CircuitBreaker> breaker(Action action) {
        return Optional.ofNullable(
                action instanceof Action.Delete
                        ? null
                        : breakers.get(action.target().kind()));
    }
}
