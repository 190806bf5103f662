package hostnameoperator.serving;

import static java.util.Comparator.comparing;

import hostnameoperator.poll.Polled;
import hostnameoperator.poll.PollingCache;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Probes each hostname in turn. One that has just begun to fail is probed again sooner. */
public final class ProbeCache extends PollingCache<Probe, ProbeResult, ProbeCache.Entry> {
    /** They are sent in small batches, because waking up costs more than a probe. */
    private static final Duration TICK = Duration.ofMillis(250);

    private static final int PER_SECOND = 20;

    /** The pause after an answer is the longest. After any other result, it is half as long as that has lasted. */
    private static final Timings.Range PAUSE = new Timings.Range(Duration.ofSeconds(2), Duration.ofMinutes(1));

    /** The first answer after a change may come from before the proxy has loaded that change. */
    private static final Duration BEFORE_CONFIRMING = Duration.ofSeconds(4);

    private static final Comparator<Entry> MOST_URGENT_FIRST = comparing((Entry entry) -> !entry.undecided())
            .thenComparing(entry -> entry.answer().isPresent())
            .thenComparingLong(Entry::turn);

    private final Function<Probe, CompletableFuture<ProbeResult>> probe;
    private final MonotonicClock clock;

    static final class Entry extends Polled<Probe, ProbeResult> {
        private Instant due;

        /** When the probes began to get the type of result that they get now. */
        private Instant since;

        Entry(Probe probe, Instant now) {
            super(probe);
            this.due = now;
            this.since = now;
        }

        @Override
        protected Instant due() {
            return due;
        }

        /** Of those without a result the newest goes first, so that a change does not wait for a new leader's round. */
        long turn() {
            return answer().isPresent() ? due.toEpochMilli() : -due.toEpochMilli();
        }

        /** Whether one more probe decides the condition. It does not wait behind a long round of other hostnames. */
        boolean undecided() {
            return answer().filter(ProbeResult::undecided).isPresent();
        }

        ProbeResult accept(ProbeResult latest, Instant now) {
            if (answer().filter(earlier -> earlier.type() == latest.type()).isEmpty()) {
                since = now;
            }
            due = now.plus(
                    latest.type() == ProbeResult.Type.ANSWERED
                            ? (answer().isEmpty() ? BEFORE_CONFIRMING : PAUSE.max())
                            : PAUSE.clamp(Duration.between(since, now).dividedBy(2)));
            return answer().map(earlier -> earlier.followedBy(latest)).orElse(latest);
        }
    }

    public ProbeCache(
            Function<Probe, CompletableFuture<ProbeResult>> probe,
            Consumer<Set<String>> onChange,
            MonotonicClock clock) {
        // The rate and the probe's timeout already limit how many are in flight.
        super(Probe.class, Integer.MAX_VALUE, onChange);
        this.probe = probe;
        this.clock = clock;
    }

    @Override
    public Duration tickInterval(Timings.Loop timings) {
        return TICK;
    }

    @Override
    protected Entry newEntry(Probe need) {
        return new Entry(need, clock.now());
    }

    @Override
    protected List<Entry> choose(Stream<Entry> due, int room, Instant now) {
        return due.sorted(MOST_URGENT_FIRST)
                .limit(PER_SECOND * TICK.toMillis() / 1000)
                .toList();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A probe never completes exceptionally.
    protected void fetch(Entry entry) {
        probe.apply(entry.need()).thenAccept(result -> finish(entry, () -> entry.accept(result, clock.now())));
    }
}
