package hostnameoperator.proxy.ingressnginx;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.IngressClass;
import hostnameoperator.cluster.ManagedAnnotations;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.SiteSettings;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Maps a HostnamePolicy's fields to the annotations of ingress-nginx. A value that staff had under the same key is
 * saved on the Ingress, and comes back when the policy goes.
 */
public final class PolicyAnnotations {
    private static final String PREFIX = IngressOptionsPlanner.PREFIX;
    private static final String SAVED_PREFIX = "saved.hostname.akash.network/";
    private static final ManagedAnnotations ALLOW_LIST =
            new ManagedAnnotations("hostname.akash.network/allow-from-annotations");
    private static final ManagedAnnotations OTHERS =
            new ManagedAnnotations("hostname.akash.network/policy-annotations");

    private PolicyAnnotations() {}

    /** Returns the answer for each field. */
    static Function<PolicyField, Answer> enforce(SiteSettings settings, RouteTarget target, Enforcement.Builder plan) {
        Map<String, String> others = settings.unknown() ? written(target) : new TreeMap<>();
        Stream.of(PolicyField.values())
                .filter(settings::asksFor)
                .forEach(field -> others.putAll(annotationsOf(field, settings)));
        plan.editRoute(route -> override(route, OTHERS, others));
        settings.allowFrom()
                .ifPresent(cidrs -> plan.restrictRoute(route -> {
                    restore(route, ALLOW_LIST);
                    override(route, ALLOW_LIST, allowList(cidrs, route.at("/metadata/annotations")));
                }));
        return field -> answer(field, settings, target);
    }

    private static Map<String, String> annotationsOf(PolicyField field, SiteSettings settings) {
        return switch (field) {
            // Its annotations are a group of their own, because they are written even while the route is paused.
            case ALLOW_FROM -> Map.of();
            case CORS -> cors(settings.value(HostnamePolicy.Spec::cors).orElseThrow());
            case BACKEND_PROTOCOL -> Map.of(PREFIX + "backend-protocol", "GRPC");
        };
    }

    private static Answer answer(PolicyField field, SiteSettings settings, RouteTarget target) {
        RouteParents parents = settings.host().snapshot().parents();
        Optional<String> otherController = settings.parent(target)
                .flatMap(parents::ingressClass)
                .map(IngressClass::controller)
                .filter(controller -> !controller.contains("ingress-nginx"));
        if (otherController.isPresent()) {
            return Answer.cannot("its controller, " + otherController.get()
                    + ", is not known to read the annotations of ingress-nginx");
        }
        Capabilities capabilities = parents.capabilities();
        return switch (field) {
            case ALLOW_FROM ->
                target.current() == null && capabilities.hidden(Kind.INGRESS_CLASS)
                        ? Answer.cannot("its controller is not known while "
                                + capabilities.obstacle(Kind.INGRESS_CLASS).orElseThrow())
                        : Answer.IN_FORCE;
            case CORS, BACKEND_PROTOCOL -> Answer.IN_FORCE;
        };
    }

    /**
     * Every version reads the older key. The newer one beats it, and {@code satisfy: any} lets a password do instead.
     */
    private static Map<String, String> allowList(List<String> cidrs, JsonNode existing) {
        String list = String.join(",", cidrs);
        Map<String, String> annotations =
                new TreeMap<>(Map.of(PREFIX + "allowlist-source-range", list, PREFIX + "satisfy", "all"));
        annotations.keySet().removeIf(key -> !existing.has(key));
        annotations.put(PREFIX + "whitelist-source-range", list);
        return annotations;
    }

    /** Each value is written, because ingress-nginx allows credentials by default. */
    private static Map<String, String> cors(HostnamePolicy.Cors cors) {
        return Map.of(
                PREFIX + "enable-cors", "true",
                PREFIX + "cors-allow-origin", String.join(",", cors.allowOrigins()),
                PREFIX + "cors-allow-methods", String.join(",", cors.methods()),
                PREFIX + "cors-allow-headers", String.join(",", cors.headers()),
                PREFIX + "cors-allow-credentials", Boolean.toString(cors.credentials()),
                PREFIX + "cors-max-age", Long.toString(SiteSettings.CORS_MAX_AGE.toSeconds()));
    }

    private static Map<String, String> written(RouteTarget target) {
        Map<String, String> annotations = new TreeMap<>();
        if (target.current() != null) {
            JsonNode route = target.current().json();
            JsonNode existing = route.at("/metadata/annotations");
            OTHERS.keys(route).stream()
                    .filter(existing::has)
                    .forEach(key -> annotations.put(key, existing.get(key).asText()));
        }
        return annotations;
    }

    /** Whether an Ingress's annotations enforce just this allow-list. */
    public static boolean restrict(JsonNode route, List<String> cidrs) {
        JsonNode existing = route.at("/metadata/annotations");
        return allowList(cidrs, existing).entrySet().stream()
                .allMatch(wanted -> existing.path(wanted.getKey()).asText().equals(wanted.getValue()));
    }

    /** The ranges that staff have allowed by hand. It is empty if a password lets other clients in. */
    public static List<String> allowedByHand(Route ingress) {
        JsonNode annotations = ingress.json().at("/metadata/annotations");
        return Stream.of(PREFIX + "allowlist-source-range", PREFIX + "whitelist-source-range")
                .filter(key -> annotations.has(key)
                        && !ingress.annotationsFromTheSpec().contains(key))
                .filter(key -> !annotations.path(PREFIX + "satisfy").asText().equals("any"))
                .limit(1)
                .flatMap(key -> Stream.of(annotations.path(key).asText().split(",")))
                .map(String::strip)
                .toList();
    }

    /** Whether an allow-list that was set by hand returns when the policy's ends. */
    public static boolean hasSavedAllowList(Route ingress) {
        return Stream.of("allowlist-source-range", "whitelist-source-range")
                .anyMatch(name -> ingress.json().at("/metadata/annotations").has(SAVED_PREFIX + name));
    }

    /** A copy of an Ingress with the annotations that it would have without any policy. */
    public static JsonNode withoutPolicy(JsonNode route) {
        ObjectNode copy = route.deepCopy();
        restore(copy, ALLOW_LIST);
        restore(copy, OTHERS);
        return copy;
    }

    /** Removes the policy's values and the saved ones. The caller puts staff's annotations back. */
    static void clear(ObjectNode route) {
        ALLOW_LIST.replace(route, Map.of());
        OTHERS.replace(route, Map.of());
        ObjectNode annotations = route.withObject("/metadata/annotations");
        annotations.remove(annotations
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> key.startsWith(SAVED_PREFIX))
                .toList());
    }

    private static void override(ObjectNode route, ManagedAnnotations group, Map<String, String> wanted) {
        ObjectNode annotations = route.withObject("/metadata/annotations");
        wanted.keySet().stream()
                .filter(annotations::has)
                .forEach(key -> annotations.set(savedKey(key), annotations.get(key)));
        group.replace(route, wanted);
    }

    private static void restore(ObjectNode route, ManagedAnnotations group) {
        ObjectNode annotations = route.withObject("/metadata/annotations");
        List<String> keys = List.copyOf(group.keys(route));
        group.replace(route, Map.of());
        keys.forEach(key ->
                Optional.ofNullable(annotations.remove(savedKey(key))).ifPresent(saved -> annotations.set(key, saved)));
    }

    private static String savedKey(String key) {
        return SAVED_PREFIX + key.substring(key.indexOf('/') + 1);
    }
}
