package hostnameoperator.cluster;

import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.Restrictions;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.HostClaim;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Optional;

/** A read-only view of the informer caches. No method does I/O. */
public interface ClusterView {
    Capabilities capabilities();

    DeletionHolds deletionHolds();

    /** False also if Namespaces cannot be read. */
    default boolean isTerminating(String namespace) {
        return namespace(namespace).filter(found -> found.meta().deleting()).isPresent();
    }

    Optional<ProviderHost> providerHost(String name);

    /** The ProviderHosts with this name or this hostname. */
    List<ProviderHost> providerHosts(String nameOrHostname);

    /** The valid ProviderHosts of one lease. */
    List<ProviderHost> providerHostsIn(String leaseNamespace);

    /** The valid ProviderHosts directly below this domain that look like generated ones. */
    List<ProviderHost> providerHostsUnder(String domain);

    Optional<Manifest> manifest(String leaseNamespace);

    Optional<HostnameRecord> record(String hostname);

    /** How many records name this owner as their latest former holder. */
    int recordsOf(String owner);

    Optional<HostnameBinding> binding(String name);

    /** The bindings for this hostname, and those that list a route of this name. */
    List<HostnameBinding> bindings(String hostname);

    /** The Ingresses and HTTPRoutes of this name, in any namespace and whoever made them. */
    List<Document> routes(String name);

    /** The routes that have a {@link HostClaim} on this hostname. */
    List<Document> routesClaiming(String hostname);

    /** Empty in a command that does not watch them. */
    Optional<? extends WorkloadView> workloads();

    /** Whether any route of this kind has the labels of a lease. */
    boolean hasLeaseRoutes(Kind kind);

    /** The policies and filters in this namespace, whoever made them. */
    List<Document> extensions(String namespace);

    /** The Certificates and ListenerSets in this namespace, whoever made them. */
    List<Document> tls(String namespace);

    TlsView tls();

    List<HostnameOperator> operators();

    Optional<HostnamePolicy> policy(String name);

    /** The HostnamePolicies that have a block or an allow-list. */
    List<HostnamePolicy> restrictingPolicies();

    /** The HostnamePolicies that have this among their hostnames, domains or owners. */
    List<HostnamePolicy> policies(HostnamePolicy.Selector selector);

    /** Whether staff are known to have deleted a policy that is missing. It may also have gone with its CRD. */
    boolean wasDeleted(Restrictions.Source policy);

    List<Gateway> gateways();

    List<GatewayClass> gatewayClasses();

    Optional<Namespace> namespace(String name);

    List<NetworkPolicy> networkPolicies(String namespace);

    List<IngressClass> ingressClasses();
}
