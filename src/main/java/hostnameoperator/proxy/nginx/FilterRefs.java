package hostnameoperator.proxy.nginx;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** An HTTPRoute's references to SnippetsFilters. */
final class FilterRefs {
    private static final String GROUP = NginxKinds.SNIPPETS_FILTER.group();
    private static final String KIND = NginxKinds.SNIPPETS_FILTER.toString();

    private FilterRefs() {}

    /** The names of the filters that a route refers to. */
    static Set<String> of(Route route) {
        return route.json()
                .at("/spec/rules")
                .valueStream()
                .flatMap(rule -> rule.path("filters").valueStream())
                .flatMap(filter -> name(filter).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static boolean isOnEveryRule(Route route, String filter) {
        return route.json()
                .at("/spec/rules")
                .valueStream()
                .allMatch(rule -> rule.path("filters")
                        .valueStream()
                        .anyMatch(each -> name(each).equals(Optional.of(filter))));
    }

    /** Adds and removes references on each rule. All other filters stay. */
    static RouteEdit edit(Set<String> attach, Set<String> detach) {
        return route -> {
            if (!attach.isEmpty() || !detach.isEmpty()) {
                route.at("/spec/rules").forEach(rule -> edit((ObjectNode) rule, attach, detach));
            }
        };
    }

    private static void edit(ObjectNode rule, Set<String> attach, Set<String> detach) {
        ArrayNode filters = rule.withArray("/filters");
        Set<String> missing = new TreeSet<>(attach);
        // A second reference to our filter is removed too, because it would repeat the directives.
        filters.removeIf(filter -> name(filter)
                .filter(name -> detach.contains(name) || (attach.contains(name) && !missing.remove(name)))
                .isPresent());
        missing.forEach(name -> filters.addObject()
                .put("type", "ExtensionRef")
                .putObject("extensionRef")
                .put("group", GROUP)
                .put("kind", KIND)
                .put("name", name));
        if (filters.isEmpty()) {
            rule.remove("filters");
        }
    }

    private static Optional<String> name(JsonNode filter) {
        return Optional.of(filter.path("extensionRef"))
                .filter(ref -> ref.path("group").asText().equals(GROUP)
                        && ref.path("kind").asText().equals(KIND))
                .map(ref -> ref.path("name").asText());
    }
}
