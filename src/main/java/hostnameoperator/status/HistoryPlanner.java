package hostnameoperator.status;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.Condition;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HistoryEntry;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.ReasonEntry.Trait;
import hostnameoperator.api.RouteReason;
import hostnameoperator.core.HistoryState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Meta;
import hostnameoperator.runtime.Memo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Adds to each report's history and outages what has changed since the last plan.
 *
 * @param settled whether no action is left. Until then the conditions describe a step of our own work, not a change.
 */
record HistoryPlanner(Snapshot snapshot, HistoryState before, List<Meta> ours, boolean settled, Instant now) {
    private static final HostnameStatus NOTHING_RECORDED =
            new HostnameStatus(HostnameStatus.State.PENDING, "", List.of());

    public record Result(List<HostnameReport> reports, HistoryState state) {}

    public Result addTo(List<HostnameReport> reports) {
        if (reports.isEmpty()) {
            return new Result(
                    reports,
                    before.holder() == null
                            ? HistoryState.NONE
                            : new HistoryState(before.recorded(), before.holder(), List.of(), true));
        }
        Optional<HistoryState.Holder> former = before.formerHolder(snapshot, ours);
        Optional<HistoryState.Holder> holder = snapshot.declaration()
                .map(declared -> new HistoryState.Holder(reports.get(0).name(), declared.lease()));
        Map<String, HostnameStatus> recorded = new HashMap<>();
        List<HostnameReport> withHistory = new ArrayList<>();
        for (HostnameReport report : reports) {
            boolean first = withHistory.isEmpty();
            HostnameStatus last = recorded(report.name())
                    .or(() -> former.filter(unused -> first).flatMap(found -> recorded(found.name())))
                    .orElse(NOTHING_RECORDED);
            List<HistoryEntry> entries = new ArrayList<>(settled ? changes(last, report.status()) : List.of());
            if (first) {
                entries.addAll(before.repairs());
                former.flatMap(from -> holder.flatMap(to -> move(from.lease(), to.lease())))
                        .ifPresent(entries::add);
            }
            HostnameStatus status = report.status()
                    .withPast(
                            prepend(entries, last, report.status()),
                            settled ? Outages.after(last, report.status(), now) : last.downtime());
            // The binding, the report and the history then hold one copy.
            status = stored(report.name()).filter(status::equals).orElse(Memo.shared(status));
            recorded.put(report.name(), settled ? status : last.withPast(status.changes(), last.downtime()));
            withHistory.add(report.with(status));
        }
        return new Result(
                List.copyOf(withHistory),
                new HistoryState(Map.copyOf(recorded), holder.or(() -> former).orElse(null), List.of(), false));
    }

    private Optional<HostnameStatus> recorded(String name) {
        Optional<HostnameStatus> remembered =
                Optional.ofNullable(before.recorded().get(name));
        Optional<HostnameStatus> stored = stored(name);
        return before.departed() ? stored.or(() -> remembered) : remembered.or(() -> stored);
    }

    private Optional<HostnameStatus> stored(String name) {
        return Optional.ofNullable(snapshot.bindings().get(name)).map(HostnameBinding::status);
    }

    private Optional<HistoryEntry> move(LeaseId from, LeaseId to) {
        if (from.equals(to)) {
            return Optional.empty();
        }
        String leases = " from the lease %s to the lease %s.".formatted(from, to);
        return Optional.of(
                from.owner().equals(to.owner())
                        ? HistoryEntry.of(now, RouteReason.MOVED, "The hostname moved" + leases)
                        : HistoryEntry.of(
                                now,
                                DnsReason.OWNER_CHANGED,
                                "Another owner declared the hostname. It moved" + leases));
    }

    private List<HistoryEntry> changes(HostnameStatus last, HostnameStatus status) {
        return status.conditions().stream()
                .filter(condition ->
                        isNews(condition, last.condition(condition.type()).filter(old -> !isPlaceholder(old))))
                .map(condition -> HistoryEntry.of(now, condition))
                .toList();
    }

    /** One cause changes several conditions, and would push everything else out if each got an entry. */
    private static boolean isNews(Condition condition, Optional<Condition> old) {
        if (isPlaceholder(condition)
                || old.filter(same -> same.status() == condition.status()
                                && same.reason().equals(condition.reason()))
                        .isPresent()) {
            return false;
        }
        if (condition.type().equals(Condition.READY)) {
            // Otherwise Ready only repeats another condition.
            return isRemoving(condition)
                    || (condition.result().isTrue()
                            && old.filter(HistoryPlanner::isRemoving).isPresent());
        }
        return old.isPresent() || condition.result().isFalse();
    }

    private static boolean isPlaceholder(Condition condition) {
        return condition.status() == Condition.Status.UNKNOWN
                && condition.result().has(Trait.PLACEHOLDER);
    }

    private static boolean isRemoving(Condition ready) {
        return ready.result().hasReason(RouteReason.REMOVING);
    }

    /** A history that is written is never empty, so a stored status without one shows that the CRD has dropped it. */
    private List<HistoryEntry> prepend(List<HistoryEntry> entries, HostnameStatus last, HostnameStatus status) {
        if (!entries.isEmpty()) {
            return Stream.concat(entries.stream(), last.changes().stream())
                    .limit(HistoryEntry.MAX_ENTRIES)
                    .toList();
        }
        return settled && last.changes().isEmpty()
                ? status
                        .condition(Condition.READY)
                        .map(ready -> HistoryEntry.of(ready.lastTransitionTime(), ready))
                        .stream()
                        .toList()
                : last.changes();
    }
}
