package hostnameoperator.control;

import hostnameoperator.model.Failure;
import hostnameoperator.model.Kind;
import hostnameoperator.plan.Action;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the outcome of one route's write means for the others: wider waves, or a halt until the cause has gone. */
final class Pacing {
    private final Map<Kind, Breaker> breakers = Stream.concat(Kind.ROUTES.stream(), Kind.TLS.stream())
            .collect(Collectors.toUnmodifiableMap(kind -> kind, Breaker::new));
    private final Set<String> woken = ConcurrentHashMap.newKeySet();
    private final Workers workers;

    Pacing(Workers workers) {
        this.workers = workers;
    }

    /** Why this write is not to be sent now. A delete always is, since a route may be serving the wrong owner. */
    Optional<Failure> holds(Action action) {
        return breaker(action).flatMap(breaker -> breaker.holds(action.target(), Instant.now()));
    }

    void succeeded(Action action) {
        workers.widen();
        breaker(action).ifPresent(breaker -> wake(breaker.succeeded(action.target(), Instant.now())));
    }

    void refused(Action action, Failure failure) {
        breaker(action).ifPresent(breaker -> breaker.refused(action.target(), failure, Instant.now()));
    }

    void forget(String hostname) {
        breakers.values().forEach(breaker -> breaker.forget(hostname));
    }

    void reset() {
        breakers.values().forEach(Breaker::reset);
    }

    /** Called at a fixed rate. */
    void tick() {
        workers.tick();
        breakers.values().forEach(breaker -> wake(breaker.tick(Instant.now())));
    }

    /** Whether this hostname is to be tried whatever its backoff says. That holds once. */
    boolean takeWaking(String hostname) {
        return woken.remove(hostname);
    }

    private void wake(Set<String> hostnames) {
        if (!hostnames.isEmpty()) {
            woken.addAll(hostnames);
            workers.addRanked(hostnames);
        }
    }

    private Optional<Breaker> breaker(Action action) {
        return Optional.ofNullable(
                action instanceof Action.Delete
                        ? null
                        : breakers.get(action.target().kind()));
    }
}
