package hostnameoperator.controller;

import static java.util.Objects.requireNonNullElseGet;

import hostnameoperator.config.Settings;
import hostnameoperator.controller.queue.Backoff;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The state of each hostname. This class is thread-safe. */
@Component
final class HostnameStates {
    /** The states of this many hostnames that have gone are kept, in case one is declared again. */
    static final int MAX_DEPARTED = 2000;

    private final Map<String, HostnameState> present = new HashMap<>();

    /** Oldest first. */
    private final Map<String, HostnameState> departed = new LinkedHashMap<>();

    private final Backoff backoff;
    private final MonotonicClock clock;
    private final Clock wallClock;
    private final Timings.Retry timings;

    @Inject
    HostnameStates(Settings settings, MonotonicClock clock, Clock wallClock, Timings timings) {
        this.backoff = new Backoff(
                new Timings.Range(settings.work().retryDelay(), settings.work().pruneInterval()),
                timings.retry().transientError());
        this.clock = clock;
        this.wallClock = wallClock;
        this.timings = timings.retry();
    }

    synchronized HostnameState open(String hostname) {
        return present.computeIfAbsent(
                hostname,
                unused -> requireNonNullElseGet(
                        departed.remove(hostname), () -> new HostnameState(backoff, clock, wallClock, timings)));
    }

    /** Call it when a reconcile ends. What is over by then is freed, and the rest at the next resync. */
    synchronized void close(String hostname, HostnameState state) {
        boolean worthKeeping = state.expire(clock.now());
        if (state.isGone()) {
            present.remove(hostname);
            if (worthKeeping) {
                departed.put(hostname, state);
            }
            if (departed.size() > MAX_DEPARTED) {
                departed.remove(departed.keySet().iterator().next());
            }
        }
    }

    synchronized void forgetFailures() {
        present.values().forEach(state -> state.retries.forget());
    }
}
