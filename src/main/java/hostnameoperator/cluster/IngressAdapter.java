package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.RouteReason;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads and shapes an Ingress. */
final class IngressAdapter implements RouteAdapter {
    @Override
    public void shape(ObjectNode route, RouteSpec spec) {
        ObjectNode ingress = route.withObject("/spec");
        ParentRef parentRef = spec.parentRef();
        if (parentRef != null) {
            ingress.put("ingressClassName", parentRef.ref().name());
        }
        ProviderHost.Declaration declared = spec.declaration();
        ObjectNode rule =
                JsonTrees.only(ingress, "rules", r -> r.path("host").asText().equals(declared.hostname()));
        rule.put("host", declared.hostname());
        ObjectNode path = rootPath(rule.withArray("/http/paths"));
        path.put("path", "/").put("pathType", "Prefix");
        path.withObject("/backend").remove("resource");
        path.withObject("/backend/service").put("name", declared.serviceName());
        path.withObject("/backend/service/port")
                .put("number", declared.externalPort())
                .remove("name");
    }

    /** Removes all paths but ours, and those that cert-manager adds while it answers a challenge. */
    private static ObjectNode rootPath(ArrayNode paths) {
        Predicate<JsonNode> isChallenge = path -> path.path("path").asText().startsWith(HttpRouteAdapter.ACME_PATH);
        List<JsonNode> others = paths.valueStream().filter(isChallenge.negate()).toList();
        ObjectNode root = (ObjectNode) others.stream()
                .filter(path -> path.path("path").asText().equals("/"))
                .findFirst()
                .or(() -> others.stream().findFirst())
                .orElseGet(paths::addObject);
        int position = paths.valueStream().toList().indexOf(root);
        for (int i = paths.size() - 1; i >= 0; i--) {
            if (i != position && !isChallenge.test(paths.get(i))) {
                paths.remove(i);
            }
        }
        return root;
    }

    @Override
    public List<String> hostnames(JsonNode route) {
        return route.at("/spec/rules")
                .valueStream()
                .map(rule -> rule.path("host").asText())
                .toList();
    }

    @Override
    public Optional<ParentRef> parentRef(JsonNode route) {
        return Optional.ofNullable(route.at("/spec/ingressClassName").textValue())
                .map(ParentRef::ingressClass);
    }

    @Override
    public boolean everAdmitted(JsonNode route) {
        return !route.at("/status/loadBalancer/ingress").isEmpty();
    }

    @Override
    public ConditionResult admission(JsonNode route, Meta meta, Optional<String> controller) {
        return everAdmitted(route)
                ? ConditionResult.ofTrue(RouteReason.ADMITTED, "The Ingress has an address.")
                : ConditionResult.unknown(
                        CommonReason.AWAITING_CONTROLLER,
                        "The Ingress has no address yet. If this lasts, check that a controller serves its class.");
    }
}
