package hostnameoperator.status;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Outage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Continues a hostname's list of outages. It changes only when {@code Serving} does, so it causes no write itself. */
final class Outages {
    private static final Duration MIN_GAP = Duration.ofMinutes(5);

    private Outages() {}

    /** Newest first. */
    static List<Outage> after(HostnameStatus last, HostnameStatus status, Instant now) {
        List<Outage> known = recorded(last);
        Optional<Outage> open = known.stream().findFirst().filter(newest -> newest.end() == null);
        Optional<String> reason = failing(status).map(Condition::reason);
        if (open.isEmpty()) {
            return reason.map(found -> begin(known, now, found)).orElse(known);
        }
        Outage outage = open.get();
        // Another replica's clock may have been ahead.
        Instant end = now.isBefore(outage.start()) ? outage.start() : now;
        return prepend(
                new Outage(
                        outage.start(),
                        reason.isPresent() ? null : end,
                        reason.orElse(outage.reason()),
                        outage.count()),
                known.stream().skip(1));
    }

    /** An earlier release, or an older CRD, stores no outage. The condition still tells when the last one began. */
    private static List<Outage> recorded(HostnameStatus last) {
        List<Outage> stored = last.downtime();
        return failing(last)
                .filter(unused -> stored.isEmpty() || stored.get(0).end() != null)
                .map(serving -> begin(stored, serving.lastTransitionTime(), serving.reason()))
                .orElse(stored);
    }

    private static List<Outage> begin(List<Outage> known, Instant start, String reason) {
        return known.stream()
                .findFirst()
                .filter(newest ->
                        newest.end() != null && start.isBefore(newest.end().plus(MIN_GAP)))
                .map(newest -> prepend(
                        new Outage(newest.start(), null, reason, newest.count() + 1),
                        known.stream().skip(1)))
                .orElseGet(() -> prepend(new Outage(start, null, reason, 1), known.stream()));
    }

    private static List<Outage> prepend(Outage newest, Stream<Outage> older) {
        return Stream.concat(Stream.of(newest), older).limit(Outage.MAX_ENTRIES).toList();
    }

    private static Optional<Condition> failing(HostnameStatus status) {
        return status.condition(Condition.SERVING).filter(serving -> serving.status() == Condition.Status.FALSE);
    }
}
