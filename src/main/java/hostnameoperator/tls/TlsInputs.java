package hostnameoperator.tls;

import static java.util.Comparator.comparing;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.core.Dependent;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a snapshot knows about one hostname's certificates.
 *
 * @param objects the Certificates and ListenerSets that concern it, in its lease's namespace and in those of Gateways
 * @param beingIssued all of our Certificates that have an order under way, of any hostname
 * @param ownersOrders how many of those are for this hostname's owner
 * @param hasPlace whether it may start an order now
 * @param handoverRoute see {@link HandoverRoute}
 */
public record TlsInputs(
        List<TlsResource> objects,
        Set<Ref> beingIssued,
        int ownersOrders,
        boolean hasPlace,
        List<Challenge> challenges,
        Optional<ClusterIssuer> issuer,
        Optional<Document> handoverRoute) {
    private static final TlsInputs NONE =
            new TlsInputs(List.of(), Set.of(), 0, false, List.of(), Optional.empty(), Optional.empty());

    /** {@code complete} gets all of an object of which the cache has only a part. */
    public static TlsInputs of(
            String hostname,
            Optional<LeaseId> lease,
            RoutingConfig config,
            RoutingFlags flags,
            ClusterView cluster,
            UnaryOperator<Document> complete) {
        List<String> leaseNamespace = lease.map(LeaseId::namespace).stream().toList();
        Stream<TlsResource> inLease = leaseNamespace.stream()
                .flatMap(name -> CertificateIndex.in(cluster, name).stream())
                .filter(document -> document.partial() || TlsResource.mayConcern(document, hostname))
                .map(complete)
                .map(TlsResource::new)
                .filter(object -> object.concerns(hostname));
        Predicate<Meta> inOurWay = meta -> atGateway(config)
                && meta.namespace().equals(config.routes().gateway().ref().namespace());
        Stream<TlsResource> atGateways = CertificateIndex.named(cluster, Hostnames.childName(hostname)).stream()
                .filter(document -> !LeaseId.isNamespace(document.meta().namespace()))
                .filter(document -> document.hasLeaseLabels() || inOurWay.test(document.meta()))
                .map(complete)
                .map(TlsResource::new)
                .filter(object -> inOurWay.test(object.meta())
                        || object.placedFor(flags.manifestNamespace()).equals(Optional.of(hostname)));
        List<TlsResource> objects = Stream.concat(inLease, atGateways)
                .sorted(comparing(object -> object.meta().ref().toString()))
                .toList();
        if (objects.isEmpty() && config.tls() == null) {
            return NONE;
        }

        int ownersOrders = lease.map(LeaseId::owner)
                .map(owner -> CertificateIndex.ordersOf(cluster, owner))
                .orElse(0);
        return new TlsInputs(
                objects,
                CertificateIndex.beingIssued(cluster),
                ownersOrders,
                cluster.mayOrder(hostname) && ownersOrders < CertificateIndex.MAX_ORDERS_PER_OWNER,
                cluster.indexed(Challenge.WATCH, hostname),
                clusterIssuerName(config).flatMap(name -> cluster.get(ClusterIssuer.WATCH, "", name)),
                cluster.routes(HandoverRoute.name(hostname)).stream()
                        .filter(route -> route.meta().kind() == Kind.HTTP_ROUTE
                                && !route.hasLeaseLabels()
                                && leaseNamespace.contains(route.meta().namespace()))
                        .findFirst());
    }

    /** Whether no further order of this owner could start. */
    boolean isFull() {
        return beingIssued.size() >= CertificateIndex.MAX_ORDERS
                || ownersOrders >= CertificateIndex.MAX_ORDERS_PER_OWNER;
    }

    /** cert-manager starts renewals by itself, so there can be more orders than places. */
    boolean isOverfull() {
        return beingIssued.size() > CertificateIndex.MAX_ORDERS || ownersOrders > CertificateIndex.MAX_ORDERS_PER_OWNER;
    }

    public static boolean atGateway(RoutingConfig config) {
        HostnameOperator.TlsSpec tls = config.tls();
        return tls != null && tls.placement() != HostnameOperator.Placement.LEASE;
    }

    /** Empty for an Issuer or an external issuer, which the operator does not read. */
    static Optional<String> clusterIssuerName(RoutingConfig config) {
        return Optional.ofNullable(config.issuer())
                .map(TlsResource::withDefaults)
                .filter(issuer -> ClusterIssuer.KIND.toString().equals(issuer.kind())
                        && ClusterIssuer.KIND.group().equals(issuer.group()))
                .map(HostnameOperator.IssuerRef::name);
    }

    /**
     * For the {@code release} command: gives a paused renewal its issuer back. A first order and the renewal for a
     * hostname with no route stay paused, because nothing would stop their Challenges from filling cert-manager.
     */
    public List<Action.Update> resumptions(String hostname, List<Route> routes) {
        return objects.stream()
                .filter(object -> !routes.isEmpty() && object.isOursFor(hostname))
                .map(Order::new)
                .filter(Order::isPausedRenewal)
                .flatMap(order -> order
                        .issuer()
                        .flatMap(issuer -> Dependent.update(
                                order.certificate(), TlsResource.issuer(issuer).and(Order.finish())))
                        .stream())
                .toList();
    }

    /** This installation's objects in Gateways' namespaces. */
    List<TlsResource> atGateways(String manifestNamespace) {
        return objects.stream()
                .filter(object -> object.placedFor(manifestNamespace).isPresent())
                .toList();
    }

    /** The {@code release} command deletes these even if no route is left, because they would hide a later one. */
    public List<Meta> listenerSetsAtGateways(String manifestNamespace) {
        return atGateways(manifestNamespace).stream()
                .map(TlsResource::meta)
                .filter(meta -> meta.kind() == Kind.LISTENER_SET)
                .toList();
    }

    /** The owners for whom this installation keeps a certificate that outlives a lease. */
    public Stream<String> ownersAtGateways(String manifestNamespace) {
        return atGateways(manifestNamespace).stream()
                .filter(object -> object.meta().kind() == Kind.CERTIFICATE)
                .flatMap(object -> LeaseId.fromLabels(JsonTrees.labels(object.json())).stream())
                .map(LeaseId::owner);
    }
}
