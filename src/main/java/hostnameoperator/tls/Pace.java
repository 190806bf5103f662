package hostnameoperator.tls;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.HostnameRecord.Use;
import hostnameoperator.cluster.Store;
import hostnameoperator.net.RegisteredDomains;
import hostnameoperator.resource.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How much of one issuer's limits is used, as far as they concern one hostname. Renewals are never held back, because
 * Let's Encrypt exempts them from all but the limit for one name.
 *
 * @param used the times that count against each limit
 * @param underWay how many other orders may count against it in a moment
 */
public record Pace(Map<Limit, List<Instant>> used, Map<Limit, Long> underWay) {
    static final Pace UNLIMITED = new Pace(Map.of(), Map.of());

    /** Let's Encrypt dates a certificate back by this much. */
    private static final Duration BACKDATING = Duration.ofHours(1);

    /** The time of the next try is a multiple of this, so that it does not change with each use that lapses. */
    private static final Duration STEP = Duration.ofMinutes(10);

    private static final String ORDERS_OF = ":orders of ";
    private static final String CERTIFICATES_IN = ":certificates in ";

    /** Let's Encrypt allows 300, 50 and 5. The limit for an owner keeps one tenant from using up the account's. */
    public enum Limit {
        ACCOUNT(240, Duration.ofHours(3), "orders in 3 hours for this provider"),
        OWNER(120, Duration.ofHours(3), "orders in 3 hours for one owner"),
        DOMAIN(40, Duration.ofDays(7).plus(BACKDATING), "new hostnames a week for one registered domain"),
        NAME(5, Duration.ofDays(7).plus(BACKDATING), "certificates a week for one hostname");

        private final int most;
        private final Duration period;
        private final String words;

        Limit(int most, Duration period, String words) {
            this.most = most;
            this.period = period;
            this.words = words;
        }

        boolean counts(Instant use, Instant wallTime) {
            return use.plus(period).isAfter(wallTime);
        }

        @Override
        public String toString() {
            return most + " " + words;
        }
    }

    /** A limit that is reached, and when there is room again. */
    record Wait(Limit limit, Instant until) {}

    /** {@code aboutToOrder} are the other hostnames that have a place, and may not have used it yet. */
    static Pace of(Store store, Issuer issuer, String hostname, String owner, Set<String> aboutToOrder) {
        String domain = RegisteredDomains.of(hostname);
        List<Use> orders = records(store, ORDERS_OF + issuer.account())
                .flatMap(record -> Ledger.of(record.spec()).orders().stream())
                .filter(use -> use.of().equals(issuer.account()))
                .toList();
        // Only a hostname's first certificate counts for its domain. Any later one is a renewal to Let's Encrypt.
        Map<String, List<Instant>> issued = records(store, CERTIFICATES_IN + domain)
                .collect(toMap(
                        record -> record.meta().name(),
                        record -> times(Ledger.of(record.spec()).certificates().stream()
                                .filter(use -> use.of().equals(issuer.authority())))));
        List<Instant> own = issued.getOrDefault(hostname, List.of());
        if (!own.isEmpty()) {
            return new Pace(Map.of(Limit.NAME, own), Map.of());
        }
        long siblings = aboutToOrder.stream()
                .map(RegisteredDomains::of)
                .filter(domain::equals)
                .count();
        return new Pace(
                Map.of(
                        Limit.ACCOUNT, times(orders.stream()),
                        Limit.OWNER,
                                times(orders.stream().filter(use -> use.owner().equals(owner))),
                        Limit.DOMAIN,
                                issued.values().stream()
                                        .flatMap(times -> times.stream().min(Instant::compareTo).stream())
                                        .sorted(Comparator.reverseOrder())
                                        .toList()),
                Map.of(
                        Limit.ACCOUNT, (long) aboutToOrder.size(),
                        Limit.OWNER, (long) aboutToOrder.size(),
                        Limit.DOMAIN, siblings + CertificateIndex.orderedIn(store, domain, hostname)));
    }

    private static Stream<HostnameRecord> records(Store store, String key) {
        return store.indexed(Kind.RECORD, key).stream().map(HostnameRecord.class::cast);
    }

    private static List<Instant> times(Stream<Use> uses) {
        return uses.map(Use::time).sorted(Comparator.reverseOrder()).toList();
    }

    public static Stream<String> indexKeys(HostnameRecord record) {
        Ledger ledger = Ledger.of(record.spec());
        return Stream.concat(
                ledger.orders().stream().map(use -> ORDERS_OF + use.of()).distinct(),
                ledger.certificates().stream()
                        .limit(1)
                        .map(use -> CERTIFICATES_IN
                                + RegisteredDomains.of(record.meta().name())));
    }

    /** The longest wait before another order, if there is one. */
    Optional<Wait> waitAt(Instant wallTime) {
        return Stream.of(Limit.values())
                .filter(limit -> count(limit, wallTime) >= limit.most)
                .map(limit -> new Wait(
                        limit, roundedUp(timesOf(limit).get(limit.most - 1).plus(limit.period))))
                .max(comparing(Wait::until));
    }

    /** Whether the orders that are under way may use up what is left of a limit. */
    boolean isSpokenFor(Instant wallTime) {
        return Stream.of(Limit.values())
                .anyMatch(limit -> count(limit, wallTime) + underWay.getOrDefault(limit, 0L) >= limit.most);
    }

    private long count(Limit limit, Instant wallTime) {
        return timesOf(limit).stream()
                .filter(use -> limit.counts(use, wallTime))
                .count();
    }

    private List<Instant> timesOf(Limit limit) {
        return used.getOrDefault(limit, List.of());
    }

    private static Instant roundedUp(Instant time) {
        long step = STEP.toSeconds();
        return Instant.ofEpochSecond(-Math.floorDiv(-time.getEpochSecond(), step) * step);
    }
}
