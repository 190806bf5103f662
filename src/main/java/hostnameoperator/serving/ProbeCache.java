package hostnameoperator.serving;

import static java.util.Comparator.comparing;

import hostnameoperator.net.ProbeResult;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.MonotonicClock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The latest probe result of each hostname, and the schedule of the next probes. No call waits for an answer. */
public final class ProbeCache {
    /** The pause between any two probes, which makes at most ten a second. */
    public static final Duration SPACING = Duration.ofMillis(105);

    private static final Duration AFTER_SUCCESS = Duration.ofMinutes(1);
    private static final Duration AFTER_FIRST_FAILURE = Duration.ofSeconds(2);
    private static final Duration WHILE_DOWN = Duration.ofSeconds(10);

    private final Map<String, Entry> entries = new HashMap<>();
    private final Function<String, CompletableFuture<ProbeResult>> probe;
    private final Consumer<String> onChange;
    private final MonotonicClock clock;
    private Instant nextTurn;

    private static final class Entry {
        final String hostname;
        final Ref service;
        Instant due;
        boolean inFlight;

        @Nullable
        ProbeResult result;

        Entry(String hostname, Ref service, Instant due) {
            this.hostname = hostname;
            this.service = service;
            this.due = due;
        }

        /** Whether one more probe decides the condition. It does not wait behind a long round of other hostnames. */
        boolean undecided() {
            return result != null && !result.succeeded() && !result.failed();
        }
    }

    /** {@code onChange} receives each hostname whose result has changed. */
    public ProbeCache(
            Function<String, CompletableFuture<ProbeResult>> probe, Consumer<String> onChange, MonotonicClock clock) {
        this.probe = probe;
        this.onChange = onChange;
        this.clock = clock;
        this.nextTurn = clock.now();
    }

    /** Empty until the hostname has been probed while it led to this Service. */
    public synchronized Optional<ProbeResult> latest(String hostname, Ref service) {
        return Optional.ofNullable(entries.get(hostname))
                .filter(entry -> entry.service.equals(service))
                .map(entry -> entry.result);
    }

    /** Sets the Service that a hostname leads to. With none, the hostname is no longer probed. */
    public synchronized void track(String hostname, Optional<Ref> service) {
        if (service.isEmpty()) {
            entries.remove(hostname);
        } else if (!entries.containsKey(hostname)
                || !entries.get(hostname).service.equals(service.get())) {
            entries.put(hostname, new Entry(hostname, service.get(), clock.now()));
        }
    }

    /** Sends one probe, if one is due. Called periodically. */
    @SuppressWarnings("FutureReturnValueIgnored") // A probe never completes exceptionally.
    public void tick() {
        takeDue().ifPresent(entry -> probe.apply(entry.hostname).thenAccept(result -> onResult(entry, result)));
    }

    private synchronized Optional<Entry> takeDue() {
        Instant now = clock.now();
        if (now.isBefore(nextTurn)) {
            return Optional.empty();
        }
        Optional<Entry> next = entries.values().stream()
                .filter(entry -> !entry.inFlight && !entry.due.isAfter(now))
                .min(comparing((Entry entry) -> !entry.undecided())
                        .thenComparing(entry -> entry.result != null)
                        .thenComparing(entry -> entry.due));
        next.ifPresent(entry -> {
            entry.inFlight = true;
            nextTurn = now.plus(SPACING);
        });
        return next;
    }

    private void onResult(Entry entry, ProbeResult latest) {
        boolean changed;
        synchronized (this) {
            ProbeResult result = entry.result == null ? latest : entry.result.followedBy(latest);
            changed = !result.equals(entry.result);
            entry.result = result;
            entry.inFlight = false;
            entry.due = clock.now()
                    .plus(result.succeeded() ? AFTER_SUCCESS : result.failed() ? WHILE_DOWN : AFTER_FIRST_FAILURE);
        }
        if (changed) {
            onChange.accept(entry.hostname);
        }
    }
}
