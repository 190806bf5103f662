package hostnameoperator.dns;

import static java.util.Comparator.comparing;

import hostnameoperator.poll.Polled;
import hostnameoperator.poll.PollingCache;
import hostnameoperator.runtime.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Polls DNS. An answer lasts for its TTL, a wrong one is asked for again sooner, and tenants take turns. */
public final class DnsCache extends PollingCache<Query, Lookup, DnsCache.Entry> {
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

    private final Map<String, Integer> inFlightByTenant = new HashMap<>();
    private final Function<Query, CompletableFuture<NameServer.Answer>> server;

    private final Timings.Dns timings;

    private int toRecheck;

    final class Entry extends Polled<Query, Lookup> {

        /** The dependents for which the answer is wrong. */
        final Set<String> waiting = new HashSet<>();

        /** The tenant whose share the running look-up counts against. */
        String chargedTo = "";

        Duration ttl = Duration.ZERO;
        Instant queriedAt = Instant.EPOCH;
        Instant wrongSince = Instant.EPOCH;
        boolean aliased;
        boolean recheck;
        int failures;

        Entry(Query query) {
            super(query);
        }

        /** Whether a tenant is probably waiting for this answer. */
        boolean urgent() {
            return answer().isEmpty()
                    || recheck
                    || (!waiting.isEmpty()
                            && queriedAt.isBefore(
                                    wrongSince.plus(timings.recheck().max())));
        }

        @Override
        protected Instant due() {
            if (answer().isEmpty() || recheck) {
                return Instant.EPOCH;
            }
            if (!waiting.isEmpty()) {
                Duration wrongFor = Duration.between(wrongSince, queriedAt);
                return queriedAt.plus(timings.recheck().clamp(wrongFor.dividedBy(RECHECK_DIVISOR)));
            }
            // Most names have no TXT or CAA record, and never will.
            boolean faulty = failures > 0
                    || (need().type() == Query.Type.ADDRESS
                            && answer().orElseThrow().records().isEmpty());
            return queriedAt.plus(faulty ? timings.ttl().min() : timings.ttl().clamp(ttl));
        }

        @Override
        protected void setWrong(String hostname, boolean wrong, Instant now) {
            if (!wrong) {
                waiting.remove(hostname);
            } else if (waiting.add(hostname)) {
                wrongSince = now;
            }
        }

        /** A wrong CNAME becomes right when its target is declared for the same lease, which DNS does not show. */
        @Override
        protected Set<String> affectedAnyway() {
            return aliased ? waiting : Set.of();
        }

        Lookup accept(NameServer.Answer latest) {
            aliased = !latest.lookup().aliases().isEmpty();
            failures = latest.lookup().isComplete() ? 0 : failures + 1;
            // The control must show a broken resolver before any other look-up does.
            if (answer().isPresent()
                    && failures > 0
                    && failures < FAILURE_THRESHOLD
                    && need().type() != Query.Type.CONTROL) {
                return answer().orElseThrow();
            }
            ttl = latest.ttl();
            return latest.lookup();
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

    public DnsCache(
            Function<Query, CompletableFuture<NameServer.Answer>> server,
            Consumer<Set<String>> onChange,
            Timings.Dns timings) {
        super(Query.class, MAX_IN_FLIGHT, onChange);
        this.server = server;
        this.timings = timings;
    }

    /** Has this many of the oldest TXT answers looked up again, whatever their TTL. */
    public synchronized void recheckTextRecords(int count) {
        toRecheck += count;
    }

    @Override
    public void tick(Instant now) {
        markForRecheck();
        super.tick(now);
    }

    private synchronized void markForRecheck() {
        if (toRecheck > 0) {
            idle().filter(entry -> entry.need().type() == Query.Type.TXT && !entry.recheck && entry.waiting.isEmpty())
                    .sorted(comparing(entry -> entry.queriedAt))
                    .limit(toRecheck)
                    .forEach(entry -> entry.recheck = true);
            toRecheck = 0;
        }
    }

    @Override
    protected Entry newEntry(Query query) {
        return new Entry(query);
    }

    /** The tenant with the fewest look-ups running goes next, so a name server that hangs delays only its own. */
    @Override
    protected List<Entry> choose(Stream<Entry> due, int room, Instant now) {
        Queue<Turn> turns = new PriorityQueue<>(
                comparing(Turn::inFlight).thenComparing(turn -> turn.due.element(), MOST_URGENT_FIRST));
        turns(due).stream().filter(Turn::canStart).forEach(turns::add);
        Set<Entry> taken = new LinkedHashSet<>();
        while (!turns.isEmpty() && taken.size() < Math.min(MAX_PER_TICK, room)) {
            Turn turn = turns.remove();
            Entry entry = turn.due.remove();
            if (taken.add(entry)) {
                entry.recheck = false;
                entry.chargedTo = turn.tenant;
                turn.started++;
                inFlightByTenant.merge(turn.tenant, 1, Integer::sum);
            }
            if (turn.canStart()) {
                turns.add(turn);
            }
        }
        taken.forEach(entry -> entry.queriedAt = now);
        return List.copyOf(taken);
    }

    /** A query that tenants share is in the turn of each, so that none of them can hold it up. */
    private List<Turn> turns(Stream<Entry> due) {
        Map<String, Turn> turns = new HashMap<>();
        due.sorted(MOST_URGENT_FIRST)
                .forEach(entry -> entry.tenants()
                        .forEach(tenant ->
                                turns.computeIfAbsent(tenant, Turn::new).due.add(entry)));
        return List.copyOf(turns.values());
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A look-up never completes exceptionally.
    protected void fetch(Entry entry) {
        server.apply(entry.need())
                .thenAccept(answer -> finish(entry, () -> {
                    inFlightByTenant.computeIfPresent(
                            entry.chargedTo, (tenant, count) -> count == 1 ? null : count - 1);
                    return entry.accept(answer);
                }));
    }
}
