package hostnameoperator.controller.status;

import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether the caches have synced, and whether they are still up to date. */
@Component
public final class SyncState {
    private final ClusterStore store;
    private final MonotonicClock clock;
    private final Clock wallClock;
    private final Timings.Web timings;

    private volatile boolean synced;
    private volatile Instant lastProbe;

    @Inject
    public SyncState(ClusterStore store, MonotonicClock clock, Clock wallClock, Timings timings) {
        this.store = store;
        this.clock = clock;
        this.wallClock = wallClock;
        this.timings = timings.web();
        this.lastProbe = clock.now();
    }

    public void markSynced() {
        synced = true;
    }

    /** The API server has just answered a capability probe. */
    public void recordProbe() {
        lastProbe = clock.now();
    }

    public boolean synced() {
        return synced;
    }

    Optional<Instant> staleSince() {
        Instant now = clock.now();
        Stream<Instant> watchesDown =
                store.downSince().filter(since -> since.isBefore(now.minus(timings.staleWatchAfter())));
        Stream<Instant> probesMissed =
                Stream.of(lastProbe).filter(since -> since.isBefore(now.minus(timings.staleProbeAfter())));
        return Stream.concat(watchesDown, probesMissed)
                .min(Instant::compareTo)
                .map(since -> clock.toWallTime(since, wallClock));
    }

    Optional<Duration> staleness(Kind kind) {
        return store.health(kind).map(health -> Duration.between(health.lastActivity(), clock.now()));
    }
}
