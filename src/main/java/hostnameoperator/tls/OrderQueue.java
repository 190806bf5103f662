package hostnameoperator.tls;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Shares the {@link Places} among the hostnames that wait for a certificate.
 *
 * <p>A place is lent only for one reconcile. After that the Certificate itself counts, so a restart loses nothing.
 */
public final class OrderQueue {
    private final Map<String, OrderReport> reports = new HashMap<>();
    private final Map<String, OrderReport.Request> waiting = new HashMap<>();
    private final Map<String, Turn> lent = new HashMap<>();
    private final BiFunction<Boolean, String, Places> places;

    /** What decides whether there is a place for an order. */
    private record Turn(boolean renewal, String owner) {}

    /** {@code places} counts the renewals, or the first orders, that are being issued for an owner. */
    public OrderQueue(BiFunction<Boolean, String, Places> places) {
        this.places = places;
    }

    public synchronized void observe(String hostname, OrderReport report) {
        reports.compute(hostname, (key, old) -> report.equals(OrderReport.NONE) ? null : report);
        waiting.compute(hostname, (key, old) -> report.request().orElse(null));
    }

    /** Lends a place to this hostname if it is among the {@link #next}. */
    public synchronized boolean acquire(String hostname, Set<Ref> beingIssued) {
        return waiting.containsKey(hostname)
                && next(beingIssued).contains(hostname)
                && lent.put(hostname, turnOf(hostname)) == null;
    }

    /** See {@link hostnameoperator.cluster.Decisions#placeOf}. */
    public synchronized Optional<Set<String>> placeOf(String hostname) {
        return lent.containsKey(hostname)
                ? Optional.of(lent.keySet().stream()
                        .filter(other -> !other.equals(hostname))
                        .collect(toSet()))
                : Optional.empty();
    }

    public synchronized void release(String hostname) {
        lent.remove(hostname);
    }

    /**
     * The hostnames whose turn it is. Those that have never been stuck go first, then renewals, then owners with the
     * fewest orders. The newest breaks a tie, because its tenant is the most likely to be waiting.
     */
    public synchronized List<String> next(Set<Ref> beingIssued) {
        Set<String> names = beingIssued.stream().map(Ref::name).collect(toSet());
        List<Turn> granted = new ArrayList<>();
        lent.forEach((hostname, turn) -> {
            if (!names.contains(Hostnames.childName(hostname))) {
                granted.add(turn);
            }
        });
        Map<Turn, Places> taken = new HashMap<>();
        Predicate<Turn> fits = turn -> !taken.computeIfAbsent(turn, key -> places.apply(key.renewal, key.owner))
                .plus(
                        (int) granted.stream()
                                .filter(other -> other.renewal == turn.renewal)
                                .count(),
                        Collections.frequency(granted, turn))
                .isFull();
        List<Map.Entry<String, OrderReport.Request>> candidates = waiting.entrySet().stream()
                .filter(entry -> !lent.containsKey(entry.getKey()) && fits.test(turnOf(entry.getKey())))
                .toList();
        if (candidates.isEmpty()) {
            return List.of();
        }
        Map<String, Long> ordersByOwner = reports.entrySet().stream()
                .filter(entry -> entry.getValue().stuck() || names.contains(Hostnames.childName(entry.getKey())))
                .collect(Collectors.groupingBy(entry -> entry.getValue().owner(), Collectors.counting()));
        List<String> inTurn = candidates.stream()
                .sorted(Comparator.<Map.Entry<String, OrderReport.Request>>comparingInt(
                                entry -> entry.getValue().stuckOrders())
                        .thenComparing(entry -> !entry.getValue().renewal())
                        .thenComparing(entry -> ordersByOwner.getOrDefault(ownerOf(entry.getKey()), 0L))
                        .thenComparing(entry -> entry.getValue().declared(), Comparator.reverseOrder())
                        .thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey)
                .toList();
        List<String> next = new ArrayList<>();
        for (String hostname : inTurn) {
            if (fits.test(turnOf(hostname))) {
                granted.add(turnOf(hostname));
                next.add(hostname);
            }
        }
        return next;
    }

    private Turn turnOf(String hostname) {
        return new Turn(requireNonNull(waiting.get(hostname)).renewal(), ownerOf(hostname));
    }

    private String ownerOf(String hostname) {
        return reports.getOrDefault(hostname, OrderReport.NONE).owner();
    }

    public synchronized int waiting() {
        return waiting.size();
    }

    public synchronized long stuck() {
        return reports.values().stream().filter(OrderReport::stuck).count();
    }

    public synchronized Optional<Instant> earliestExpiry() {
        return reports.values().stream()
                .flatMap(report -> report.expiry().stream())
                .min(Instant::compareTo);
    }
}
