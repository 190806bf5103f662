package hostnameoperator.controller.queue;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The hostnames that wait for a reconcile, each at most once. The higher tier goes first, and within a tier the leases
 * take turns. Leases that have changed many hostnames at once share every second turn, so they starve no lower tier.
 *
 * <p>A hostname that is added while it is being processed is held back until that is done. This class is not
 * thread-safe.
 */
final class PriorityWorkQueue {
    /** {@code queuedAt} is when the hostname was first added, even if its priority has been raised since. */
    record Item(String hostname, String lease, Priority priority, long sequence, Instant queuedAt) {}

    /** A lease's place in the order, with the hostname that it would process. */
    private record Turn(Item item, long lastTurn, boolean bulk) {}

    private static final Comparator<Turn> ORDER = comparing((Turn turn) -> turn.item.priority.tier())
            .thenComparingLong(Turn::lastTurn)
            .thenComparingLong(turn -> turn.item.priority.order())
            .thenComparingLong(turn -> turn.item.sequence);

    private final LeaseIndex index;
    private final Map<String, Item> queued = new HashMap<>();
    private final Map<String, Item> processing = new HashMap<>();
    private final Map<String, LeaseQueue> leases = new HashMap<>();
    private final Map<String, Turn> turns = new HashMap<>();
    private final NavigableSet<Turn> ordinary = new TreeSet<>(ORDER);
    private final NavigableSet<Turn> bulk = new TreeSet<>(ORDER);

    private long sequence;
    private boolean bulkIsNext;

    PriorityWorkQueue(LeaseIndex index) {
        this.index = index;
    }

    /** Returns whether the hostname is new to the queue. If it is not, it keeps the higher of its two priorities. */
    boolean add(String hostname, String lease, Priority priority, Instant now) {
        Item before = queued.get(hostname);
        Item item = new Item(hostname, lease, priority, ++sequence, now);
        if (before != null) {
            boolean raised = priority.compareTo(before.priority) < 0;
            if (!raised && before.lease.equals(lease)) {
                return false;
            }
            update(before.lease, now, queue -> queue.remove(before));
            item = new Item(hostname, lease, raised ? priority : before.priority, sequence, before.queuedAt);
        }
        queued.put(hostname, item);
        if (!processing.containsKey(hostname)) {
            offer(item, now);
        }
        return before == null;
    }

    /** The next hostname to process, if its priority is acceptable. */
    Optional<Item> peek(Predicate<Priority> acceptable, boolean includeBulk) {
        return (bulkIsNext ? Stream.of(bulk, ordinary) : Stream.of(ordinary, bulk))
                .filter(set -> !set.isEmpty())
                .map(NavigableSet::first)
                .filter(turn -> includeBulk || !turn.bulk)
                .map(Turn::item)
                .filter(item -> acceptable.test(item.priority))
                .findFirst();
    }

    /** Whether the hostname that {@link #peek} has just returned is part of a bulk change. */
    boolean isBulk(Item item) {
        return requireNonNull(turns.get(item.lease)).bulk;
    }

    boolean bulkWaiting() {
        return !bulk.isEmpty();
    }

    void begin(Item item, Instant now) {
        bulkIsNext = !isBulk(item);
        queued.remove(item.hostname);
        processing.put(item.hostname, item);
        update(item.lease, now, queue -> queue.begin(item, ++sequence, now));
    }

    void done(Item item, Instant now) {
        processing.remove(item.hostname);
        update(item.lease, now, LeaseQueue::done);
        Optional.ofNullable(queued.get(item.hostname)).ifPresent(again -> offer(again, now));
    }

    /** Counts one more change against the lease of a hostname that is being processed. */
    void countChange(String hostname, Instant now) {
        Optional.ofNullable(processing.get(hostname))
                .ifPresent(item -> update(item.lease, now, queue -> queue.countChange(now)));
    }

    /** Lets throttled leases go on, and forgets idle ones. Called periodically. */
    void tick(Instant now) {
        leases.values().removeIf(queue -> queue.isIdle(now));
        leases.forEach((lease, queue) -> {
            if (queue.resume(now)) {
                reorder(lease, queue);
            }
        });
    }

    /** Whether a hostname that may need a route is waiting. Bulk changes and throttled leases do not count. */
    boolean routesWaiting() {
        return !ordinary.isEmpty() && !ordinary.first().item.priority.equals(Priority.STATUS);
    }

    /**
     * Whether the status of a hostname that is being processed should wait for other routes. One that has just been
     * changed waits only for others like it, and not for a backlog. Another lease's bulk change does not count.
     */
    boolean hasWorkBeforeStatusOf(String hostname) {
        Item running = processing.get(hostname);
        return running != null
                && Stream.concat(
                                ordinary.stream().limit(1).map(Turn::item),
                                Stream.ofNullable(leases.get(running.lease)).flatMap(queue -> queue.first().stream()))
                        .map(Item::priority)
                        .anyMatch(waiting ->
                                running.priority.isUrgent() ? waiting.isUrgent() : !waiting.equals(Priority.STATUS));
    }

    int waiting() {
        return queued.size()
                - (int) processing.keySet().stream().filter(queued::containsKey).count();
    }

    int running() {
        return processing.size();
    }

    private void offer(Item item, Instant now) {
        update(item.lease, now, queue -> queue.add(item));
    }

    private void update(String lease, Instant now, Consumer<LeaseQueue> change) {
        LeaseQueue queue = leases.computeIfAbsent(lease, unused -> new LeaseQueue(lease, index, now));
        change.accept(queue);
        reorder(lease, queue);
    }

    private void reorder(String lease, LeaseQueue queue) {
        Optional.ofNullable(turns.remove(lease)).ifPresent(old -> setOf(old).remove(old));
        queue.first().filter(unused -> queue.mayUseAnotherWorker()).ifPresent(item -> {
            var turn = new Turn(item, queue.lastTurn(), queue.isBulk());
            turns.put(lease, turn);
            setOf(turn).add(turn);
        });
    }

    private NavigableSet<Turn> setOf(Turn turn) {
        return turn.bulk ? bulk : ordinary;
    }
}
