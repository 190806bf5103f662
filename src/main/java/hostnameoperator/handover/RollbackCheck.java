package hostnameoperator.handover;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.ToolAnnotations;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds what the Go operator would remove from a route. It replaces each route whole when it starts. */
final class RollbackCheck {
    /** The annotations that the Go operator writes, and those that are only our own records. */
    private static final Pattern NOT_LOST = Pattern.compile(
            "nginx\\.ingress\\.kubernetes\\.io/proxy-(body-size|(read|send)-timeout|next-upstream(-timeout|-tries)?)"
                    + "|(nginx\\.org|(saved\\.)?hostname\\.akash\\.network)/.*");

    private RollbackCheck() {}

    /** Whether it is an HTTPRoute with no backend. The Go operator fails to list one, so a rollback deletes it. */
    public static boolean isPlaceholder(Route route) {
        return route.ref().kind() == Kind.HTTP_ROUTE && !route.hasBackend();
    }

    /**
     * Why the Go operator would fail to list this route, as a phrase that follows "because". It lists all routes before
     * it writes any, so it would then route nothing new for anyone.
     */
    static Optional<String> whyUnlistable(Route route) {
        JsonNode json = route.json();
        if (route.document().partial()
                || !json.at("/metadata/labels/akash.network").asText().equals("true")) {
            return Optional.empty();
        }
        if (route.lease().isEmpty()) {
            return Optional.of("its labels name no valid lease");
        }
        JsonNode rules = json.at("/spec/rules");
        if (route.ref().kind() == Kind.INGRESS) {
            if (rules.size() != 1 || rules.at("/0/http/paths").size() != 1) {
                return Optional.of("it does not have exactly one rule with one path");
            }
            return rules.at("/0/http/paths/0/backend").has("service")
                    ? Optional.empty()
                    : Optional.of("its backend is not a Service");
        }
        if (json.at("/spec/hostnames").isEmpty()) {
            return Optional.of("it has no hostname");
        }
        return rules.at("/0/backendRefs/0").has("port")
                ? Optional.empty()
                : Optional.of("its first rule has no backend with a port");
    }

    /** {@code route} is the JSON that {@code release} leaves. Each phrase completes "It would lose ...". */
    public static List<String> losses(Ref ref, JsonNode route, ClusterView cluster) {
        List<String> losses = new ArrayList<>();
        String annotations = route.at("/metadata/annotations")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> !NOT_LOST.matcher(key).matches() && !ToolAnnotations.isRecord(key))
                .sorted()
                .collect(joining(", "));
        if (!annotations.isEmpty()) {
            losses.add("the annotations " + annotations);
        }
        if (!route.at("/spec/tls").isEmpty()) {
            losses.add("HTTPS with the certificate in spec.tls");
        }
        if (route.at("/spec/rules/0/backendRefs").isEmpty()
                && !route.at("/spec/rules").findValues("backendRefs").isEmpty()) {
            losses.add("every request, until the Go operator has replaced the rules");
        }
        if (route.at("/spec/parentRefs").size() > 1) {
            losses.add("the further parents");
        }
        List<Extension> rewritten = GatewayImplementations.extensionsOf(ref, Extension.in(cluster, ref.namespace()));
        route.at("/spec/rules")
                .valueStream()
                .flatMap(rule -> rule.path("filters").valueStream())
                .filter(filter ->
                        rewritten.stream().noneMatch(own -> JsonTrees.names(filter.path("extensionRef"), own.ref())))
                .map(filter -> "the " + filter.path("type").asText() + " filter")
                .distinct()
                .forEach(losses::add);
        return losses.stream().map(what -> what + " of its " + ref.kind()).toList();
    }
}
