package hostnameoperator.controller.status;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.Event;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.StatusEvents;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The latest report on each hostname. When a report changes, this logs it, records Events and updates metrics. */
@Component
public final class StatusCache {

    /** By hostname. There is one entry for each ProviderHost that claims it. */
    private final Map<String, List<Entry>> entries = new ConcurrentSkipListMap<>();

    /** The entries that only a preview has made. They are shown until the first reconcile replaces them. */
    private final Set<String> previewed = ConcurrentHashMap.newKeySet();

    private final Set<String> notYetReconciled = ConcurrentHashMap.newKeySet();
    /** The hostnames that existed at the start, and have had neither a reconcile nor a preview. */
    private final Set<String> notYetListed = ConcurrentHashMap.newKeySet();

    private final AtomicBoolean changed = new AtomicBoolean();
    private final AtomicLong version = new AtomicLong();
    private final EventRecorder events;
    private final StatusMetrics metrics;
    private final StatusGauges gauges;
    private final MonotonicClock clock;
    private final Clock wallClock;

    /** {@code unroutedSince} is when the current declaration was first seen. It is null once that has a route. */
    private record Entry(
            HostnameReport report,
            Overview.Hostname view,
            @Nullable Instant unroutedSince) {}

    /**
     * The result of one reconcile.
     *
     * @param stored the status that each binding had before the reconcile
     * @param leader false on a standby, which logs no statuses and records no Events
     */
    public record Update(
            List<HostnameReport> reports,
            Map<String, HostnameStatus> stored,
            boolean leader,
            boolean wroteRoute,
            Instant queuedAt,
            Overview.Retries retries) {}

    @Inject
    public StatusCache(EventRecorder events, StatusMetrics metrics, MonotonicClock clock, Clock wallClock) {
        this.events = events;
        this.metrics = metrics;
        this.gauges = new StatusGauges(metrics);
        this.clock = clock;
        this.wallClock = wallClock;
        // This series is exported from the start, so that a dashboard shows 0 and not a gap.
        exportCount(HostnameStatus.State.ACTIVE, CommonReason.READY.toString());
    }

    /** Lists a hostname that still waits for its first reconcile. It logs nothing and records no Event. */
    public synchronized void preview(
            String hostname, List<HostnameReport> reports, Map<String, HostnameStatus> stored) {
        if (notYetListed.contains(hostname)) {
            var noRetries = new Overview.Retries(0, wallClock.instant(), null);
            update(hostname, new Update(reports, stored, false, false, clock.now(), noRetries));
            previewed.add(hostname);
        }
    }

    /** Whether neither a reconcile nor a preview has reported on a hostname that existed at the start. */
    public boolean awaitsFirstReport(String hostname) {
        return notYetListed.contains(hostname);
    }

    public synchronized void update(String hostname, Update update) {
        notYetListed.remove(hostname);
        List<Entry> before = previewed.remove(hostname) ? List.of() : entries.getOrDefault(hostname, List.of());
        List<Entry> after = update.reports.stream()
                // Only the leader knows how the API server answered its writes, so a standby shows the stored status.
                .map(report -> update.leader
                        ? report
                        : report.asStored(update.stored.getOrDefault(report.name(), report.status())))
                .map(report -> newEntry(report.compacted(), find(before.stream(), report.name()), update))
                .toList();
        events.repeat(
                hostname,
                update.reports.stream()
                        .filter(report -> update.leader)
                        .flatMap(report -> StatusEvents.forTenant(report).stream())
                        .toList());
        gauges.replaceHostname(
                entries.getOrDefault(hostname, List.of()).stream()
                        .map(Entry::report)
                        .toList(),
                after.stream().map(Entry::report).toList());
        if (after.isEmpty()) {
            entries.remove(hostname);
        } else {
            entries.put(hostname, after);
        }
        if (!after.stream()
                .map(Entry::report)
                .toList()
                .equals(before.stream().map(Entry::report).toList())) {
            changed.set(true);
            version.incrementAndGet();
        }
    }

    /** A reconcile has ended, even if it threw an exception. */
    public void markReconciled(String hostname) {
        notYetReconciled.remove(hostname);
    }

    /** The cache is not {@link #complete} until each of these has been reconciled. */
    void expect(Set<String> hostnames) {
        notYetReconciled.addAll(hostnames);
        notYetListed.addAll(hostnames);
    }

    public boolean complete() {
        return notYetReconciled.isEmpty();
    }

    StatusGauges gauges() {
        return gauges;
    }

    /** Whether any report has changed since the last call. */
    boolean takeChanged() {
        return changed.getAndSet(false);
    }

    /** It grows with each change of a report. */
    long version() {
        return version.get();
    }

    List<HostnameReport> reports() {
        return all().map(Entry::report).toList();
    }

    List<Overview.Hostname> hostnames() {
        return all().map(Entry::view).toList();
    }

    Optional<Overview.Hostname> hostname(String name) {
        return find(all(), name)
                .or(() -> entries.getOrDefault(name, List.of()).stream().findFirst())
                .map(Entry::view);
    }

    private Entry newEntry(HostnameReport report, Optional<Entry> old, Update update) {
        HostnameStatus status = report.status();
        ProviderHost.Declaration declared = report.declaration();
        boolean redeclared = old.filter(last -> !Objects.equals(last.report.declaration(), declared))
                .isPresent();
        if (update.leader) {
            announce(report, old.map(Entry::report), redeclared, update);
        }
        exportCount(status.state(), status.reason());

        Instant unroutedSince = old.isPresent() && !redeclared ? old.get().unroutedSince : update.queuedAt;
        if (unroutedSince != null && status.routed()) {
            if (update.wroteRoute) {
                metrics.routed(Duration.between(unroutedSince, clock.now()));
            }
            unroutedSince = null;
        }
        var view = new Overview.Hostname(
                report.name(),
                report.hostname(),
                report.config().operator(),
                declared,
                declared == null ? "" : declared.lease().namespace(),
                status,
                old.isPresent() && !update.wroteRoute ? old.get().view.updated() : wallClock.instant(),
                update.retries,
                report);
        return new Entry(report, view, unroutedSince);
    }

    private void announce(HostnameReport report, Optional<HostnameReport> last, boolean redeclared, Update update) {
        Optional<HostnameStatus> previous = last.map(HostnameReport::status);
        String namespace = report.subject().lease().map(LeaseId::namespace).orElse("");
        Set<Event> due = new LinkedHashSet<>(StatusEvents.of(
                report, previous.orElse(update.stored.get(report.name())), update.wroteRoute, redeclared));
        last.ifPresent(before -> due.addAll(StatusEvents.newForTenant(report, before)));
        due.forEach(event -> events.record(namespace, event));
        // A history that has outlived its binding has older moves too. Entries have whole seconds.
        Instant since = clock.toWallTime(update.queuedAt, wallClock).minusSeconds(1);
        for (HistoryEntry move :
                StatusEvents.moves(report.status(), previous.orElse(update.stored.get(report.name())), since)) {
            StatusLog.move(report, move);
            StatusEvents.ofMove(report, move).ifPresent(event -> events.record(namespace, event));
        }
        StatusLog.changes(report, last.orElse(null));
    }

    private void exportCount(HostnameStatus.State state, String reason) {
        metrics.statusSeen(
                state,
                reason,
                () -> all().map(entry -> entry.report.status())
                        .filter(status ->
                                status.state() == state && status.reason().equals(reason))
                        .count());
    }

    private static Optional<Entry> find(Stream<Entry> candidates, String name) {
        return candidates.filter(entry -> entry.report.name().equals(name)).findFirst();
    }

    private Stream<Entry> all() {
        return entries.values().stream().flatMap(List::stream);
    }
}
