package hostnameoperator.serving;

import static java.util.Comparator.comparing;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.poll.Polled;
import hostnameoperator.poll.PollingCache;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The pods of those Services whose {@code Serving} condition depends on them. They are polled, because a pod goes from
 * starting to failing with no change to its EndpointSlice, and a watch would carry every tenant's pods.
 */
public final class PodCache extends PollingCache<PodQuery, PodList, PodCache.Entry> {
    private static final int MAX_IN_FLIGHT = 2;
    private static final Timings.Range PAUSE = new Timings.Range(Duration.ofSeconds(2), Duration.ofMinutes(1));

    /** The pause between two reads is the time for which the pods have been needed, divided by this. */
    private static final int PAUSE_DIVISOR = 4;

    private final Function<PodQuery, PodList> reader;
    private final Executor executor;
    private final MonotonicClock clock;

    static final class Entry extends Polled<PodQuery, PodList> {
        private final Instant neededSince;
        private Instant due;

        Entry(PodQuery query, Instant now) {
            super(query);
            this.neededSince = now;
            this.due = now;
        }

        @Override
        protected Instant due() {
            return due;
        }

        /** A read that fails does not replace an answer. */
        PodList accept(PodList latest, Instant now) {
            due = now.plus(
                    latest.unavailability() == Capabilities.Unavailability.FORBIDDEN
                            ? PAUSE.max()
                            : PAUSE.clamp(Duration.between(neededSince, now).dividedBy(PAUSE_DIVISOR)));
            return latest.unavailability() == Capabilities.Unavailability.FAILING ? answer().orElse(latest) : latest;
        }
    }

    public PodCache(
            Function<PodQuery, PodList> reader,
            Executor executor,
            Consumer<Set<String>> onChange,
            MonotonicClock clock) {
        super(PodQuery.class, MAX_IN_FLIGHT, onChange);
        this.reader = reader;
        this.executor = executor;
        this.clock = clock;
    }

    @Override
    protected Entry newEntry(PodQuery query) {
        return new Entry(query, clock.now());
    }

    @Override
    protected List<Entry> choose(Stream<Entry> due, int room, Instant now) {
        return due.sorted(comparing((Entry entry) -> entry.answer().isPresent()).thenComparing(Entry::due))
                .limit(room)
                .toList();
    }

    @Override
    protected void fetch(Entry entry) {
        executor.execute(() -> read(entry));
    }

    private void read(Entry entry) {
        var latest = new PodList(List.of(), Capabilities.Unavailability.FAILING);
        try {
            latest = reader.apply(entry.need());
        } finally {
            store(entry, latest);
        }
        try {
            tick(clock.now());
        } catch (RejectedExecutionException e) {
            // The operator is stopping.
        }
    }

    private void store(Entry entry, PodList latest) {
        finish(entry, () -> entry.accept(latest, clock.now()));
    }
}
