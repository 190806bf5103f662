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
import hostnameoperator.net.Clients;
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
 *
 * @param byStaff the annotations that the Ingress would have without the policy
 */
public record PolicyAnnotations(SiteSettings settings, RouteTarget target, Map<String, String> byStaff) {
    private static final String PREFIX = IngressOptionsPlanner.PREFIX;
    private static final String ORIGINS = PREFIX + "cors-allow-origin";

    /** ingress-nginx makes one regular expression of them, and nginx loads no configuration with a word above 4 KiB. */
    private static final int MAX_ORIGINS_LENGTH = 1500;

    private static final String SAVED_PREFIX = "saved.hostname.akash.network/";
    private static final ManagedAnnotations ALLOW_LIST =
            new ManagedAnnotations("hostname.akash.network/allow-from-annotations");
    private static final ManagedAnnotations OTHERS =
            new ManagedAnnotations("hostname.akash.network/policy-annotations");

    /** Returns the answer for each field. */
    Function<PolicyField, Answer> enforce(Enforcement.Builder plan) {
        Map<String, String> others = new TreeMap<>();
        Stream.of(PolicyField.values())
                .filter(field -> settings.asksFor(field) && obstacle(field).isEmpty())
                .forEach(field -> others.putAll(annotationsOf(field)));
        plan.editRoute(route -> override(route, OTHERS, others));
        clients()
                .ifPresent(clients -> plan.restrictRoute(route -> {
                    restore(route, ALLOW_LIST);
                    override(route, ALLOW_LIST, SourceRanges.annotations(clients, route.at("/metadata/annotations")));
                }));
        return this::answer;
    }

    private Optional<Clients> clients() {
        return settings.clients()
                .map(clients -> SourceRanges.narrowed(clients, byStaff, settings.replacesListsByHand()))
                .filter(clients -> !clients.allowsNobody());
    }

    private Map<String, String> annotationsOf(PolicyField field) {
        return switch (field) {
            // The lists are a group of their own, because they are written even while the route is paused.
            case ALLOW_FROM, DENY_FROM, MAX_CONNECTIONS -> Map.of();
            case HTTPS_REDIRECT ->
                Map.of(IngressOptionsPlanner.SSL_REDIRECT, Boolean.toString(settings.redirects(Kind.INGRESS)));
            case RATE_LIMIT ->
                Map.of(
                        PREFIX + "limit-rps",
                        settings.host()
                                .policy()
                                .requestsPerSecond()
                                .orElseThrow()
                                .toString());
            case CORS -> cors(settings.value(HostnamePolicy.Spec::cors).orElseThrow());
            case BACKEND_PROTOCOL -> Map.of(PREFIX + "backend-protocol", "GRPC");
        };
    }

    private Optional<String> obstacle(PolicyField field) {
        return Optional.ofNullable(annotationsOf(field).get(ORIGINS))
                .filter(origins -> origins.length() > MAX_ORIGINS_LENGTH)
                .map(unused -> "an Ingress takes at most " + MAX_ORIGINS_LENGTH + " characters of origins")
                .or(() -> takenByStaff(field).map(key -> "the provider has set the annotation " + key));
    }

    /** The annotation in which staff have another value than the tenant asks for. */
    private Optional<String> takenByStaff(PolicyField field) {
        return annotationsOf(field).entrySet().stream()
                .filter(wanted -> settings.host().policy().isTenants(field)
                        && !byStaff.getOrDefault(wanted.getKey(), wanted.getValue())
                                .equals(wanted.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst();
    }

    private Answer answer(PolicyField field) {
        RouteParents parents = settings.host().snapshot().parents();
        Optional<String> obstacle = settings.parent(target)
                .flatMap(parents::ingressClass)
                .map(IngressClass::controller)
                .filter(controller -> !controller.contains("ingress-nginx"))
                .map(controller ->
                        "its controller, " + controller + ", is not known to read the annotations of ingress-nginx")
                .or(() -> obstacle(field));
        return obstacle.map(Answer::cannot).orElseGet(() -> switch (field) {
            case ALLOW_FROM, DENY_FROM -> aboutClients(parents.capabilities());
            case HTTPS_REDIRECT -> settings.aboutRedirect(Kind.INGRESS, Answer.IN_FORCE);
            case RATE_LIMIT -> Answer.adjusted("an Ingress counts each client apart, and may refuse with 503");
            case MAX_CONNECTIONS -> Answer.cannot("an Ingress has no limit on the connections of a whole site");
            case CORS, BACKEND_PROTOCOL -> Answer.IN_FORCE;
        });
    }

    private Answer aboutClients(Capabilities capabilities) {
        if (target.current() == null && capabilities.hidden(Kind.INGRESS_CLASS)) {
            return Answer.cannot("its controller is not known while "
                    + capabilities.obstacle(Kind.INGRESS_CLASS).orElseThrow());
        }
        return settings.clients().isPresent() && clients().isEmpty()
                ? Answer.cannot("the Ingress's own allow-list has none of those clients")
                : Answer.IN_FORCE;
    }

    /** Each value is written, because ingress-nginx allows credentials by default. */
    private static Map<String, String> cors(HostnamePolicy.Cors cors) {
        return Map.of(
                PREFIX + "enable-cors",
                "true",
                ORIGINS,
                String.join(",", cors.allowOrigins()),
                PREFIX + "cors-allow-methods",
                String.join(",", cors.methods()),
                PREFIX + "cors-allow-headers",
                String.join(",", cors.headers()),
                PREFIX + "cors-allow-credentials",
                Boolean.toString(cors.credentials()),
                PREFIX + "cors-max-age",
                Long.toString(SiteSettings.CORS_MAX_AGE.toSeconds()));
    }

    /** Whether an allow-list that was set by hand returns when the policy's ends. */
    public static boolean hasSavedAllowList(Route ingress) {
        return SourceRanges.ALLOW.stream()
                .map(PolicyAnnotations::savedKey)
                .anyMatch(ingress.json().at("/metadata/annotations")::has);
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
