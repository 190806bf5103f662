package hostnameoperator.cluster;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.Selector;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.HostClaim;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What planning reads: the store, the decisions beside it, and the questions that several features ask. A feature asks
 * the store itself about a kind of its own. No method does I/O.
 */
public interface ClusterView extends Store, Decisions {
    String manifestNamespace();

    /** The kinds that routing waits for. */
    List<Kind> kinds();

    default Optional<ProviderHost> providerHost(String name) {
        return named(Kind.PROVIDER_HOST, name).map(ProviderHost.class::cast);
    }

    /** The ProviderHosts with this name or this hostname. */
    default List<ProviderHost> providerHosts(String nameOrHostname) {
        return typed(indexed(Kind.PROVIDER_HOST, nameOrHostname));
    }

    default boolean isDeclared(String hostname) {
        return !providerHosts(hostname).isEmpty();
    }

    /** The valid ProviderHosts of one lease. */
    default List<ProviderHost> providerHostsIn(String leaseNamespace) {
        return typed(indexed(Kind.PROVIDER_HOST, IndexKeys.inNamespace(leaseNamespace)));
    }

    /** The valid ProviderHosts directly below this domain that look like generated ones. */
    default List<ProviderHost> providerHostsUnder(String domain) {
        return typed(indexed(Kind.PROVIDER_HOST, IndexKeys.under(domain)));
    }

    default Optional<Manifest> manifest(String leaseNamespace) {
        return named(Kind.MANIFEST, leaseNamespace).map(Manifest.class::cast);
    }

    default List<Manifest> manifests() {
        return typed(all(Kind.MANIFEST));
    }

    default Optional<HostnameRecord> record(String hostname) {
        return named(Kind.RECORD, hostname).map(HostnameRecord.class::cast);
    }

    default Optional<HostnameBinding> binding(String name) {
        return named(Kind.BINDING, name).map(HostnameBinding.class::cast);
    }

    /** The bindings for this hostname, and those that list a route of this name. */
    default List<HostnameBinding> bindings(String hostname) {
        return typed(indexed(Kind.BINDING, hostname));
    }

    default List<HostnameBinding> bindings() {
        return typed(all(Kind.BINDING));
    }

    /** The Ingresses and HTTPRoutes of this name, in any namespace and whoever made them. */
    default List<Document> routes(String name) {
        return documents(Kind.ROUTES, name);
    }

    default boolean hasRoute(String name, String namespace) {
        return routes(name).stream().anyMatch(route -> route.meta().namespace().equals(namespace));
    }

    /** The routes that have a {@link HostClaim} on this hostname. */
    default List<Document> routesClaiming(String hostname) {
        return documents(Kind.ROUTES, IndexKeys.claimOn(hostname));
    }

    /** Whether any route of this kind has the labels of a lease. */
    default boolean hasLeaseRoutes(Kind kind) {
        return any(kind, route -> ((Document) route).hasLeaseLabels());
    }

    /** The policies and filters in this namespace, whoever made them. */
    default List<Document> extensions(String namespace) {
        return documents(
                kinds().stream()
                        .filter(kind -> kind.role() == Kind.Role.EXTENSION)
                        .toList(),
                IndexKeys.inNamespace(namespace));
    }

    default List<HostnameOperator> operators() {
        return typed(all(Kind.OPERATOR));
    }

    default Optional<HostnamePolicy> policy(String name) {
        return named(Kind.POLICY, name).map(HostnamePolicy.class::cast);
    }

    default List<HostnamePolicy> policies() {
        return typed(all(Kind.POLICY));
    }

    /** The patterns that any HostnamePolicy selects by. */
    default List<Selector> patterns() {
        return Selector.patternsOf(typed(indexed(Kind.POLICY, HostnamePolicy.HAS_PATTERNS)));
    }

    /** The HostnamePolicies that have this selector. */
    default List<HostnamePolicy> policies(Selector selector) {
        return typed(indexed(Kind.POLICY, selector.indexKey()));
    }

    /** The HostnamePolicies that keep visitors out. */
    default List<HostnamePolicy> restrictingPolicies() {
        return typed(indexed(Kind.POLICY, HostnamePolicy.RESTRICTS));
    }

    default List<Gateway> gateways() {
        return typed(all(Kind.GATEWAY));
    }

    default List<GatewayClass> gatewayClasses() {
        return typed(all(Kind.GATEWAY_CLASS));
    }

    default List<IngressClass> ingressClasses() {
        return typed(all(Kind.INGRESS_CLASS));
    }

    default Optional<Namespace> namespace(String name) {
        return get(new Ref(Kind.NAMESPACE, "", name)).map(Namespace.class::cast);
    }

    /** False also if Namespaces cannot be read. */
    default boolean isTerminating(String namespace) {
        return namespace(namespace).filter(found -> found.meta().deleting()).isPresent();
    }

    /** Every hostname that is named by a ProviderHost, a binding, a record, a route or a kept certificate, sorted. */
    default Set<String> hostnames() {
        Set<String> names = new TreeSet<>();
        all(Kind.PROVIDER_HOST).forEach(host -> names.add(((ProviderHost) host).key()));
        bindings().forEach(binding -> names.addAll(binding.hostnames()));
        Stream.concat(Kind.ROUTES.stream(), Stream.of(Kind.RECORD))
                .forEach(kind ->
                        all(kind).forEach(object -> names.add(object.meta().name())));
        names.addAll(documents(Kind.TLS, IndexKeys.placedBy(manifestNamespace())).stream()
                .filter(kept -> !names.contains(kept.meta().name()))
                .map(kept -> JsonTrees.parse(kept)
                        .at("/metadata/annotations")
                        .path(TlsMarks.HOSTNAME)
                        .asText())
                .filter(Hostnames::isHostname)
                .toList());
        return names;
    }

    /** The hostnames that are declared for a lease, or have a route in its namespace. */
    default Set<String> hostnamesIn(String leaseNamespace) {
        return Stream.concat(
                        providerHostsIn(leaseNamespace).stream().map(ProviderHost::key),
                        documents(Kind.ROUTES, IndexKeys.inNamespace(leaseNamespace)).stream()
                                .map(route -> route.meta().name()))
                .collect(toSet());
    }

    private Optional<? extends Resource> named(Kind kind, String name) {
        return get(new Ref(kind, manifestNamespace(), name));
    }

    @SuppressWarnings("unchecked") // The features that declare these kinds decode them into these records.
    private static <T extends Resource> List<T> typed(List<? extends Resource> objects) {
        return (List<T>) objects;
    }
}
