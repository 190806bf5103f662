package hostnameoperator.tls;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * Shares the {@link CertificateIndex#MAX_ORDERS} places among the hostnames that wait for a certificate.
 *
 * <p>A place is lent only for one reconcile. After that the Certificate itself counts, so a restart loses nothing.
 */
public final class OrderQueue {
    private final Map<String, OrderReport> reports = new HashMap<>();
    private final Map<String, OrderReport.Request> waiting = new HashMap<>();
    private final Set<String> lent = new HashSet<>();
    private final ToIntFunction<String> ordersOf;

    /** {@code ordersOf} counts the Certificates that are being issued for an owner. */
    public OrderQueue(ToIntFunction<String> ordersOf) {
        this.ordersOf = ordersOf;
    }

    public synchronized void observe(String hostname, OrderReport report) {
        reports.compute(hostname, (key, old) -> report.equals(OrderReport.NONE) ? null : report);
        waiting.compute(hostname, (key, old) -> report.request().orElse(null));
    }

    /** Lends a place to this hostname if it is among the {@link #next}. */
    public synchronized boolean acquire(String hostname, Set<Ref> beingIssued) {
        return next(beingIssued).contains(hostname) && lent.add(hostname);
    }

    public synchronized boolean hasPlace(String hostname) {
        return lent.contains(hostname);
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
        List<String> aboutToOrder = lent.stream()
                .filter(hostname -> !names.contains(Hostnames.childName(hostname)))
                .toList();
        int free = CertificateIndex.MAX_ORDERS - beingIssued.size() - aboutToOrder.size();
        if (free <= 0 || waiting.isEmpty()) {
            return List.of();
        }
        Map<String, Long> ordersByOwner = reports.entrySet().stream()
                .filter(entry -> entry.getValue().stuck() || names.contains(Hostnames.childName(entry.getKey())))
                .collect(Collectors.groupingBy(entry -> entry.getValue().owner(), Collectors.counting()));
        List<String> inTurn = waiting.entrySet().stream()
                .filter(entry -> !lent.contains(entry.getKey()))
                .sorted(Comparator.<Map.Entry<String, OrderReport.Request>>comparingInt(
                                entry -> entry.getValue().stuckOrders())
                        .thenComparing(entry -> !entry.getValue().renewal())
                        .thenComparing(entry -> ordersByOwner.getOrDefault(ownerOf(entry.getKey()), 0L))
                        .thenComparing(entry -> entry.getValue().declared(), Comparator.reverseOrder())
                        .thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey)
                .toList();
        return withinOwnersLimits(inTurn, aboutToOrder).stream().limit(free).toList();
    }

    private List<String> withinOwnersLimits(List<String> inTurn, List<String> aboutToOrder) {
        Map<String, Integer> added = new HashMap<>();
        aboutToOrder.forEach(hostname -> added.merge(ownerOf(hostname), 1, Integer::sum));
        List<String> within = new ArrayList<>();
        for (String hostname : inTurn) {
            String owner = ownerOf(hostname);
            if (ordersOf.applyAsInt(owner) + added.merge(owner, 1, Integer::sum)
                    <= CertificateIndex.MAX_ORDERS_PER_OWNER) {
                within.add(hostname);
            }
        }
        return within;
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
