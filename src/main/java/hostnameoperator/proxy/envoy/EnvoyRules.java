package hostnameoperator.proxy.envoy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.HttpRouteAdapter;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of an HTTPRoute on Envoy Gateway. */
final class EnvoyRules {
    /** The name of the second rule, which matches the methods that are safe to repeat. */
    static final String IDEMPOTENT = "idempotent";

    private static final List<String> IDEMPOTENT_METHODS = List.of("GET", "HEAD", "OPTIONS", "PUT", "DELETE", "TRACE");

    private EnvoyRules() {}

    static RouteEdit of(boolean splitByMethod) {
        return route -> {
            // Envoy's default would cut every response off after 15 s.
            HttpRouteAdapter.mainRule(route).withObject("/timeouts").put("request", HttpRouteAdapter.NO_TIMEOUT);
            setIdempotentRule(route, splitByMethod);
        };
    }

    /** Keeps the second rule if the route has it. */
    static RouteEdit keep(@Nullable Route current) {
        return route -> setIdempotentRule(route, current != null && hasIdempotentRule(current));
    }

    static boolean areOn(Route route) {
        return hasIdempotentRule(route)
                || route.json().at("/spec/rules/0/timeouts/request").asText().equals(HttpRouteAdapter.NO_TIMEOUT);
    }

    private static boolean hasIdempotentRule(Route route) {
        return route.json().at("/spec/rules").valueStream().anyMatch(EnvoyRules::isIdempotentRule);
    }

    private static boolean isIdempotentRule(JsonNode rule) {
        return rule.path("name").asText().equals(IDEMPOTENT);
    }

    /** The second rule is a copy of the first, so that a filter which staff added there applies to every method. */
    private static void setIdempotentRule(ObjectNode route, boolean wanted) {
        ObjectNode main = HttpRouteAdapter.mainRule(route);
        if (isIdempotentRule(main)) {
            main.remove("name");
        }
        ArrayNode rules = route.withArray("/spec/rules");
        rules.removeIf(EnvoyRules::isIdempotentRule);
        if (wanted) {
            ObjectNode rule = main.deepCopy().put("name", IDEMPOTENT);
            ArrayNode matches = rule.putArray("matches");
            IDEMPOTENT_METHODS.forEach(method ->
                    matches.add(main.withObject("/matches/0").deepCopy().put("method", method)));
            rules.add(rule);
        }
    }
}
