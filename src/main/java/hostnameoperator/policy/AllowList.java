package hostnameoperator.policy;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.HttpRouteAdapter;
import hostnameoperator.cluster.IngressClass;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Sourced;
import hostnameoperator.core.Verdict;
import hostnameoperator.net.Cidr;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.ingressnginx.PolicyAnnotations;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A hostname's allow-list, and the annotation which says that a route serves no client outside a list. */
public final class AllowList {
    static final String KEY = "hostname.akash.network/allow-from";

    private static final String CONTROLLER = "/metadata/annotations/hostname.akash.network~1allow-from-controller";
    private static final String ANNOTATION = "/metadata/annotations/hostname.akash.network~1allow-from";

    private AllowList() {}

    /** While the policies cannot be read, or have yet to be restored, the routes' own list stays. */
    public static Optional<List<String>> wanted(Ownership ownership) {
        EffectivePolicy policy = ownership.snapshot().policy();
        return policy.allowFrom()
                .map(Sourced::value)
                .or(() -> ownership.snapshot().routes().stream()
                        .filter(route -> route.lease().isPresent())
                        .filter(route -> policy.unknown().isPresent() || isUnexplained(route, ownership))
                        .flatMap(route -> of(route).stream())
                        // A placeholder has an empty list, which says less than that of a route that serves.
                        .min(comparing(List::isEmpty)));
    }

    /** Our routes, without those whose allow-list nothing explains. A binding that listed one would lift its list. */
    public static List<Meta> adopted(Ownership ownership) {
        return ownership.ours().stream()
                .filter(route ->
                        !isUnexplained(ownership.snapshot().route(route.ref()).orElseThrow(), ownership))
                .toList();
    }

    /** Whether a route came with a list that no policy sets, and that we have never seen one set. */
    static boolean isUnexplained(Route route, Ownership ownership) {
        Snapshot snapshot = ownership.snapshot();
        return isMarked(route)
                && snapshot.policy().allowFrom().isEmpty()
                && snapshot.policy().unknown().isEmpty()
                && snapshot.capabilities().canWrite(Kind.BINDING)
                && route.lease().isPresent()
                && snapshot.declaration().stream()
                        .allMatch(declared -> route.lease().equals(Optional.of(declared.lease())))
                && !ownership.wasAdopted(route)
                && !ownership.state().allowListed().contains(route.ref());
    }

    public static boolean isMarked(Route route) {
        return route.json().at(ANNOTATION).isTextual();
    }

    /** Whether any route serves a client that the hostname's allow-list does not have. */
    public static boolean isViolated(Ownership ownership) {
        return ownership.snapshot().routes().stream()
                .anyMatch(route -> ownership.mayChange(route) && isViolatedBy(route, ownership));
    }

    static boolean isViolatedBy(Route route, Ownership ownership) {
        return wanted(ownership)
                .filter(cidrs -> route.hasBackend()
                        && (hasLapsed(route, ownership)
                                || of(route).filter(cidrs::containsAll).isEmpty()))
                .isPresent();
    }

    /**
     * Whether a route has had a list, and nothing enforces that any more. Another controller does not know the list,
     * and someone may have edited or deleted what carries it.
     */
    static boolean hasLapsed(Route route, Ownership ownership) {
        Optional<List<String>> marked = of(route);
        if (marked.isEmpty() || !route.hasBackend()) {
            return false;
        }
        Snapshot snapshot = ownership.snapshot();
        String enforcer = route.json().at(CONTROLLER).asText();
        if (!enforcer.isEmpty()
                && !route.parentRef().flatMap(parent -> controllerOf(parent, snapshot)).stream()
                        .allMatch(enforcer::equals)) {
            return true;
        }
        if (route.ref().kind() == Kind.INGRESS) {
            return !PolicyAnnotations.restrict(route.json(), marked.get());
        }
        // The object is written before the annotation, so it may have the wanted list already.
        Set<String> allowed = new HashSet<>(marked.get());
        wanted(ownership).ifPresent(allowed::addAll);
        return GatewayImplementations.ofController(enforcer).map(List::of).orElse(GatewayImplementations.all()).stream()
                .noneMatch(each -> each.restricts(route, snapshot, allowed));
    }

    /** Whether the proxy serves only these clients, whatever our mark on the route says. */
    public static boolean isEnforced(Route route, Snapshot snapshot, List<String> cidrs) {
        if (route.ref().kind() == Kind.INGRESS) {
            return PolicyAnnotations.restrict(route.json(), cidrs);
        }
        return route
                .parentRef()
                .flatMap(parent -> controllerOf(parent, snapshot))
                .flatMap(GatewayImplementations::ofController)
                .map(List::of)
                .orElse(GatewayImplementations.all())
                .stream()
                .anyMatch(each -> each.restricts(route, snapshot, Set.copyOf(cidrs)));
    }

    /** Whether a route with this JSON relies on an allow-list, so that admission must not change it unnoticed. */
    public static boolean isCarriedBy(Ref target, String json) {
        if (!Kind.ROUTES.contains(target.kind()) || !json.contains(KEY)) {
            return false;
        }
        JsonNode route = JsonTrees.parse(json);
        return !route.at(ANNOTATION).asText().isEmpty() && survives(target, route, route);
    }

    /** The failure of a write whose allow-list the API server would not store as it was sent. */
    public static Optional<Failure> lostInAdmission(Ref target, String sent, String stored) {
        return isCarriedBy(target, sent) && !survives(target, JsonTrees.parse(sent), JsonTrees.parse(stored))
                ? Optional.of(new Failure(
                        Failure.Type.ALTERED, "a mutating webhook or admission policy removes it from the route"))
                : Optional.empty();
    }

    private static boolean survives(Ref target, JsonNode before, JsonNode after) {
        if (!after.at(ANNOTATION).equals(before.at(ANNOTATION))) {
            return false;
        }
        return target.kind() == Kind.INGRESS
                ? PolicyAnnotations.restrict(
                                after, List.of(before.at(ANNOTATION).asText()))
                        && after.at("/spec/ingressClassName").equals(before.at("/spec/ingressClassName"))
                : after.path("spec")
                        .findValues("extensionRef")
                        .containsAll(before.path("spec").findValues("extensionRef"));
    }

    static Optional<String> controllerOf(ParentRef parent, Snapshot snapshot) {
        return snapshot.parents()
                .ingressClass(parent)
                .map(IngressClass::controller)
                .or(() -> snapshot.parents().controllerName(parent));
    }

    /** The annotation may have been edited by hand, so only its valid CIDRs count. */
    public static Optional<List<String>> of(Route route) {
        return Optional.ofNullable(route.json().at(ANNOTATION).textValue())
                .map(text -> Stream.of(text.split(","))
                        .flatMap(cidr -> Cidr.canonical(cidr).stream())
                        .toList());
    }

    static RouteEdit annotate(List<String> cidrs, Optional<String> controller) {
        return route -> {
            JsonTrees.set(route, ANNOTATION, String.join(",", cidrs));
            controller.ifPresent(name -> JsonTrees.set(route, CONTROLLER, name));
        };
    }

    /** Makes an HTTPRoute serve no one. */
    static Verdict close() {
        return new Verdict.Close(route -> {
            HttpRouteAdapter.makePlaceholder(route);
            annotate(List.of(), Optional.empty()).applyTo(route);
        });
    }

    static RouteEdit removeAnnotations() {
        return route -> List.of(ANNOTATION, CONTROLLER).forEach(key -> JsonTrees.set(route, key, null));
    }
}
