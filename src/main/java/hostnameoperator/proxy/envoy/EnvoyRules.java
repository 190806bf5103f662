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

    /** Unlike 301, it keeps the method and the body. */
    private static final int PERMANENT_REDIRECT = 308;

    private static final int RAISED_WEIGHT = 2;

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

    /**
     * A route serves all its listeners with the same rules, so this one matches on the header that Envoy sets. It is
     * the last and has no backend, so no cluster changes with it. A regular expression ranks above the other rules'
     * prefix.
     */
    static void addRedirect(ObjectNode route) {
        ObjectNode rule = route.withArray("/spec/rules").addObject().put("name", HttpRouteAdapter.REDIRECT_RULE);
        ObjectNode match = rule.putArray("matches").addObject();
        match.putObject("path").put("type", "RegularExpression").put("value", notBelow(HttpRouteAdapter.ACME_PATH));
        match.putArray("headers")
                .addObject()
                .put("type", "Exact")
                .put("name", "X-Forwarded-Proto")
                .put("value", "http");
        rule.putArray("filters")
                .addObject()
                .put("type", "RequestRedirect")
                .putObject("requestRedirect")
                .put("scheme", "https")
                .put("statusCode", PERMANENT_REDIRECT);
    }

    /** RE2 has no look-ahead. So at each character of the prefix, the path must end, differ, or go on to the next. */
    static String notBelow(String prefix) {
        char first = prefix.charAt(0);
        return "(|[^" + first + "].*" + (prefix.length() == 1 ? "" : "|[" + first + "]" + notBelow(prefix.substring(1)))
                + ")";
    }

    /** A rule has one backend, so its weight changes nothing for visitors. */
    static void raiseWeight(ObjectNode route) {
        route.at("/spec/rules")
                .forEach(rule -> rule.path("backendRefs")
                        .forEach(backend -> ((ObjectNode) backend).put("weight", RAISED_WEIGHT)));
    }

    static boolean hasRaisedWeight(Route route) {
        return route.json().at("/spec/rules/0/backendRefs/0/weight").asInt() == RAISED_WEIGHT;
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
