package hostnameoperator.proxy.envoy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.net.Clients;
import hostnameoperator.proxy.spi.GatewayRoute;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rules of a SecurityPolicy. They replace those of the Gateway's own, so those are copied where they must hold. */
record Authorization(GatewayRoute route) {
    private static final String ALLOW = "Allow";
    private static final String DENY = "Deny";

    /** At least the clients that these rules serve. The first rule that matches decides. */
    static Clients served(JsonNode authorization) {
        JsonNode first = authorization.at("/rules/0");
        boolean deniesRanges = is(DENY, first)
                && !first.has("operation")
                && first.path("principal").size() == 1;
        List<JsonNode> allowing = authorization
                .path("rules")
                .valueStream()
                .filter(rule -> !is(DENY, rule))
                .toList();
        boolean listsAll = authorization.path("defaultAction").asText().equals(DENY)
                && allowing.stream().noneMatch(rule -> ranges(rule).isEmpty());
        return new Clients(
                listsAll
                        ? allowing.stream()
                                .flatMap(rule -> ranges(rule).stream())
                                .toList()
                        : null,
                deniesRanges ? ranges(first) : List.of());
    }

    /** No list of rules says that a client must be in two allow-lists, or has other rules for each listener. */
    Optional<String> obstacle() {
        boolean allows = route.settings().wanted().allow() != null;
        List<Extension> inherited = inherited();
        boolean differ = inherited.stream().map(Authorization::of).distinct().count() > 1;
        return inherited.stream()
                .filter(policy -> isTooLarge(policy)
                        || differ
                        || (!onlyDenies(of(policy))
                                && (allows || !listenersOf(policy).contains(""))))
                .map(policy -> "that would replace the authorization rules of " + policy.ref())
                .findFirst();
    }

    void addTo(ObjectNode spec) {
        route.settings().clients().ifPresent(clients -> {
            List<JsonNode> inherited =
                    inherited().stream().map(Authorization::of).distinct().toList();
            boolean open = clients.allow() == null && inherited.stream().allMatch(Authorization::allowsByDefault);
            ArrayNode rules = spec.putObject("authorization")
                    .put("defaultAction", open ? ALLOW : DENY)
                    .putArray("rules");
            add(rules, DENY, clients.deny());
            inherited.forEach(other -> other.path("rules").forEach(rule -> rules.add(rule.<JsonNode>deepCopy())));
            add(rules, ALLOW, clients.allow() == null ? List.of() : clients.allow());
        });
    }

    private List<Extension> inherited() {
        return EnvoyPlanner.onGateway(SecurityPolicy.KIND, route)
                .filter(policy -> route.settings().clients().isPresent()
                        && !route.settings().replacesListsByHand())
                .filter(policy -> isTooLarge(policy)
                        || (!of(policy).isMissingNode()
                                && listenersOf(policy).stream().anyMatch(this::hasRoute)))
                .toList();
    }

    /** An empty name stands for all. Only the policy's status tells whether its selector matches the Gateway. */
    private List<String> listenersOf(Extension policy) {
        Stream<JsonNode> targets = policy.targets(route.gateway().ref())
                ? policy.targetRefs()
                : policy.json().at("/status/ancestors").valueStream().map(status -> status.path("ancestorRef"));
        return targets.filter(target -> JsonTrees.names(target, route.gateway().ref()))
                .map(target -> target.path("sectionName").asText())
                .toList();
    }

    private boolean hasRoute(String listener) {
        String only = route.gateway().listener();
        return listener.isEmpty()
                || (only.isEmpty()
                        ? route.host().snapshot().parents().gateway(route.gateway()).stream()
                                .flatMap(gateway -> gateway.listeners().stream())
                                .anyMatch(each -> each.name().equals(listener)
                                        && !each.ownNamespaceOnly()
                                        && each.matches(route.ref().name()))
                        : only.equals(listener));
    }

    private static void add(ArrayNode rules, String action, List<String> ranges) {
        if (!ranges.isEmpty()) {
            ranges.forEach(rules.addObject()
                    .put("action", action)
                    .putObject("principal")
                    .putArray("clientCIDRs")::add);
        }
    }

    /** Of such a policy, the cache has only the targets. */
    private static boolean isTooLarge(Extension policy) {
        return !policy.json().has("status")
                && policy.document().partial()
                && policy.json()
                        .path("spec")
                        .propertyStream()
                        .allMatch(field -> field.getKey().startsWith("target"));
    }

    private static JsonNode of(Extension policy) {
        return policy.json().at("/spec/authorization");
    }

    private static boolean onlyDenies(JsonNode authorization) {
        return allowsByDefault(authorization)
                && authorization.path("rules").valueStream().allMatch(rule -> is(DENY, rule));
    }

    private static boolean allowsByDefault(JsonNode authorization) {
        return authorization.path("defaultAction").asText().equals(ALLOW);
    }

    private static boolean is(String action, JsonNode rule) {
        return rule.path("action").asText().equals(action);
    }

    private static List<String> ranges(JsonNode rule) {
        return rule.at("/principal/clientCIDRs")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
