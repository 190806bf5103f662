package hostnameoperator.control;

import static java.util.Objects.requireNonNull;

import io.kubernetes.client.extended.workqueue.DefaultWorkQueue;
import io.kubernetes.client.extended.workqueue.WorkQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * A de-duplicating queue of hostnames, and the workers that take from it, never two on one hostname. Each hostname is
 * one short task, so no thread of the managed executor is held while there is nothing to do.
 */
final class Workers {
    private static final Logger LOG = Logger.getLogger(Workers.class.getName());
    private static final Duration STUCK = Duration.ofMinutes(2);
    private static final Duration AFTER_A_BUG = Duration.ofSeconds(30);

    private final WorkQueue<String> queue = new DefaultWorkQueue<>();
    private final Map<String, ScheduledFuture<?>> timers = new HashMap<>();
    private final ScheduledExecutorService executor;
    private final BiFunction<String, Instant, Optional<Instant>> work;
    private final Meters meters;
    private final Map<String, Instant> queuedAt = new HashMap<>();

    private int capacity;
    private int running;
    private Instant progress = Instant.now();

    /** {@code work} takes a hostname and when it was queued, and returns when it is next due by itself. */
    Workers(ScheduledExecutorService executor, Meters meters, BiFunction<String, Instant, Optional<Instant>> work) {
        this.meters = meters;
        this.executor = executor;
        this.work = work;
    }

    synchronized void start(int workers) {
        capacity = workers;
        dispatch();
    }

    synchronized void add(String hostname) {
        if (queuedAt.putIfAbsent(hostname, Instant.now()) == null) {
            meters.queued();
        }
        queue.add(hostname);
        dispatch();
    }

    /** Starts no more work, and waits for that under way. */
    synchronized void drain(Duration limit) throws InterruptedException {
        capacity = 0;
        queue.shutDown();
        timers.values().forEach(timer -> timer.cancel(false));
        Instant deadline = Instant.now().plus(limit);
        while (running > 0 && Instant.now().isBefore(deadline)) {
            wait(100);
        }
    }

    /** A worker calls this before each request, because a pass over one hostname may hold many slow ones. */
    synchronized void noteProgress() {
        progress = Instant.now();
    }

    synchronized int depth() {
        return queue.length();
    }

    synchronized boolean stuck() {
        return running > 0 && Instant.now().isAfter(progress.plus(STUCK));
    }

    private void dispatch() {
        try {
            while (running < capacity && queue.length() > 0) {
                String hostname = queue.get();
                Instant since = requireNonNull(queuedAt.remove(hostname));
                meters.dequeued(Duration.between(since, Instant.now()));
                executor.execute(() -> run(hostname, since));
                if (running++ == 0) {
                    progress = Instant.now();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RejectedExecutionException e) {
            // Liberty stops its executors before the application.
            capacity = 0;
        }
    }

    private void run(String hostname, Instant since) {
        Instant began = Instant.now();
        Optional<Instant> due = Optional.of(began.plus(AFTER_A_BUG));
        try {
            due = work.apply(hostname, since);
        } catch (RuntimeException | StackOverflowError e) {
            meters.reconciled(Meters.Result.ERROR, Duration.between(began, Instant.now()));
            meters.retryScheduled();
            LOG.log(Level.SEVERE, "Working on " + hostname + " broke, and is tried again. Please report this.", e);
        } finally {
            done(hostname, due);
        }
    }

    private synchronized void done(String hostname, Optional<Instant> due) {
        running--;
        progress = Instant.now();
        queue.done(hostname);
        Optional.ofNullable(timers.remove(hostname)).ifPresent(timer -> timer.cancel(false));
        dispatch();
        if (due.isPresent() && capacity > 0) {
            long delay = Math.max(0, Duration.between(progress, due.get()).toMillis()) + 1;
            timers.put(hostname, executor.schedule(() -> add(hostname), delay, TimeUnit.MILLISECONDS));
        }
    }
}
