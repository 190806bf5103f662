package hostnameoperator.preview;

import static hostnameoperator.text.Text.quote;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.HttpRouteAdapter;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Snapshot;
import hostnameoperator.proxy.GatewayImplementations;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What staff have put into the parts of a route and its filters that the operator rewrites. */
public final class HandEdits {
    private static final Pattern OUR_PATHS =
            Pattern.compile("/|/\\.hostname-operator/.*|" + Pattern.quote(HttpRouteAdapter.ACME_PATH) + ".*");

    private HandEdits() {}

    /** One phrase for each host, path, match and backend that an update removes. */
    static List<String> dropped(Route before, JsonNode after) {
        Set<String> kept = extras(after).collect(toSet());
        return extras(before.json())
                .filter(extra -> !kept.contains(extra))
                .distinct()
                .toList();
    }

    private static Stream<String> extras(JsonNode route) {
        JsonNode spec = route.path("spec");
        JsonNode rules = spec.path("rules");
        Stream<String> hosts = Stream.concat(
                        spec.path("hostnames").valueStream(),
                        rules.valueStream().map(rule -> rule.path("host")))
                .map(JsonNode::asText)
                .filter(host -> !host.isEmpty()
                        && !host.equals(route.at("/metadata/name").asText()))
                .map(host -> "the host " + quote(host));
        List<JsonNode> matches = rules.valueStream()
                .filter(rule -> !rule.path("name").asText().equals(HttpRouteAdapter.REDIRECT_RULE))
                .flatMap(rule -> Stream.concat(
                        rule.at("/http/paths").valueStream(),
                        rule.path("matches").valueStream()))
                .toList();
        Stream<String> paths = matches.stream()
                .map(match -> match.at("/path/value").asText(match.path("path").asText("/")))
                .filter(OUR_PATHS.asMatchPredicate().negate())
                .map(path -> "the path " + quote(path));
        // Envoy's form of a route has a match on the method.
        Stream<String> conditions = Stream.of("headers", "queryParams")
                .filter(field -> matches.stream().anyMatch(match -> match.has(field)))
                .map(field -> "a match on " + field);
        Stream<String> backends = rules.valueStream()
                .flatMap(rule -> rule.path("backendRefs").valueStream().skip(1))
                .map(backend -> "the backend " + quote(backend.path("name").asText()));
        return Stream.of(hosts, paths, conditions, backends).flatMap(each -> each);
    }

    /** The directives in the filters of ours, or of the Go operator, that neither of them writes. */
    public static List<String> inFilters(Snapshot snapshot) {
        return snapshot.routes().stream()
                .flatMap(route -> GatewayImplementations.extensionsOf(route.ref(), snapshot.extensions()).stream())
                .flatMap(extension ->
                        GatewayImplementations.all().stream().flatMap(each -> each.addedByHand(extension).stream()))
                .toList();
    }
}
