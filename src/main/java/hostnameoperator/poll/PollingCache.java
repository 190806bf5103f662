package hostnameoperator.poll;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import hostnameoperator.core.Need;
import hostnameoperator.core.Needs;
import hostnameoperator.runtime.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The latest answer to each need of one type that a hostname depends on. No call waits for an answer. A subclass
 * chooses which needs go first, fetches them, and decides whether a result replaces the answer.
 */
public abstract class PollingCache<N extends Need<T>, T, E extends Polled<N, T>> {
    private final Map<N, E> entries = new HashMap<>();
    private final Map<String, List<N>> needsByHostname = new HashMap<>();
    private final Class<N> type;
    private final int maxInFlight;
    private final Consumer<Set<String>> onChange;
    private int inFlight;

    /** {@code onChange} receives the hostnames that must be planned again because of an answer. */
    protected PollingCache(Class<N> type, int maxInFlight, Consumer<Set<String>> onChange) {
        this.type = type;
        this.maxInFlight = maxInFlight;
        this.onChange = onChange;
    }

    protected abstract E newEntry(N need);

    /** Picks those to start now, and no more than {@code room}, which is at least one. It runs under the lock. */
    protected abstract List<E> choose(Stream<E> due, int room, Instant now);

    /** Starts a fetch, which must end in {@link #finish}. It runs outside the lock. */
    protected abstract void fetch(E entry);

    /** The entries that are not being fetched. The caller holds the lock. */
    protected final Stream<E> idle() {
        return entries.values().stream().filter(entry -> !entry.fetching);
    }

    /** Empty until there is an answer, and for a need of another type. */
    public final Optional<T> latest(Need<?> need) {
        if (!type.isInstance(need)) {
            return Optional.empty();
        }
        synchronized (this) {
            return Optional.ofNullable(entries.get(type.cast(need))).flatMap(Polled::answer);
        }
    }

    /** Sets what a hostname depends on. Answers that no hostname needs are dropped. */
    public final void track(String hostname, String tenant, Needs needs, Instant now) {
        List<N> wanted = needs.of(type);
        synchronized (this) {
            List<N> before =
                    wanted.isEmpty() ? needsByHostname.remove(hostname) : needsByHostname.put(hostname, wanted);
            for (N need : requireNonNullElse(before, List.<N>of())) {
                if (!wanted.contains(need)) {
                    release(hostname, requireNonNull(entries.get(need)), now);
                }
            }
            for (N need : wanted) {
                E entry = entries.computeIfAbsent(need, this::newEntry);
                entry.dependents.put(hostname, tenant);
                entry.setWrong(hostname, needs.wrong().contains(need), now);
            }
        }
        // An answer that another hostname asked for may have arrived while this one was being planned.
        if (wanted.stream()
                .anyMatch(need -> !latest(need).equals(needs.answers().get(need)))) {
            onChange.accept(Set.of(hostname));
        }
    }

    private void release(String hostname, E entry, Instant now) {
        entry.setWrong(hostname, false, now);
        entry.dependents.remove(hostname);
        if (entry.dependents.isEmpty()) {
            entries.remove(entry.need());
        }
    }

    public Duration tickInterval(Timings.Loop timings) {
        return timings.tickInterval();
    }

    /** Starts the fetches that are due. Called once in each {@link #tickInterval}. */
    public void tick(Instant now) {
        takeDue(now).forEach(this::fetch);
    }

    private synchronized List<E> takeDue(Instant now) {
        if (inFlight >= maxInFlight) {
            return List.of();
        }
        List<E> taken = choose(idle().filter(entry -> !entry.due().isAfter(now)), maxInFlight - inFlight, now);
        taken.forEach(entry -> entry.fetching = true);
        inFlight += taken.size();
        return taken;
    }

    /** Ends a fetch. {@code update} runs under the lock, and returns the answer that counts from now on. */
    protected final void finish(E entry, Supplier<T> update) {
        Set<String> affected;
        synchronized (this) {
            T answer = update.get();
            affected = Set.copyOf(answer.equals(entry.answer) ? entry.affectedAnyway() : entry.dependents.keySet());
            entry.answer = answer;
            entry.fetching = false;
            inFlight--;
        }
        if (!affected.isEmpty()) {
            onChange.accept(affected);
        }
    }
}
