package hostnameoperator.controller.queue;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Document;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A hostname's priority in the work queue. It is computed from the caches, and affects only the order of work.
 *
 * @param order within a tier and a lease, the lower value goes first, and equal values go in order of arrival
 */
public record Priority(Tier tier, long order) implements Comparable<Priority> {
    public static final Priority URGENT = new Priority(Tier.URGENT, 0);
    public static final Priority RESYNC = new Priority(Tier.RESYNC, 0);
    public static final Priority STATUS = new Priority(Tier.STATUS, 0);

    private static final Comparator<Priority> ORDER = comparing(Priority::tier).thenComparingLong(Priority::order);

    /** The multiplier of Fibonacci hashing. */
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    public enum Tier {
        /** Its tenant has just changed something, or someone else has just edited or deleted its route. */
        URGENT,
        /** It has a route that serves a former owner. */
        DISPLACED,
        UNROUTED,
        /** It has a route to delete that no proxy has admitted. */
        NEVER_ADMITTED,
        /** It has a route to delete. */
        ADMITTED,
        RESYNC,
        /** Probably only its binding or its status needs to be written. */
        STATUS
    }

    /** The priority of a hostname that is queued together with many others. */
    public static Priority of(String hostname, ClusterView cluster) {
        List<ProviderHost.Declaration> declared = cluster.providerHosts(hostname).stream()
                .flatMap(host -> Stream.ofNullable(host.declaration()))
                .toList();
        Set<String> wantedIn =
                declared.stream().map(each -> each.lease().namespace()).collect(toSet());
        List<Document> routes = cluster.routes(hostname);
        boolean routed =
                routes.stream().anyMatch(route -> wantedIn.contains(route.meta().namespace()));
        // The order is scattered, so that the first writes sample many leases for the circuit breaker.
        Priority toCreate =
                routed || declared.isEmpty() ? RESYNC : new Priority(Tier.UNROUTED, hostname.hashCode() * SCATTER);
        return routes.stream()
                .filter(route -> !wantedIn.contains(route.meta().namespace()))
                .map(route -> ofDelete(new Route(route), declared))
                .reduce(toCreate, (a, b) -> a.compareTo(b) <= 0 ? a : b);
    }

    private static Priority ofDelete(Route route, List<ProviderHost.Declaration> declared) {
        long newerFirst = -route.meta().created().getEpochSecond();
        return route.lease()
                .map(lease ->
                        declared.stream().anyMatch(each -> !each.lease().owner().equals(lease.owner()))
                                ? Tier.DISPLACED
                                : route.everAdmitted() ? Tier.ADMITTED : Tier.NEVER_ADMITTED)
                .map(tier -> new Priority(tier, newerFirst))
                .orElse(RESYNC);
    }

    boolean isUrgent() {
        return tier == Tier.URGENT;
    }

    /** Whether it is part of a backlog of routes, which is subject to slow start. */
    boolean inSlowStart() {
        return tier != Tier.URGENT && tier != Tier.STATUS;
    }

    @Override
    public int compareTo(Priority other) {
        return ORDER.compare(this, other);
    }
}
