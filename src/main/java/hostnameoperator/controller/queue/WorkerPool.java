package hostnameoperator.controller.queue;

import static java.util.Objects.requireNonNull;

import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes hostnames from the work queue and reconciles them. Each reconcile is one short task, so no thread of the
 * managed executor is held while the queue is empty.
 *
 * <p>A backlog uses slow start. One hostname is reconciled at first, and each route that is written allows one more at
 * the same time. That doubles the concurrency with each round trip.
 */
@Component
public final class WorkerPool {
    private static final Logger LOG = Logger.getLogger(WorkerPool.class.getName());

    /** Bulk changes are paced, or they would keep the API server and the CPU too busy for other tenants. */
    private static final Duration BULK_INTERVAL = Duration.ofMillis(10);

    private static final Duration STATUS_DELAY = Duration.ofMillis(50);

    private final PriorityWorkQueue queue;
    private final DelayingQueue requeues;
    private final DelayingQueue statusEvents;
    private final ScheduledExecutorService executor;
    private final Prioritizer prioritizer;
    private final LeaseIndex leases;
    private final QueueMetrics metrics;
    private final MonotonicClock clock;
    private final Timings timings;

    private @Nullable Reconciler reconciler;

    /** Zero before the start and after shutdown. */
    private int capacity;

    private int slowStartWindow = 1;
    private int runningInSlowStart;
    private Instant lastProgress;
    private Instant nextBulkTurn;
    private @Nullable ScheduledFuture<?> bulkTimer;

    @Inject
    public WorkerPool(
            ScheduledExecutorService executor,
            Prioritizer prioritizer,
            LeaseIndex leases,
            QueueMetrics metrics,
            MonotonicClock clock,
            Timings timings) {
        this.executor = executor;
        this.prioritizer = prioritizer;
        this.leases = leases;
        this.queue = new PriorityWorkQueue(leases);
        this.requeues = new DelayingQueue(executor, clock, this::addAll);
        this.statusEvents = new DelayingQueue(
                executor,
                clock,
                due -> add(due.stream().collect(Collectors.toMap(hostname -> hostname, hostname -> Priority.STATUS))));
        this.metrics = metrics;
        this.clock = clock;
        this.timings = timings;
        this.lastProgress = clock.now();
        this.nextBulkTurn = lastProgress;
    }

    /** Hostnames can be added earlier. They wait until this call. */
    public synchronized void start(int workers, Reconciler reconciler) {
        this.reconciler = reconciler;
        this.capacity = workers;
        dispatch();
    }

    public void add(String hostname, Priority priority) {
        add(Map.of(hostname, priority));
    }

    /** Queues all the hostnames before any of them is taken, so that their priorities decide the order. */
    public void add(Map<String, Priority> hostnames) {
        // The caches are read before the lock is taken, because every worker needs that lock.
        add(hostnames, hostnames.keySet().stream().collect(Collectors.toMap(hostname -> hostname, leases::leaseOf)));
    }

    private synchronized void add(Map<String, Priority> hostnames, Map<String, String> leaseOf) {
        Instant now = clock.now();
        hostnames.forEach((hostname, priority) -> {
            if (queue.add(hostname, requireNonNull(leaseOf.get(hostname)), priority, now)) {
                metrics.queued();
            }
        });
        dispatch();
    }

    /**
     * Queues a hostname for its status, after a moment. A proxy reports on a route and on each of its policies
     * separately, and one reconcile then covers them all.
     */
    public void addSoon(String hostname) {
        try {
            statusEvents.add(hostname, clock.now().plus(STATUS_DELAY));
        } catch (RejectedExecutionException e) {
            LOG.fine("The executor has stopped, so " + hostname + " is not queued.");
        }
    }

    /** Queues each hostname with the priority that the {@link Prioritizer} gives it. */
    public void addAll(Collection<String> hostnames) {
        add(hostnames.stream().collect(Collectors.toMap(hostname -> hostname, prioritizer::priorityOf)));
    }

    synchronized void widenSlowStart() {
        slowStartWindow = Math.min(slowStartWindow + 1, Math.max(1, capacity));
        dispatch();
    }

    /**
     * Resumes throttled leases. It also widens the window even if a write hangs, and resets it once the backlog is
     * done. Called periodically.
     */
    synchronized void tick() {
        queue.tick(clock.now());
        dispatch();
        if (routesWaiting()) {
            widenSlowStart();
        } else if (runningInSlowStart == 0) {
            slowStartWindow = 1;
        }
    }

    /** Whether a hostname that may need a route is waiting for a worker, and will get one. */
    public synchronized boolean routesWaiting() {
        return capacity > 0 && queue.routesWaiting();
    }

    /** Whether a running reconcile should leave its status for later. */
    synchronized boolean shouldDeferStatus(String hostname) {
        return capacity > 0 && queue.hasWorkBeforeStatusOf(hostname);
    }

    /** A running reconcile has applied one more change, which arrived after it began. */
    synchronized void countChange(String hostname) {
        queue.countChange(hostname, clock.now());
    }

    /** Starts no more reconciles, and returns whether the running ones finished within the timeout. */
    public synchronized boolean drain(Duration timeout) throws InterruptedException {
        capacity = 0;
        requeues.clear();
        statusEvents.clear();
        Instant deadline = clock.now().plus(timeout);
        while (queue.running() > 0 && clock.now().isBefore(deadline)) {
            wait(20);
        }
        return queue.running() == 0;
    }

    /** A worker calls this before each request, because one reconcile may make many slow requests. */
    synchronized void recordProgress() {
        lastProgress = clock.now();
    }

    public synchronized int depth() {
        return queue.waiting();
    }

    /** Whether reconciles are running and none has made progress for a long time. */
    public synchronized boolean stuck() {
        return queue.running() > 0
                && clock.now().isAfter(lastProgress.plus(timings.loop().stuckAfter()));
    }

    private void dispatch() {
        try {
            for (var next = next(); next.isPresent(); next = next()) {
                PriorityWorkQueue.Item item = next.orElseThrow();
                Reconciler started = requireNonNull(reconciler);
                executor.execute(() -> process(item, started));
                Instant now = clock.now();
                metrics.dequeued(Duration.between(item.queuedAt(), now));
                lastProgress = queue.running() == 0 ? now : lastProgress;
                runningInSlowStart += item.priority().inSlowStart() ? 1 : 0;
                nextBulkTurn = queue.isBulk(item) ? now.plus(BULK_INTERVAL) : nextBulkTurn;
                queue.begin(item, now);
            }
            if (queue.bulkWaiting() && queue.running() < capacity && bulkTimer == null) {
                bulkTimer = executor.schedule(
                        this::resumeBulk,
                        Duration.between(clock.now(), nextBulkTurn).toNanos(),
                        TimeUnit.NANOSECONDS);
            }
        } catch (RejectedExecutionException e) {
            // Liberty stops its executors before it stops the application.
            capacity = 0;
        }
    }

    private synchronized void resumeBulk() {
        bulkTimer = null;
        dispatch();
    }

    private Optional<PriorityWorkQueue.Item> next() {
        return queue.peek(this::hasRoom, !clock.now().isBefore(nextBulkTurn));
    }

    private boolean hasRoom(Priority priority) {
        return queue.running() < capacity && (!priority.inSlowStart() || runningInSlowStart < slowStartWindow);
    }

    private void process(PriorityWorkQueue.Item item, Reconciler reconciler) {
        Instant started = clock.now();
        Optional<Instant> requeueAt = Optional.of(started.plus(timings.retry().afterException()));
        try {
            requeueAt = reconciler.reconcile(item.hostname(), item.queuedAt());
        } catch (RuntimeException | StackOverflowError e) {
            metrics.reconcileThrew(Duration.between(started, clock.now()));
            LOG.log(
                    Level.SEVERE,
                    "Reconciling " + item.hostname()
                            + " failed unexpectedly and will be retried. Please report this bug.",
                    e);
        } finally {
            done(item, requeueAt);
        }
    }

    private synchronized void done(PriorityWorkQueue.Item item, Optional<Instant> requeueAt) {
        String hostname = item.hostname();
        lastProgress = clock.now();
        runningInSlowStart -= item.priority().inSlowStart() ? 1 : 0;
        queue.done(item, lastProgress);
        dispatch();
        if (capacity > 0) {
            requeues.set(hostname, requeueAt);
        }
    }
}
