package hostnameoperator.core;

import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The changes that steps ask for, by the kind of route. They become part of the one write to that route. */
public record RouteEdits(List<Map.Entry<Kind, RouteEdit>> entries) {
    public static final RouteEdits NONE = new RouteEdits(List.of());

    public static RouteEdits merge(RouteEdits... steps) {
        return new RouteEdits(
                Stream.of(steps).flatMap(step -> step.entries.stream()).toList());
    }

    public RouteEdits and(Kind route, List<RouteEdit> edits) {
        return merge(
                this,
                new RouteEdits(
                        edits.stream().map(edit -> Map.entry(route, edit)).toList()));
    }

    public List<RouteEdit> on(Kind route) {
        return entries.stream()
                .filter(entry -> entry.getKey() == route)
                .map(Map.Entry::getValue)
                .toList();
    }
}
