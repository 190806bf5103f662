package hostnameoperator.route;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.ManagedAnnotations;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.ToolAnnotations;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.proxy.ingressnginx.PolicyAnnotations;
import hostnameoperator.tls.RouteTls;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What staff have added to a route by hand. Nothing else records it, so it would go with the route. */
record StaffSettings(Map<String, String> annotations, boolean tlsEntry) {
    private static final String OURS = "hostname.akash.network/";
    private static final int MOST_NAMED = 10;

    /** Our own marks, a tenant's options as we or the Go operator write them, and what describes only that object. */
    private static final Pattern NOT_A_SETTING = Pattern.compile(String.join(
            "|",
            Pattern.quote(OURS) + "(?!accept-loss$).*",
            "nginx\\.(ingress\\.kubernetes\\.io|org)/proxy-((read|send)-timeout|next-upstream(-timeout|-tries)?)",
            "nginx\\.ingress\\.kubernetes\\.io/proxy-body-size",
            "nginx\\.org/(client-max-body-size|proxy-buffer-size)",
            "kubernetes\\.io/ingress\\.class"));

    static StaffSettings of(Route route) {
        JsonNode json = PolicyAnnotations.withoutPolicy(route.json());
        Map<String, String> annotations = new TreeMap<>();
        json.at("/metadata/annotations").forEachEntry((key, value) -> annotations.put(key, value.asText()));
        List.copyOf(annotations.keySet()).stream()
                .filter(key -> key.startsWith(OURS) && key.endsWith("-annotations"))
                .forEach(list -> annotations.keySet().removeAll(new ManagedAnnotations(list).keys(json)));
        annotations.keySet().removeIf(NOT_A_SETTING.asMatchPredicate().or(ToolAnnotations::isRecord));
        return new StaffSettings(
                annotations, RouteTls.hasOtherEntry(json, route.meta().name()));
    }

    /** Names the settings that none of the remaining routes has, or is about to inherit. */
    Optional<String> missingFrom(List<RouteTarget> remaining) {
        List<StaffSettings> kept = remaining.stream().map(StaffSettings::keptBy).toList();
        List<String> keys = annotations.keySet().stream()
                .filter(key -> !key.startsWith(OURS))
                .filter(key -> kept.stream().noneMatch(other -> other.annotations.containsKey(key)))
                .toList();
        Stream<String> tls = tlsEntry && kept.stream().noneMatch(StaffSettings::tlsEntry)
                ? Stream.of("an entry in spec.tls")
                : Stream.empty();
        Stream<String> named = keys.stream().limit(MOST_NAMED).map(key -> "the annotation " + key);
        Stream<String> more =
                keys.size() > MOST_NAMED ? Stream.of(keys.size() - MOST_NAMED + " more annotations") : Stream.empty();
        return Optional.of(Stream.of(tls, named, more).flatMap(each -> each).collect(joining(", ")))
                .filter(text -> !text.isEmpty());
    }

    private static StaffSettings keptBy(RouteTarget target) {
        Route current = target.current();
        return current != null ? of(current) : new StaffSettings(target.inheritedAnnotations(), false);
    }
}
