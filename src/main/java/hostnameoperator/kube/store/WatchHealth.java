package hostnameoperator.kube.store;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.runtime.MonotonicClock;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How up to date the cache of one kind is. */
public final class WatchHealth {
    private final MonotonicClock clock;
    private Instant lastActivity;
    private @Nullable Instant downSince;

    WatchHealth(MonotonicClock clock) {
        this.clock = clock;
        this.lastActivity = clock.now();
        this.downSince = lastActivity;
    }

    /** When the watch was last opened, or delivered an event or a bookmark. A watch is reopened every 30 s. */
    public synchronized Instant lastActivity() {
        return lastActivity;
    }

    /** Empty while the watch is open. */
    public synchronized Optional<Instant> downSince() {
        return Optional.ofNullable(downSince);
    }

    synchronized void recordActivity() {
        lastActivity = clock.now();
        downSince = null;
    }

    synchronized void recordClosed() {
        downSince = requireNonNullElse(downSince, clock.now());
    }
}
