package hostnameoperator.policy;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.HostnamePolicy;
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
import hostnameoperator.net.Clients;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.ingressnginx.SourceRanges;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A hostname's lists of clients, and the annotations which say that a route serves no other client. */
public final class AllowList {
    static final String KEY = "hostname.akash.network/allow-from";

    private static final String CONTROLLER = "/metadata/annotations/hostname.akash.network~1allow-from-controller";
    private static final String ANNOTATION = "/metadata/annotations/hostname.akash.network~1allow-from";

    private static final String DENIED = "/metadata/annotations/hostname.akash.network~1deny-from";

    private AllowList() {}

    /** The clients that the hostname's lease may serve. */
    public static Clients wanted(Ownership ownership) {
        return byStaff(ownership).and(ownership.snapshot().policy().tenant().clients());
    }

    /** A tenant's lists do not apply to the route of a former lease. */
    private static Clients wanted(Route route, Ownership ownership) {
        boolean inLease = ownership
                .snapshot()
                .declaration()
                .filter(declared ->
                        declared.lease().namespace().equals(route.ref().namespace()))
                .isPresent();
        return inLease ? wanted(ownership) : byStaff(ownership);
    }

    /** While the policies cannot be read, or have yet to be restored, the routes' own allow-list stays. */
    static Clients byStaff(Ownership ownership) {
        EffectivePolicy policy = ownership.snapshot().policy();
        Optional<List<String>> kept = ownership.snapshot().routes().stream()
                .filter(route -> policy.allowFrom().isEmpty() && route.lease().isPresent())
                .filter(route -> policy.unknown().isPresent() || isUnexplained(route, ownership))
                .flatMap(route -> staffsList(route).stream())
                // A placeholder has an empty list, which says less than that of a route that serves.
                .min(comparing(List::isEmpty));
        return policy.staffsClients().and(Clients.of(kept.orElse(null), null));
    }

    /** The allow-list that staff have put on a route, without its tenant's part. */
    private static Optional<List<String>> staffsList(Route route) {
        return of(route)
                .flatMap(marked -> RecordedPolicy.of(route)
                        .map(specs -> Sourced.first(specs, HostnamePolicy.Spec::allowFrom)
                                .map(Sourced::value))
                        .orElse(Optional.of(marked.allowed())));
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
        return staffsList(route).isPresent()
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
        Clients wanted = wanted(route, ownership);
        return wanted.hasList()
                && route.hasBackend()
                && (hasLapsed(route, ownership)
                        || of(route).filter(marked -> marked.isWithin(wanted)).isEmpty());
    }

    /**
     * Whether a route has had a list, and nothing enforces that any more. Another controller does not know the list,
     * and someone may have edited or deleted what carries it.
     */
    static boolean hasLapsed(Route route, Ownership ownership) {
        Optional<Clients> marked = of(route);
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
            return !SourceRanges.restrict(route.json(), marked.get());
        }
        // The object is written before the annotation, so it may have the wanted list already.
        Clients wanted = wanted(route, ownership);
        Clients allowed = wanted.hasList() ? marked.get().or(wanted) : marked.get();
        return GatewayImplementations.ofController(enforcer).map(List::of).orElse(GatewayImplementations.all()).stream()
                .noneMatch(each -> each.restricts(route, snapshot, allowed));
    }

    /** Whether the proxy serves only these clients, whatever our mark on the route says. */
    public static boolean isEnforced(Route route, Snapshot snapshot, Clients clients) {
        if (route.ref().kind() == Kind.INGRESS) {
            return SourceRanges.restrict(route.json(), clients);
        }
        return route
                .parentRef()
                .flatMap(parent -> controllerOf(parent, snapshot))
                .flatMap(GatewayImplementations::ofController)
                .map(List::of)
                .orElse(GatewayImplementations.all())
                .stream()
                .anyMatch(each -> each.restricts(route, snapshot, clients));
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
        if (!of(after).equals(of(before))) {
            return false;
        }
        return target.kind() == Kind.INGRESS
                ? SourceRanges.restrict(after, of(before).orElseThrow())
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
    public static Optional<Clients> of(Route route) {
        return of(route.json());
    }

    private static Optional<Clients> of(JsonNode route) {
        return Optional.ofNullable(route.at(ANNOTATION).textValue())
                .map(allowed ->
                        new Clients(cidrs(allowed), cidrs(route.at(DENIED).asText())));
    }

    private static List<String> cidrs(String text) {
        return Stream.of(text.split(","))
                .flatMap(cidr -> Cidr.canonical(cidr).stream())
                .toList();
    }

    static RouteEdit annotate(Clients clients, Optional<String> controller) {
        return route -> {
            JsonTrees.set(route, ANNOTATION, String.join(",", clients.allowed()));
            JsonTrees.set(route, DENIED, clients.deny().isEmpty() ? null : String.join(",", clients.deny()));
            controller.ifPresent(name -> JsonTrees.set(route, CONTROLLER, name));
        };
    }

    /** Makes an HTTPRoute serve no one. */
    static Verdict close() {
        return new Verdict.Close(route -> {
            HttpRouteAdapter.makePlaceholder(route);
            annotate(Clients.NOBODY, Optional.empty()).applyTo(route);
        });
    }

    static RouteEdit removeAnnotations() {
        return route -> List.of(ANNOTATION, DENIED, CONTROLLER).forEach(key -> JsonTrees.set(route, key, null));
    }
}
