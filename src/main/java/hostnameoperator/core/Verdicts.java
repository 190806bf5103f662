package hostnameoperator.core;

import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdicts that steps have given on the routes of one hostname, in order. */
public record Verdicts(List<Entry> entries) {
    public static final Verdicts NONE = new Verdicts(List.of());

    /** {@code route} is null for every route of the hostname, in any lease. */
    public record Entry(@Nullable Ref route, Verdict verdict) {}

    public static Verdicts merge(Verdicts... steps) {
        return new Verdicts(
                Stream.of(steps).flatMap(step -> step.entries.stream()).toList());
    }

    public Verdicts and(Ref route, Verdict verdict) {
        return merge(this, new Verdicts(List.of(new Entry(route, verdict))));
    }

    public Verdicts andForAll(Verdict verdict) {
        return merge(this, new Verdicts(List.of(new Entry(null, verdict))));
    }

    /**
     * The verdict that decides whether the route is written or deleted. Of two that are as strict, the later one does.
     */
    public Verdict strictest(Ref route) {
        return on(route)
                .reduce(
                        Verdict.SERVE,
                        (earlier, later) -> later.strictness() >= earlier.strictness() ? later : earlier);
    }

    /** The latest verdict of one kind, even if a stricter one decides. */
    public <V extends Verdict> Optional<V> latest(Class<V> kind, Ref route) {
        return on(route).filter(kind::isInstance).map(kind::cast).reduce((earlier, later) -> later);
    }

    /** These edits, followed by the one that closes the route if it must be closed. */
    public List<RouteEdit> withClosure(Ref route, List<RouteEdit> edits) {
        return Stream.concat(edits.stream(), latest(Verdict.Close.class, route).map(Verdict.Close::edit).stream())
                .toList();
    }

    private Stream<Verdict> on(Ref route) {
        return entries.stream()
                .filter(entry -> entry.route == null || entry.route.equals(route))
                .map(Entry::verdict);
    }
}
