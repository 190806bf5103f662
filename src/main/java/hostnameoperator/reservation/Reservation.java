package hostnameoperator.reservation;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.Sites;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.HostClaim;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Why a hostname is the provider's, and not a tenant's to take.
 *
 * @param why a phrase that follows "because", for staff only
 * @param route the route that already serves it, if that is the cause
 * @param operatorUid the HostnameOperator that reserves it, if that is the cause
 */
public record Reservation(String why, Optional<Ref> route, Optional<String> operatorUid) {
    public static Optional<Reservation> find(
            String hostname, boolean generated, RoutingConfig config, RouteParents parents, ClusterView cluster) {
        Optional<Reservation> listed = generated ? Optional.empty() : byOperator(hostname, cluster);
        return cluster.routesClaiming(hostname).stream()
                .filter(route -> !route.hasLeaseLabels()
                        && !LeaseId.isNamespace(route.meta().namespace()))
                .filter(route -> route.claims().stream()
                        .anyMatch(claim -> claim.hostname().equals(hostname) && isInOurWay(claim, config, parents)))
                .map(Document::meta)
                .min(Meta.OLDEST_FIRST)
                .map(route -> new Reservation(
                        route.ref() + " serves it", Optional.of(route.ref()), listed.flatMap(Reservation::operatorUid)))
                .or(() -> listed)
                .or(() -> Optional.of(new Reservation(
                                "it is the name of the provider's daemon", Optional.empty(), Optional.empty()))
                        .filter(unused -> new Sites(cluster).isDaemon(hostname)));
    }

    /**
     * Both kinds of parent count, because they share an address during a migration. A site on one listener counts
     * too, because a tenant's own listener would take its requests. A redirect on one listener does not.
     */
    private static boolean isInOurWay(HostClaim claim, RoutingConfig config, RouteParents parents) {
        return Kind.ROUTES.stream()
                .map(config::parentRef)
                .anyMatch(parent -> parents.covers(claim, parent)
                        || (claim.hasBackend() && parent.ref().equals(claim.parent())));
    }

    /** It ends when its HostnameOperator stops listing the domain, and not when that object goes. */
    private static Optional<Reservation> byOperator(String hostname, ClusterView cluster) {
        List<HostnameOperator> operators = cluster.operators();
        return operators.stream()
                .filter(operator -> Stream.ofNullable(operator.spec().reservedDomains())
                        .flatMap(List::stream)
                        .anyMatch(domain -> hostname.equals(domain) || hostname.endsWith("." + domain)))
                .map(HostnameOperator::meta)
                .min(Meta.OLDEST_FIRST)
                .map(operator -> new Reservation(
                        "it is in spec.reservedDomains of HostnameOperator " + operator.name(),
                        Optional.empty(),
                        Optional.of(operator.uid())))
                .or(() -> cluster.record(hostname)
                        .map(record -> record.spec().reservedBy())
                        .filter(uid -> operators.stream()
                                .noneMatch(
                                        operator -> operator.meta().uid().equals(uid) && operator.unreadable() == null))
                        .map(uid -> new Reservation(
                                "it was in spec.reservedDomains of a HostnameOperator that is gone",
                                Optional.empty(),
                                Optional.of(uid))));
    }
}
