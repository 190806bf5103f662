package hostnameoperator.controller.queue;

import hostnameoperator.runtime.MonotonicClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds hostnames until they are due. They share one timer, because a managed executor's timers are costly. */
final class DelayingQueue {
    private record Entry(Instant due, String hostname) {}

    private final NavigableSet<Entry> entries =
            new TreeSet<>(Comparator.comparing(Entry::due).thenComparing(Entry::hostname));
    private final Map<String, Entry> byHostname = new HashMap<>();
    private final ScheduledExecutorService executor;
    private final MonotonicClock clock;
    private final Consumer<List<String>> whenDue;

    private @Nullable ScheduledFuture<?> timer;
    private Instant timerDue = Instant.MAX;

    DelayingQueue(ScheduledExecutorService executor, MonotonicClock clock, Consumer<List<String>> whenDue) {
        this.executor = executor;
        this.clock = clock;
        this.whenDue = whenDue;
    }

    /** Replaces the hostname's time. An empty one takes it out. */
    synchronized void set(String hostname, Optional<Instant> due) {
        Optional.ofNullable(byHostname.remove(hostname)).ifPresent(entries::remove);
        due.map(time -> new Entry(time, hostname)).ifPresent(entry -> {
            byHostname.put(hostname, entry);
            entries.add(entry);
            startTimer();
        });
    }

    /** Keeps the time of a hostname that is already waiting. */
    synchronized void add(String hostname, Instant due) {
        if (!byHostname.containsKey(hostname)) {
            set(hostname, Optional.of(due));
        }
    }

    synchronized void clear() {
        entries.clear();
        byHostname.clear();
        cancelTimer();
    }

    private void startTimer() {
        if (!entries.isEmpty() && entries.first().due.isBefore(timerDue)) {
            cancelTimer();
            Instant due = entries.first().due;
            long delay = Math.max(0, Duration.between(clock.now(), due).toMillis()) + 1;
            timer = executor.schedule(this::handOver, delay, TimeUnit.MILLISECONDS);
            timerDue = due;
        }
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
        }
        timer = null;
        timerDue = Instant.MAX;
    }

    /** The next timer starts afterwards. It runs on another thread, so its hostnames could overtake these. */
    private void handOver() {
        try {
            whenDue.accept(takeDue());
        } finally {
            restartTimer();
        }
    }

    private synchronized void restartTimer() {
        cancelTimer();
        startTimer();
    }

    private synchronized List<String> takeDue() {
        List<String> due = new ArrayList<>();
        Instant now = clock.now();
        while (!entries.isEmpty() && !entries.first().due.isAfter(now)) {
            due.add(entries.first().hostname);
            set(entries.first().hostname, Optional.empty());
        }
        return due;
    }
}
