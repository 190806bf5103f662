package hostnameoperator.preview;

import static java.util.stream.Collectors.toCollection;

import hostnameoperator.api.Condition;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.Mode;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.route.PendingDeletion;
import hostnameoperator.status.HostnameReport;
import hostnameoperator.status.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How far a change of mode would get without help from staff, for each HostnameOperator. */
public final class MigrationPreview {
    private final Mode mode;
    private final Map<String, Integer> counts = new TreeMap<>();
    private final Map<String, List<Blocked>> blocked = new TreeMap<>();

    /** The names of the components of these records are keys of {@code plan --output json}. */
    public record Operator(String hostnameOperator, int hostnames, List<Blocked> blocked) {}

    /** A hostname that would not end up with exactly the routes of the mode. */
    public record Blocked(String hostname, String why) {}

    public MigrationPreview(Mode mode) {
        this.mode = mode;
    }

    public Mode mode() {
        return mode;
    }

    public void add(Outcome outcome, Preview preview) {
        Snapshot snapshot = outcome.snapshot();
        // A hostname that staff have blocked has no route in any mode.
        if (snapshot.winner().isEmpty() || outcome.reports().get(0).status().state() == HostnameStatus.State.BLOCKED) {
            return;
        }
        String operator = snapshot.config().operator();
        counts.merge(operator, 1, Integer::sum);
        obstacle(snapshot, outcome, preview)
                .ifPresent(why -> blocked.computeIfAbsent(operator, unused -> new ArrayList<>())
                        .add(new Blocked(snapshot.hostname(), why)));
    }

    public int blockedCount() {
        return blocked.values().stream().mapToInt(List::size).sum();
    }

    public List<Operator> operators() {
        return counts.entrySet().stream()
                .map(each ->
                        new Operator(each.getKey(), each.getValue(), blocked.getOrDefault(each.getKey(), List.of())))
                .toList();
    }

    private Optional<String> obstacle(Snapshot snapshot, Outcome outcome, Preview preview) {
        HostnameReport report = outcome.reports().get(0);
        if (!snapshot.config().accepted()) {
            return Optional.of("Its routes keep their kind, because its HostnameOperator is not in effect.");
        }
        if (kindsAfter(report, preview).equals(Set.copyOf(mode.kinds()))) {
            return mode.kinds().stream()
                    .map(snapshot.config()::parentRef)
                    .filter(parent -> snapshot.parents().isMissing(parent))
                    .findFirst()
                    .map(parent -> "Nothing would admit its route, because " + parent + " does not exist.")
                    .or(() -> preview.changes().isEmpty() ? notServed(report) : Optional.empty());
        }
        return Optional.of(outcome.plan().pruning().deletions().stream()
                .filter(deletion ->
                        deletion.obstacle() != null && report.progress().blocked())
                .findFirst()
                .map(PendingDeletion::describe)
                .or(() -> preview.waiting().stream().findFirst())
                .orElse(report.status().message()));
    }

    /** A route can be admitted and still serve nobody, as while its allow-list is not in force. */
    private static Optional<String> notServed(HostnameReport report) {
        return Stream.of(Condition.ROUTED, Condition.ADMITTED)
                .flatMap(type -> Condition.find(report.status().conditions(), type).stream())
                .filter(condition -> condition.status() != Condition.Status.TRUE)
                .findFirst()
                .map(Condition::message);
    }

    private static Set<Kind> kindsAfter(HostnameReport report, Preview preview) {
        Set<Kind> kinds = report.subject().routes().stream()
                .filter(route -> preview.changes().stream().noneMatch(change -> deletes(change, route)))
                .map(Meta::kind)
                .collect(toCollection(HashSet::new));
        Kind.ROUTES.stream()
                .filter(kind -> preview.changes().stream()
                        .anyMatch(change -> change.action().equals("create")
                                && change.kind().equals(kind.toString())))
                .forEach(kinds::add);
        return kinds;
    }

    private static boolean deletes(Preview.Change change, Meta route) {
        return change.action().equals("delete")
                && change.kind().equals(route.kind().toString())
                && change.namespace().equals(route.namespace());
    }
}
