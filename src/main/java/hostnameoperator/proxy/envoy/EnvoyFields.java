package hostnameoperator.proxy.envoy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.core.PolicyField;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.CorsFilter;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.GatewayRoute;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Answers for each field of a HostnamePolicy, and shapes those that the BackendTrafficPolicies carry. */
record EnvoyFields(GatewayRoute route) {
    /** Staff may set the same paths by hand, so an annotation marks each value of ours. */
    private enum Part {
        /** Envoy then speaks HTTP/2 to the backend whenever the client does, as a gRPC client always does. */
        PROTOCOL(PolicyField.BACKEND_PROTOCOL, "backend-protocol", "/spec/useClientProtocol"),
        RATE(PolicyField.RATE_LIMIT, "rate-limit", "/spec/rateLimit/local"),
        CONNECTIONS(PolicyField.MAX_CONNECTIONS, "max-connections", "/spec/circuitBreaker");

        private final PolicyField field;
        private final String mark;
        private final String path;

        Part(PolicyField field, String annotation, String path) {
            this.field = field;
            this.mark = "/metadata/annotations/hostname.akash.network~1" + annotation;
            this.path = path;
        }
    }

    private record Value(String mark, Object json) {}

    Function<PolicyField, Answer> enforce(Enforcement.Builder plan) {
        var policy = new SecurityPolicy(route);
        Answer security = policy.enforce();
        plan.editRoute(CorsFilter::remove);
        if (route.settings().redirects(Kind.HTTP_ROUTE)) {
            plan.editRoute(EnvoyRules::addRedirect);
        }
        return field -> switch (field) {
            case ALLOW_FROM, DENY_FROM -> security;
            case CORS -> policy.corsObstacle().map(Answer::cannot).orElse(security);
            case HTTPS_REDIRECT -> route.settings().aboutRedirect(Kind.HTTP_ROUTE, Answer.IN_FORCE);
            case RATE_LIMIT -> answer(Part.RATE);
            case MAX_CONNECTIONS -> answer(Part.CONNECTIONS);
            case BACKEND_PROTOCOL -> answer(Part.PROTOCOL);
        };
    }

    void applyTo(ObjectNode policy) {
        for (Part part : Part.values()) {
            Optional<Value> value = wanted(part);
            if (value.isPresent() || !policy.at(part.mark).isMissingNode()) {
                JsonTrees.set(policy, part.mark, value.map(Value::mark).orElse(null));
                JsonTrees.set(policy, part.path, value.map(Value::json).orElse(null));
            }
        }
    }

    private Answer answer(Part part) {
        Optional<String> obstacle = obstacle(part);
        Optional<Extension> policy = own().filter(found -> found.json()
                .at(part.mark)
                .asText()
                .equals(wanted(part).map(Value::mark).orElse(null)));
        Optional<ConditionResult> accepted = policy.flatMap(Extension::currentAcceptance);
        if (obstacle.isPresent() || (policy.isEmpty() && route.current() != null)) {
            return Answer.cannot(obstacle.orElse("its BackendTrafficPolicy cannot be written"));
        }
        if (accepted.filter(ConditionResult::isFalse).isPresent()) {
            return Answer.cannot("the Gateway rejected its BackendTrafficPolicy");
        }
        if (accepted.filter(ConditionResult::isTrue).isEmpty()) {
            return Answer.awaiting(EnvoyPlanner.UNREPORTED);
        }
        return part == Part.RATE
                ? Answer.adjusted("Envoy counts HTTP and HTTPS apart, and may count each method apart")
                : Answer.IN_FORCE;
    }

    private Optional<Value> wanted(Part part) {
        if (!route.settings().asksFor(part.field) || obstacle(part).isPresent()) {
            return Optional.empty();
        }
        return switch (part) {
            case PROTOCOL -> Optional.of(new Value("h2c", true));
            case RATE -> route.host().policy().requestsPerSecond().map(EnvoyFields::rateLimit);
            case CONNECTIONS ->
                route.settings().value(HostnamePolicy.Spec::maxConnections).map(EnvoyFields::circuitBreaker);
        };
    }

    private static Value rateLimit(int rate) {
        Map<String, Object> limit = new TreeMap<>(Map.of("requests", rate, "unit", "Second"));
        // Envoy's headers would replace those of the tenant's program.
        Map<String, Object> rule = new TreeMap<>(Map.of("limit", limit, "xRateLimitHeaders", "Off"));
        return new Value(Integer.toString(rate), Map.of("rules", List.of(rule)));
    }

    /** A WebSocket counts as a request too, so a higher limit on connections alone would not let more in. */
    private static Value circuitBreaker(int most) {
        Map<String, Integer> limits = new TreeMap<>();
        Stream.of("maxConnections", "maxPendingRequests", "maxParallelRequests", "maxParallelRetries")
                .forEach(name -> limits.put(name, most));
        return new Value(Integer.toString(most), limits);
    }

    /** A tenant's value must not replace staff's. A merged policy of the type Global ignores a local limit. */
    private Optional<String> obstacle(Part part) {
        boolean tenants = route.host().policy().isTenants(part.field);
        return Stream.concat(
                        own().filter(policy -> policy.json().at(part.mark).isMissingNode()).stream(),
                        EnvoyPlanner.onGateway(TrafficPolicy.KIND, route))
                .filter(policy -> part == Part.RATE
                        && (isGlobal(policy.json())
                                || (tenants && !policy.json().at(part.path).isMissingNode())))
                .map(policy -> policy.ref() + " has a rate limit of its own")
                .findFirst();
    }

    private static boolean isGlobal(JsonNode policy) {
        return policy.at("/spec/rateLimit/type").asText().equals("Global");
    }

    private Optional<Extension> own() {
        return route.extension(TrafficPolicy.KIND, route.ref().name());
    }
}
