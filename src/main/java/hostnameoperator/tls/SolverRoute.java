package hostnameoperator.tls;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Store;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.core.Action;
import hostnameoperator.core.Dependent;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * cert-manager's route to the solver of a challenge. A CDN may redirect the challenge to HTTPS, where our ListenerSet
 * takes it, and a route whose parent is the Gateway does not attach to that. So we copy the route, and the copy goes
 * with the original. Only from 1.20 can cert-manager add the parent itself, and Akash installs 1.19.
 */
public record SolverRoute(Document original) {
    public static Stream<String> hostnamesOf(Document route) {
        return route.meta().kind() == Kind.HTTP_ROUTE
                        && !route.hasLeaseLabels()
                        && route.json().contains(TlsMarks.SOLVER_LABEL)
                ? Decoders.strings(JsonTrees.parse(route).at("/spec/hostnames")).stream()
                : Stream.empty();
    }

    public static String indexKey(String hostname) {
        return ":solver for " + hostname;
    }

    /** Those of this hostname that have no copy yet. */
    static List<SolverRoute> uncopied(Store store, String hostname) {
        return store.documents(List.of(Kind.HTTP_ROUTE), indexKey(hostname)).stream()
                .filter(route -> !route.meta().deleting())
                .map(SolverRoute::new)
                .filter(route -> store.get(route.copy()).isEmpty())
                .toList();
    }

    private Ref copy() {
        return new Ref(
                Kind.HTTP_ROUTE, original.meta().namespace(), original.meta().name() + "-https");
    }

    /** Empty unless one of these has a ListenerSet that takes routes from the solver's namespace. */
    Optional<Action> copyFor(List<Location> locations) {
        List<Location> parents = locations.stream()
                .filter(location -> location.listenerSet().isPresent())
                .filter(location -> !location.inLease() || location.namespace().equals(copy().namespace()))
                .toList();
        Dependent.Shape shape = object -> {
            JsonTrees.own(object, original.meta().ref(), original.meta().uid());
            ObjectNode spec = JsonTrees.parse(original.json()).withObject("/spec");
            object.set("spec", spec);
            spec.remove("parentRefs");
            parents.forEach(location -> location.addAsParent(spec));
        };
        return parents.isEmpty() ? Optional.empty() : Optional.of(Dependent.create(copy(), shape, null));
    }
}
