package hostnameoperator.core;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * What the cluster shows of one hostname at one moment, as far as several steps read it. It is a value.
 *
 * @param routes those that are named like the hostname, in any namespace and whoever made them
 * @param manifests by namespace, those of the winner's lease and of the leases that have one of the routes
 * @param terminating those being deleted among the manifest namespace and the namespaces of the routes
 * @param unread a sentence about an object that planning needs, but of which this snapshot has only a part
 */
public record Snapshot(
        String hostname,
        RoutingFlags flags,
        RoutingConfig config,
        EffectivePolicy policy,
        RouteParents parents,
        Claims claimants,
        List<Route> routes,
        Extensions nearby,
        SortedMap<String, Manifest> manifests,
        Bindings bound,
        Tenure tenure,
        DeletionHolds deletionHolds,
        Set<String> terminating,
        Optional<String> unread) {
    /**
     * The policies and filters that may matter, whoever made them.
     *
     * @param inLease those in the winner's namespace that may concern this hostname
     * @param besideAllowLists those beside each HTTPRoute that claims to have an allow-list, in any lease
     */
    public record Extensions(
            List<Extension> inLease, List<Extension> atGateways, Map<Ref, List<Extension>> besideAllowLists) {}

    public Capabilities capabilities() {
        return parents.capabilities();
    }

    public boolean isTerminating(String namespace) {
        return terminating.contains(namespace);
    }

    /** The ProviderHosts that are reconciled under this hostname. The winner is first. */
    public List<ProviderHost> claims() {
        return claimants.all();
    }

    public Optional<ProviderHost> claim(String name) {
        return claims().stream().filter(host -> host.meta().name().equals(name)).findFirst();
    }

    /** Whether an invalid ProviderHost has this name or hostname. It protects the routes from deletion. */
    public boolean hasInvalidClaim() {
        return claimants.anyInvalid();
    }

    /** The ProviderHost that has the hostname. Its other fields may be invalid. */
    public Optional<ProviderHost> winner() {
        return claimants.winner();
    }

    public Optional<ProviderHost.Declaration> declaration() {
        return winner().map(ProviderHost::declaration);
    }

    public boolean hasLeaseRoute() {
        return routes.stream().anyMatch(route -> route.lease().isPresent());
    }

    public Optional<Route> route(Ref ref) {
        return routes.stream().filter(route -> route.ref().equals(ref)).findFirst();
    }

    public Optional<Manifest> manifest(String leaseNamespace) {
        return Optional.ofNullable(manifests.get(leaseNamespace));
    }

    public List<Extension> extensions() {
        return nearby.inLease;
    }

    public List<Extension> gatewayExtensions() {
        return nearby.atGateways;
    }

    public List<Extension> allowListObjects(Route route) {
        return nearby.besideAllowLists.getOrDefault(route.ref(), nearby.inLease);
    }

    /** The bindings that this hostname's reconcile writes, by name. That includes those whose ProviderHost is gone. */
    public Map<String, HostnameBinding> bindings() {
        return bound.byName();
    }

    /** Whether any binding lists this route. */
    boolean isBound(Route route) {
        return bound.routeUids().contains(route.meta().uid());
    }

    /** Whether this is a route of a binding's former hostname, which that hostname's reconcile has yet to delete. */
    public boolean isFormerRoute(HostnameBinding.RouteRecord route) {
        return bound.formerRoutes().contains(route);
    }

    /** The lease whose namespace an object is in, if the declaration or a route's labels tell. */
    public Optional<LeaseId> leaseOf(Ref object) {
        return Stream.concat(
                        declaration().map(ProviderHost.Declaration::lease).stream(),
                        routes.stream().flatMap(route -> route.lease().stream()))
                .filter(lease -> lease.namespace().equals(object.namespace()))
                .findFirst();
    }

    /** The status in each binding, by name. */
    public Map<String, HostnameStatus> storedStatuses() {
        return bound.statuses();
    }

    /**
     * The status that was last reported for a ProviderHost. The stored one comes first, because transition times must
     * follow from what watchers last saw.
     */
    public Optional<HostnameStatus> previousStatus(String name, ReconcileState state) {
        return Optional.ofNullable(bindings().get(name))
                .filter(binding -> capabilities().canWrite(Kind.BINDING))
                .map(HostnameBinding::status)
                .or(() -> Optional.ofNullable(state.statuses().get(name)))
                .or(() -> claim(name).map(ProviderHost::status));
    }

    /** Equal for two snapshots, unless the tenant or staff have changed what they ask for. */
    public List<Object> desiredState() {
        return List.of(
                config,
                policy.version(),
                claims().stream()
                        .map(host -> List.of(host.meta().uid(), host.revision()))
                        .toList(),
                manifests.values().stream().map(Manifest::meta).toList());
    }
}
