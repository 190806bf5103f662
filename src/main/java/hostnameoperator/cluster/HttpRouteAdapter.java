package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.RouteReason;
import hostnameoperator.resource.Meta;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads and shapes an HTTPRoute. Fields that the API server defaults are written out, so that they never differ. */
public final class HttpRouteAdapter implements RouteAdapter {
    /** The value that turns a rule's timeout off. */
    public static final String NO_TIMEOUT = "0s";

    /** The name of the rule that redirects to HTTPS. */
    public static final String REDIRECT_RULE = "https-redirect";

    /** Certificate authorities ask for the paths below this one over plain HTTP. */
    public static final String ACME_PATH = "/.well-known/acme-challenge/";

    /** A path that no visitor asks for. */
    private static final String UNUSED_PATH = "/.hostname-operator/not-serving";

    /** The rule that {@link #shape} keeps. An implementation's edits start from it. */
    public static ObjectNode mainRule(ObjectNode route) {
        return route.withObject("/spec/rules/0");
    }

    /** Removes a request timeout of {@code 0s}, which means none. Any other value is staff's, and stays. */
    public static void removeDisabledTimeout(ObjectNode route) {
        ObjectNode rule = mainRule(route);
        if (rule.at("/timeouts/request").asText().equals(NO_TIMEOUT)) {
            JsonTrees.set(rule, "/timeouts/request", null);
        }
    }

    /** Makes the route match no real request. Its backends stay, and so a proxy keeps its connections to them. */
    public static void drain(ObjectNode route) {
        route.at("/spec/rules").findValues("matches").stream()
                .flatMap(JsonNode::valueStream)
                .forEach(match -> match.withObject("/path").put("type", "Exact").put("value", UNUSED_PATH));
    }

    /** Makes the route match no real request, and leaves it no backends. */
    public static void makePlaceholder(ObjectNode route) {
        drain(route);
        route.at("/spec/rules").forEach(rule -> ((ObjectNode) rule).remove("backendRefs"));
    }

    @Override
    public void shape(ObjectNode route, RouteSpec spec) {
        if (spec.parentRef() != null) {
            ParentRefs.attach(route, spec.parentRef());
        }
        ProviderHost.Declaration declared = spec.declaration();
        ObjectNode httpRoute = route.withObject("/spec");
        httpRoute.putArray("hostnames").add(declared.hostname());

        Predicate<JsonNode> isService = ref -> ref.path("name").asText().equals(declared.serviceName());
        Predicate<JsonNode> isRoot = match -> match.at("/path/value").asText().equals("/") && !match.has("method");
        ObjectNode rule = JsonTrees.only(
                httpRoute,
                "rules",
                r -> r.path("backendRefs").valueStream().anyMatch(isService)
                        && r.path("matches").valueStream().anyMatch(isRoot));
        JsonTrees.only(rule, "matches", isRoot)
                .remove(List.of("headers", "queryParams", "method"))
                .withObject("/path")
                .put("type", "PathPrefix")
                .put("value", "/");
        JsonTrees.only(rule, "backendRefs", isService)
                .put("group", "")
                .put("kind", "Service")
                .put("name", declared.serviceName())
                .put("port", declared.externalPort())
                .put("weight", 1)
                .remove("namespace");
    }

    @Override
    public List<String> hostnames(JsonNode route) {
        return route.at("/spec/hostnames").valueStream().map(JsonNode::asText).toList();
    }

    @Override
    public Optional<ParentRef> parentRef(JsonNode route) {
        return ParentRefs.ours(route);
    }

    @Override
    public boolean everAdmitted(JsonNode route) {
        return JsonTrees.result(newest(ourParentStatuses(route), Condition.ACCEPTED))
                .isTrue();
    }

    @Override
    public ConditionResult admission(JsonNode route, Meta meta, Optional<String> controller) {
        // After a Gateway changes its class, the former controller's status stays on the route.
        List<JsonNode> statuses = ourParentStatuses(route).stream()
                .filter(status -> controller.stream()
                        .allMatch(status.path("controllerName").asText()::equals))
                .toList();
        List<ConditionResult> current = Stream.of(Condition.ACCEPTED, "ResolvedRefs")
                .map(type -> newest(statuses, type))
                .filter(condition -> JsonTrees.isCurrent(condition, meta))
                .map(JsonTrees::result)
                .toList();
        if (current.stream().filter(ConditionResult::isTrue).count() == 2) {
            return ConditionResult.ofTrue(RouteReason.ADMITTED, "The Gateway has accepted the HTTPRoute.");
        }
        return current.stream()
                .filter(ConditionResult::isFalse)
                .findFirst()
                .map(refusal -> refusal.withMessage("The Gateway does not serve the HTTPRoute (%s): %s"
                        .formatted(refusal.reason(), refusal.message())))
                .orElse(ConditionResult.unknown(
                        CommonReason.AWAITING_CONTROLLER,
                        "%s has not reported on the HTTPRoute yet. If this lasts, check its controller."
                                .formatted(parentRef(route)
                                        .map(parent -> parent.ref().toString())
                                        .orElse("The Gateway"))));
    }

    /**
     * The newest {@code Accepted} from our parent. Just after a change of parent, the former one still serves the
     * route.
     */
    static JsonNode lastReport(JsonNode route) {
        JsonNode ours = newest(ourParentStatuses(route), Condition.ACCEPTED);
        return ours.isMissingNode() ? newest(parentStatuses(route, any -> true), Condition.ACCEPTED) : ours;
    }

    private static List<JsonNode> ourParentStatuses(JsonNode route) {
        // If a Gateway has one listener, a controller may report under that listener's name though we named none.
        return ParentRefs.ours(route)
                .map(ours -> parentStatuses(
                        route,
                        parent -> ours.equals(parent)
                                || (ours.listener().isEmpty() && ours.ref().equals(parent.ref()))))
                .orElse(List.of());
    }

    private static List<JsonNode> parentStatuses(JsonNode route, Predicate<ParentRef> wanted) {
        return route.at("/status/parents")
                .valueStream()
                .filter(status -> ParentRefs.read(status.path("parentRef"), route)
                        .filter(wanted)
                        .isPresent())
                .toList();
    }

    /** The condition of this type that is about the latest generation, or a missing node. */
    private static JsonNode newest(List<JsonNode> statuses, String type) {
        return statuses.stream()
                .map(status -> JsonTrees.condition(status, type))
                .max(Comparator.comparingLong(
                        condition -> condition.path("observedGeneration").asLong()))
                .orElse(JsonNodeFactory.instance.missingNode());
    }
}
