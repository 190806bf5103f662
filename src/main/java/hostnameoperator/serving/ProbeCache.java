package hostnameoperator.serving;

import static java.util.Comparator.comparing;

import hostnameoperator.core.Needs;
import hostnameoperator.poll.Polled;
import hostnameoperator.poll.PollingCache;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Probes each hostname in turn. One that fails is probed again sooner. */
public final class ProbeCache extends PollingCache<Probe, ProbeResult, ProbeCache.Entry> {
    /** The pause between any two probes, which makes at most ten a second. */
    private static final Duration SPACING = Duration.ofMillis(105);

    private static final Duration AFTER_SUCCESS = Duration.ofMinutes(1);
    private static final Duration AFTER_FIRST_FAILURE = Duration.ofSeconds(2);
    private static final Duration WHILE_DOWN = Duration.ofSeconds(10);

    private final Function<String, CompletableFuture<ProbeResult>> probe;
    private final MonotonicClock clock;
    private Instant nextTurn;

    static final class Entry extends Polled<Probe, ProbeResult> {
        private Instant due;

        Entry(Probe probe, Instant now) {
            super(probe);
            this.due = now;
        }

        @Override
        protected Instant due() {
            return due;
        }

        /** Whether one more probe decides the condition. It does not wait behind a long round of other hostnames. */
        boolean undecided() {
            return answer().filter(result -> !result.succeeded() && !result.failed())
                    .isPresent();
        }

        ProbeResult accept(ProbeResult latest, Instant now) {
            ProbeResult result =
                    answer().map(earlier -> earlier.followedBy(latest)).orElse(latest);
            due = now.plus(result.succeeded() ? AFTER_SUCCESS : result.failed() ? WHILE_DOWN : AFTER_FIRST_FAILURE);
            return result;
        }
    }

    public ProbeCache(
            Function<String, CompletableFuture<ProbeResult>> probe,
            Consumer<Set<String>> onChange,
            MonotonicClock clock) {
        // The spacing and the probe's timeout already limit how many are in flight.
        super(Probe.class, Integer.MAX_VALUE, onChange);
        this.probe = probe;
        this.clock = clock;
        this.nextTurn = clock.now();
    }

    @Override
    public Duration tickInterval(Timings.Loop timings) {
        return SPACING;
    }

    /** Two routes may lead to different Services, but the request would be the same. Only the last is probed. */
    @Override
    protected List<Probe> select(Needs needs) {
        return super.select(needs).stream().reduce((first, second) -> second).stream()
                .toList();
    }

    @Override
    protected Entry newEntry(Probe need) {
        return new Entry(need, clock.now());
    }

    @Override
    protected List<Entry> choose(Stream<Entry> due, int room, Instant now) {
        if (now.isBefore(nextTurn)) {
            return List.of();
        }
        Optional<Entry> next = due.min(comparing((Entry entry) -> !entry.undecided())
                .thenComparing(entry -> entry.answer().isPresent())
                .thenComparing(Entry::due));
        if (next.isPresent()) {
            nextTurn = now.plus(SPACING);
        }
        return next.stream().toList();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A probe never completes exceptionally.
    protected void fetch(Entry entry) {
        probe.apply(entry.need().hostname())
                .thenAccept(result -> finish(entry, () -> entry.accept(result, clock.now())));
    }
}
