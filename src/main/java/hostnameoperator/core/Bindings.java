package hostnameoperator.core;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Route;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the HostnameBindings say about one hostname.
 *
 * @param byName those that this hostname's reconcile writes, including those whose ProviderHost is gone
 * @param routeUids the routes that any binding lists
 * @param formerRoutes the routes of a binding's former hostname, which that hostname's reconcile has yet to delete
 */
public record Bindings(
        Map<String, HostnameBinding> byName, Set<String> routeUids, Set<HostnameBinding.RouteRecord> formerRoutes) {
    public static Bindings of(String hostname, List<ProviderHost> claims, ClusterView cluster) {
        List<HostnameBinding> listing = cluster.bindings(hostname);
        Map<String, HostnameBinding> byName = new TreeMap<>();
        Stream.concat(
                        listing.stream(),
                        claims.stream()
                                .flatMap(host -> cluster.binding(host.meta().name()).stream()))
                .filter(binding -> keyOf(binding, cluster).equals(hostname))
                .forEach(binding -> byName.put(binding.meta().name(), binding));
        return new Bindings(
                Collections.unmodifiableMap(byName),
                routesOf(listing).map(HostnameBinding.RouteRecord::uid).collect(toSet()),
                routesOf(byName.values())
                        .filter(route -> !route.name().equals(hostname) && awaitsDeletion(route, cluster))
                        .collect(toSet()));
    }

    /** The queue key under which this binding is reconciled. */
    public static String keyOf(HostnameBinding binding, ClusterView cluster) {
        return cluster.providerHost(binding.meta().name())
                .filter(host -> !host.meta().deleting())
                .map(ProviderHost::key)
                .orElse(binding.spec().hostname());
    }

    private static Stream<HostnameBinding.RouteRecord> routesOf(Collection<HostnameBinding> bindings) {
        return bindings.stream().flatMap(binding -> binding.spec().routes().stream());
    }

    private static boolean awaitsDeletion(HostnameBinding.RouteRecord bound, ClusterView cluster) {
        return Claims.of(bound.name(), cluster).all().isEmpty()
                && cluster.routes(bound.name()).stream()
                        .anyMatch(route -> route.meta().uid().equals(bound.uid())
                                && (route.partial() ? route.hasLeaseLabels() : Ownership.wellFormed(new Route(route))));
    }

    Map<String, HostnameStatus> statuses() {
        Map<String, HostnameStatus> stored = new HashMap<>();
        byName.forEach(
                (name, binding) -> Optional.ofNullable(binding.status()).ifPresent(status -> stored.put(name, status)));
        return stored;
    }
}
