package hostnameoperator.proxy.envoy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.text.Digests;
import java.util.HexFormat;
import java.util.stream.Stream;

/**
 * A BackendTrafficPolicy that a route should have.
 *
 * @param idempotentOnly whether it targets the rule for idempotent methods, and not the whole route
 * @param merge whether it must be merged with the Gateway's own policy, which it would otherwise replace
 */
record TrafficPolicy(Ref route, boolean idempotentOnly, EnvoySettings settings, boolean merge) {
    static final Kind KIND =
            Kind.extension("gateway.envoyproxy.io/v1alpha1", "BackendTrafficPolicy", "backendtrafficpolicies");

    private static final String HASH_LABEL = "akash.network/route-hash";
    private static final String NAME_ANNOTATION = "akash.network/route-name";
    private static final String SUFFIX = "-" + EnvoyRules.IDEMPOTENT;
    private static final int HASH_DIGITS = 16;
    private static final int HASH_DIGITS_IN_NAME = 8;

    /** The annotation decides, because {@code a.org-idempotent} has a policy named like one of {@code a.org}. */
    static boolean belongsTo(Extension policy, Ref route) {
        String name = policy.meta().name();
        return policy.meta().kind() == KIND
                && (name.equals(route.name()) || name.equals(idempotentName(route.name())))
                && (policy.json()
                                .at("/metadata/annotations")
                                .path(NAME_ANNOTATION)
                                .asText()
                                .equals(route.name())
                        || (policy.hasLeaseLabels() && policy.targets(route)));
    }

    Ref ref() {
        return new Ref(KIND, route.namespace(), idempotentOnly ? idempotentName(route.name()) : route.name());
    }

    private static String idempotentName(String route) {
        if (route.length() + SUFFIX.length() <= Hostnames.MAX_LENGTH) {
            return route + SUFFIX;
        }
        String tail = "-" + hash(route).substring(0, HASH_DIGITS_IN_NAME) + SUFFIX;
        return route.substring(0, Hostnames.MAX_LENGTH - tail.length()).replaceAll("[.-]+$", "") + tail;
    }

    private static String hash(String route) {
        return HexFormat.of().formatHex(Digests.of("SHA-256", route), 0, HASH_DIGITS / 2);
    }

    /** Whether two versions differ in what Envoy keeps in a cluster, and not in a route. */
    static boolean changesCluster(JsonNode before, JsonNode after) {
        return Stream.of("/spec/timeout/tcp", "/spec/useClientProtocol", "/spec/circuitBreaker")
                .anyMatch(path -> !before.at(path).equals(after.at(path)));
    }

    /** Sets the fields that we own, apart from the lease's labels and the owner. All others stay. */
    void applyTo(ObjectNode policy) {
        policy.withObject("/metadata/labels").put(HASH_LABEL, hash(route.name()));
        policy.withObject("/metadata/annotations").put(NAME_ANNOTATION, route.name());

        ObjectNode spec = policy.withObject("/spec");
        spec.remove("targetRef");
        ObjectNode target = JsonTrees.target(JsonTrees.only(spec, "targetRefs", any -> true), route);
        JsonTrees.set(target, "/sectionName", idempotentOnly ? EnvoyRules.IDEMPOTENT : null);
        JsonTrees.set(spec, "/timeout/tcp/connectTimeout", GatewayDurations.format(settings.connectTimeout()));
        JsonTrees.set(spec, "/timeout/http/streamIdleTimeout", GatewayDurations.format(settings.idleTimeout()));
        if (settings.retries() == 0) {
            spec.remove("retry");
        } else {
            JsonTrees.set(spec, "/retry/numRetries", settings.retries());
            JsonTrees.set(spec, "/retry/retryOn/triggers", settings.triggers());
            JsonTrees.set(
                    spec,
                    "/retry/retryOn/httpStatusCodes",
                    settings.statusCodes().isEmpty() ? null : settings.statusCodes());
        }
        // It is never removed, so that no tenant escapes the Gateway's policy while staff replace that.
        if (merge && !spec.has("mergeType")) {
            spec.put("mergeType", "StrategicMerge");
        }
    }
}
