package hostnameoperator.proxy.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.GatewayClass;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import java.util.Optional;

/** The Gateway API's own CORS filter. A Gateway that does not know it would stop serving the route. */
public final class CorsFilter {
    /** Staff may add such a filter too, so this annotation says that the route's one is ours. */
    private static final String ANNOTATION = "/metadata/annotations/hostname.akash.network~1cors-filter";

    private CorsFilter() {}

    public static Answer enforce(GatewayRoute route, Enforcement.Builder plan) {
        Optional<HostnamePolicy.Cors> cors = route.settings().value(HostnamePolicy.Spec::cors);
        Optional<GatewayClass> gatewayClass = route.host().snapshot().parents().gatewayClass(route.gateway());
        Route current = route.current();
        boolean ours = current != null && isOurs(current.json());
        if (!ours
                && current != null
                && current.json().at("/spec/rules/0/filters").valueStream().anyMatch(CorsFilter::is)) {
            return Answer.cannot("the route has a CORS filter that is not ours");
        }
        if (cors.isPresent() && gatewayClass.map(GatewayClass::supportsCors).orElse(ours)) {
            plan.editRoute(json -> add(json, cors.get()));
            return Answer.IN_FORCE;
        }
        plan.editRoute(CorsFilter::remove);
        return Answer.cannot("the GatewayClass does not list the feature HTTPRouteCORS");
    }

    public static boolean isOurs(JsonNode route) {
        return !route.at(ANNOTATION).isMissingNode();
    }

    public static boolean is(JsonNode filter) {
        return filter.path("type").asText().equals("CORS");
    }

    public static void remove(ObjectNode route) {
        if (isOurs(route)) {
            JsonTrees.set(route, ANNOTATION, null);
            for (JsonNode rule : route.at("/spec/rules")) {
                ArrayNode filters = rule.withArray("/filters");
                if (filters.removeIf(CorsFilter::is).isEmpty()) {
                    ((ObjectNode) rule).remove("filters");
                }
            }
        }
    }

    private static void add(ObjectNode route, HostnamePolicy.Cors cors) {
        JsonTrees.set(route, ANNOTATION, "true");
        for (JsonNode rule : route.at("/spec/rules")) {
            ArrayNode filters = rule.withArray("/filters");
            var filter = (ObjectNode)
                    filters.valueStream().filter(CorsFilter::is).findFirst().orElseGet(filters::addObject);
            describe(filter.put("type", "CORS").putObject("cors"), cors)
                    .put("maxAge", (int) SiteSettings.CORS_MAX_AGE.toSeconds());
        }
    }

    /** Sets the fields that the filter shares with Envoy Gateway's SecurityPolicy. */
    public static ObjectNode describe(ObjectNode target, HostnamePolicy.Cors cors) {
        // The CRD refuses a repeated entry, and any other origin beside "*".
        cors.allowOrigins().stream()
                .filter(origin -> origin.equals("*") || !cors.allowOrigins().contains("*"))
                .distinct()
                .forEach(target.putArray("allowOrigins")::add);
        cors.methods().stream().distinct().forEach(target.putArray("allowMethods")::add);
        cors.headers().stream().distinct().forEach(target.putArray("allowHeaders")::add);
        return cors.credentials() ? target.put("allowCredentials", true) : target;
    }
}
