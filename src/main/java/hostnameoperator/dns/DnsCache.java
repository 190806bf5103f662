package hostnameoperator.dns;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import hostnameoperator.net.Lookup;
import hostnameoperator.net.Queries;
import hostnameoperator.net.Query;
import hostnameoperator.runtime.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The latest answer to each DNS query that a hostname depends on. No call waits for DNS. */
public final class DnsCache {
    private static final int MAX_PER_TICK = 50;
    private static final int MAX_IN_FLIGHT = 200;
    private static final int MAX_PER_TICK_FOR_A_TENANT = 25;
    private static final int MAX_IN_FLIGHT_FOR_A_TENANT = 50;

    /** A wrong answer is checked again after the time that it has been wrong, divided by this. */
    private static final int RECHECK_DIVISOR = 12;

    /** The last good answer is kept until this many look-ups in a row have failed, so a lost packet changes nothing. */
    private static final int FAILURE_THRESHOLD = 3;

    private static final Comparator<Entry> MOST_URGENT_FIRST =
            comparing((Entry entry) -> !entry.urgent()).thenComparing(Entry::due);

    private final Map<Query, Entry> entries = new HashMap<>();
    private final Map<String, Queries> queriesByHostname = new HashMap<>();
    private final Map<String, Integer> inFlightByTenant = new HashMap<>();
    private final Function<Query, CompletableFuture<NameServer.Answer>> server;
    private final Consumer<Set<String>> onChange;
    private final Timings.Dns timings;
    private int inFlight;
    private int toRecheck;

    private final class Entry {
        final Query query;
        final Set<String> dependents = new HashSet<>();

        /** The dependents for which the answer is wrong. */
        final Set<String> waiting = new HashSet<>();

        NameServer.@Nullable Answer answer;
        Instant queriedAt = Instant.EPOCH;
        Instant wrongSince = Instant.EPOCH;
        boolean querying;
        boolean recheck;
        int failures;

        Entry(Query query) {
            this.query = query;
        }

        /** Whether a tenant is probably waiting for this answer. */
        boolean urgent() {
            return answer == null
                    || recheck
                    || (!waiting.isEmpty()
                            && queriedAt.isBefore(
                                    wrongSince.plus(timings.recheck().max())));
        }

        Instant due() {
            if (answer == null || recheck) {
                return Instant.EPOCH;
            }
            if (!waiting.isEmpty()) {
                Duration wrongFor = Duration.between(wrongSince, queriedAt);
                return queriedAt.plus(timings.recheck().clamp(wrongFor.dividedBy(RECHECK_DIVISOR)));
            }
            // Most names have no TXT or CAA record, and never will.
            boolean faulty = failures > 0
                    || (query.type() == Query.Type.ADDRESS
                            && answer.lookup().records().isEmpty());
            return queriedAt.plus(faulty ? timings.ttl().min() : timings.ttl().clamp(answer.ttl()));
        }
    }

    /** One tenant's part of a tick. */
    private final class Turn {
        final String tenant;
        final Queue<Entry> due = new ArrayDeque<>();
        int started;

        Turn(String tenant) {
            this.tenant = tenant;
        }

        int inFlight() {
            return inFlightByTenant.getOrDefault(tenant, 0);
        }

        boolean canStart() {
            return !due.isEmpty() && started < MAX_PER_TICK_FOR_A_TENANT && inFlight() < MAX_IN_FLIGHT_FOR_A_TENANT;
        }
    }

    private record Started(Entry entry, String tenant) {}

    /** {@code onChange} receives the hostnames that must be planned again because of an answer. */
    public DnsCache(
            Function<Query, CompletableFuture<NameServer.Answer>> server,
            Consumer<Set<String>> onChange,
            Timings.Dns timings) {
        this.server = server;
        this.onChange = onChange;
        this.timings = timings;
    }

    public synchronized Optional<Lookup> latest(Query query) {
        return Optional.ofNullable(entries.get(query))
                .map(entry -> entry.answer)
                .map(NameServer.Answer::lookup);
    }

    /** Sets the queries that a hostname depends on. Answers that no hostname needs are dropped. */
    public void track(String hostname, Queries queries, Instant now) {
        setQueries(hostname, queries, now);
        // An answer that another hostname asked for may have arrived while this one was being planned.
        if (queries.answers().entrySet().stream()
                .anyMatch(seen -> !latest(seen.getKey()).equals(seen.getValue()))) {
            onChange.accept(Set.of(hostname));
        }
    }

    private synchronized void setQueries(String hostname, Queries queries, Instant now) {
        Queries before =
                queries.all().isEmpty() ? queriesByHostname.remove(hostname) : queriesByHostname.put(hostname, queries);
        for (Query query : requireNonNullElse(before, Queries.NONE).all()) {
            if (!queries.all().contains(query)) {
                Entry entry = requireNonNull(entries.get(query));
                entry.waiting.remove(hostname);
                entry.dependents.remove(hostname);
                if (entry.dependents.isEmpty()) {
                    entries.remove(query);
                }
            }
        }
        for (Query query : queries.all()) {
            Entry entry = entries.computeIfAbsent(query, Entry::new);
            entry.dependents.add(hostname);
            if (!queries.wrong().contains(query)) {
                entry.waiting.remove(hostname);
            } else if (entry.waiting.add(hostname)) {
                entry.wrongSince = now;
            }
        }
    }

    /** Has this many of the oldest TXT answers looked up again, whatever their TTL. */
    public synchronized void recheckTextRecords(int count) {
        toRecheck += count;
    }

    private void markForRecheck() {

        entries.values().stream()
                .filter(entry -> entry.query.type() == Query.Type.TXT
                        && !entry.recheck
                        && !entry.querying
                        && entry.waiting.isEmpty())
                .sorted(comparing(entry -> entry.queriedAt))
                .limit(toRecheck)
                .forEach(entry -> entry.recheck = true);
        toRecheck = 0;
    }

    /** Starts the look-ups that are due. Called periodically. */
    @SuppressWarnings("FutureReturnValueIgnored") // A look-up never completes exceptionally.
    public void tick(Instant now) {
        for (Started started : takeDue(now)) {
            server.apply(started.entry.query).thenAccept(answer -> onAnswer(started, answer));
        }
    }

    /** The tenant with the fewest look-ups running goes next, so a name server that hangs delays only its own. */
    private synchronized List<Started> takeDue(Instant now) {
        if (toRecheck > 0) {
            markForRecheck();
        }
        Queue<Turn> turns = new PriorityQueue<>(
                comparing(Turn::inFlight).thenComparing(turn -> turn.due.element(), MOST_URGENT_FIRST));
        turnsAt(now).stream().filter(Turn::canStart).forEach(turns::add);
        List<Started> taken = new ArrayList<>();
        while (!turns.isEmpty() && taken.size() < MAX_PER_TICK && inFlight < MAX_IN_FLIGHT) {
            Turn turn = turns.remove();
            Entry entry = turn.due.remove();
            if (!entry.querying) {
                entry.querying = true;
                entry.recheck = false;
                turn.started++;
                inFlight++;
                inFlightByTenant.merge(turn.tenant, 1, Integer::sum);
                taken.add(new Started(entry, turn.tenant));
            }
            if (turn.canStart()) {
                turns.add(turn);
            }
        }
        taken.forEach(started -> started.entry.queriedAt = now);
        return taken;
    }

    /** A query that tenants share is in the turn of each, so that none of them can hold it up. */
    private List<Turn> turnsAt(Instant now) {
        Map<String, Turn> turns = new HashMap<>();
        entries.values().stream()
                .filter(entry -> !entry.querying && !entry.due().isAfter(now))
                .sorted(MOST_URGENT_FIRST)
                .forEach(entry -> entry.dependents.stream()
                        .map(hostname ->
                                requireNonNull(queriesByHostname.get(hostname)).tenant())
                        .distinct()
                        .forEach(tenant ->
                                turns.computeIfAbsent(tenant, Turn::new).due.add(entry)));
        return List.copyOf(turns.values());
    }

    private void onAnswer(Started started, NameServer.Answer answer) {
        Entry entry = started.entry;
        Set<String> affected;
        synchronized (this) {
            entry.failures = answer.lookup().failure() == null ? 0 : entry.failures + 1;
            boolean accepted = entry.answer == null || entry.failures == 0 || entry.failures >= FAILURE_THRESHOLD;
            boolean changed =
                    entry.answer == null || (accepted && !entry.answer.lookup().equals(answer.lookup()));
            // A wrong CNAME becomes right when its target is declared for the same lease, which DNS does not show.
            Set<String> unchanged = answer.lookup().aliases().isEmpty() ? Set.of() : entry.waiting;
            affected = Set.copyOf(changed ? entry.dependents : unchanged);
            entry.answer = accepted ? answer : entry.answer;
            entry.querying = false;
            inFlight--;
            inFlightByTenant.computeIfPresent(started.tenant, (tenant, count) -> count == 1 ? null : count - 1);
        }
        onChange.accept(affected);
    }
}
