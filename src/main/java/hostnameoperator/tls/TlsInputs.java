package hostnameoperator.tls;

import static java.util.Comparator.comparing;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.cluster.Attachment;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.core.Dependent;
import hostnameoperator.core.ResolvedHostname;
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
 * @param otherListenerSets see {@link OtherListener}
 * @param issuers those that its HostnameOperator names
 * @param handoverRoute see {@link HandoverRoute}
 */
public record TlsInputs(
        List<TlsResource> objects,
        List<Document> otherListenerSets,
        Queue queue,
        List<Challenge> challenges,
        List<Issuer> issuers,
        List<SolverRoute> solverRoutes,
        Optional<Document> handoverRoute) {
    private static final TlsInputs NONE = new TlsInputs(
            List.of(),
            List.of(),
            new Queue(Set.of(), Places.FREE, Places.FREE, false),
            List.of(),
            List.of(),
            List.of(),
            Optional.empty());

    /**
     * The orders under way.
     *
     * @param beingIssued all of our Certificates that have one, of any hostname
     * @param turn whether this hostname's turn has come
     */
    public record Queue(Set<Ref> beingIssued, Places firstOrders, Places renewals, boolean turn) {
        Places places(boolean renewal) {
            return renewal ? renewals : firstOrders;
        }

        boolean mayStart(boolean renewal) {
            return turn && !places(renewal).isFull();
        }
    }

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
                .filter(Attachment.mayConcern(hostname))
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

        String owner = lease.map(LeaseId::owner).orElse("");
        Optional<Set<String>> place = cluster.placeOf(hostname);
        return new TlsInputs(
                objects,
                cluster.documents(List.of(Kind.LISTENER_SET), OtherListener.indexKey(hostname)),
                new Queue(
                        CertificateIndex.beingIssued(cluster),
                        Places.of(cluster, false, owner),
                        Places.of(cluster, true, owner),
                        place.isPresent()),
                cluster.indexed(Challenge.WATCH, hostname),
                issuersOf(config)
                        .map(ref -> Issuer.of(ref, cluster))
                        .map(issuer -> issuer.hasLimits()
                                ? issuer.with(Pace.of(cluster, issuer, hostname, owner, place.orElse(Set.of())))
                                : issuer)
                        .toList(),
                SolverRoute.uncopied(cluster, hostname),
                cluster.routes(HandoverRoute.name(hostname)).stream()
                        .filter(route -> route.meta().kind() == Kind.HTTP_ROUTE
                                && !route.hasLeaseLabels()
                                && leaseNamespace.contains(route.meta().namespace()))
                        .findFirst());
    }

    private static Stream<HostnameOperator.IssuerRef> issuersOf(RoutingConfig config) {
        return Stream.concat(
                Stream.ofNullable(config.issuer()),
                Stream.ofNullable(config.delegation()).map(HostnameOperator.DelegationSpec::issuerRef));
    }

    Optional<Issuer> issuer(HostnameOperator.IssuerRef ref) {
        return issuers.stream()
                .filter(issuer -> issuer.ref().equals(TlsResource.withDefaults(ref)))
                .findFirst();
    }

    /** Whether a tenant may be told to delegate this hostname's challenges. */
    public boolean offersDelegation(ResolvedHostname host) {
        return Optional.ofNullable(host.config().delegation())
                .flatMap(spec -> issuer(spec.issuerRef()))
                .filter(issuer -> issuer.takesDelegations(
                        SolverNeed.of(
                                SolverNeed.Way.DELEGATION,
                                host.snapshot(),
                                host.declaration().lease()),
                        host.snapshot().capabilities()))
                .isPresent();
    }

    public static boolean atGateway(RoutingConfig config) {
        return config.tls() != null && !config.placesInLease();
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
