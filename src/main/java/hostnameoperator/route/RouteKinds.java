package hostnameoperator.route;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.DocumentDecoder;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.GatewayClass;
import hostnameoperator.cluster.IndexKeys;
import hostnameoperator.cluster.IngressClass;
import hostnameoperator.cluster.Namespace;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.Urgency;
import hostnameoperator.cluster.Watch;
import hostnameoperator.core.CoreKinds;
import hostnameoperator.core.DocumentChanges;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.HostClaim;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import hostnameoperator.serving.ServingKinds;
import hostnameoperator.tls.SolverRoute;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Routes, their parents and their namespaces. */
public final class RouteKinds {

    private static final Watch<IngressClass> INGRESS_CLASS =
            parent(Kind.INGRESS_CLASS, IngressClass::decode, Change::ofSpec);

    /** A Gateway's status also counts its routes, which is no reason to reconcile every hostname. */
    private static final Watch<Gateway> GATEWAY = parent(
            Kind.GATEWAY,
            Gateway::decode,
            change -> change.ofSpec()
                    || change.of(Gateway::programmed)
                    || change.of(Gateway::listeners)
                    || change.of(Gateway::addresses));

    private static final Watch<GatewayClass> GATEWAY_CLASS = parent(
            Kind.GATEWAY_CLASS,
            GatewayClass::decode,
            change -> change.ofSpec() || change.of(GatewayClass::supportsCors));

    private static final Watch<Namespace> NAMESPACE = Watch.of(
                    Kind.NAMESPACE, Namespace::decode, RouteKinds::affectedByNamespace)
            .withUrgency((change, hostname) -> Urgency.urgentIf(awaitsRoute(change, hostname)));

    private RouteKinds() {}

    /** {@code hasAllowList} tells whether an HTTPRoute claims to have one. */
    public static List<Watch<?>> all(Predicate<Route> hasAllowList) {
        return List.of(
                INGRESS_CLASS,
                GATEWAY,
                GATEWAY_CLASS,
                NAMESPACE,
                route(Kind.INGRESS, change -> false),
                // A restore may bring a route before the object that enforces its allow-list.
                route(
                        Kind.HTTP_ROUTE,
                        change -> !change.cluster().isDeclared(change.meta().name())
                                && hasAllowList.test(new Route(change.now()))));
    }

    private static Watch<Document> route(Kind kind, Predicate<Change<Document>> urgentIfAdded) {
        return Watch.of(
                        kind,
                        DocumentDecoder::forCache,
                        change -> CoreKinds.named(change, route -> namedBy(route, change.cluster())))
                .indexedBy(route -> Stream.concat(
                                IndexKeys.of(route).stream(),
                                SolverRoute.hostnamesOf(route).map(SolverRoute::indexKey))
                        .toList())
                .withUrgency((change, hostname) -> Urgency.urgentIf(isUrgent(change, urgentIfAdded)));
    }

    private static boolean isUrgent(Change<Document> change, Predicate<Change<Document>> urgentIfAdded) {
        if (change.deleted()) {
            // Someone else's route matters too, because it may have had the name that we need.
            return !change.own();
        }
        return change.before() == null ? urgentIfAdded.test(change) : DocumentChanges.mayNeedRepair(change);
    }

    private static Stream<String> namedBy(Document route, ClusterView cluster) {
        return Stream.concat(
                Stream.of(route.meta().name()),
                Stream.concat(route.claims().stream().map(HostClaim::hostname), SolverRoute.hostnamesOf(route))
                        .filter(cluster::isDeclared));
    }

    private static <T extends Resource> Watch<T> parent(
            Kind kind, BiFunction<Meta, ObjectNode, T> decoder, Predicate<Change<T>> matters) {
        return Watch.of(kind, decoder, change -> change.allHostnamesIf(matters.test(change)))
                .withUrgency(Urgency.BACKLOG);
    }

    /** NetworkPolicies admit a proxy by the labels of its namespace. */
    private static Set<String> affectedByNamespace(Change<Namespace> change) {
        String name = change.meta().name();
        boolean relabelledProxy = change.before() != null
                && change.of(Namespace::labels)
                && ServingKinds.proxyPods(change.cluster()).stream()
                        .anyMatch(pod -> pod.meta().namespace().equals(name));
        return relabelledProxy ? change.cluster().hostnames() : change.cluster().hostnamesIn(name);
    }

    private static boolean awaitsRoute(Change<Namespace> change, String hostname) {
        String name = change.meta().name();
        return !change.deleted()
                && !change.meta().deleting()
                && LeaseId.isNamespace(name)
                && !change.cluster().hasRoute(hostname, name);
    }
}
