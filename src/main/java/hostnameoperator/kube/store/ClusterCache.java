package hostnameoperator.kube.store;

import static hostnameoperator.kube.store.IndexKeys.inNamespace;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.Restrictions;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.GatewayClass;
import hostnameoperator.cluster.IngressClass;
import hostnameoperator.cluster.Namespace;
import hostnameoperator.cluster.NetworkPolicy;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import io.kubernetes.client.util.Threads;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** An informer for each kind. Together they are the view of the cluster that the planner reads. */
public final class ClusterCache implements ClusterView {
    private final String namespace;
    private final RestClient client;
    private final MonotonicClock clock;
    private final Timings.Informer timings;
    private final List<Kind> kinds;

    private final Map<Kind, InformerCache<?>> informers = new LinkedHashMap<>();
    private final DocumentCaches documents = new DocumentCaches();
    private final InformerCache<ProviderHost> hosts;
    private final InformerCache<Manifest> manifests;
    private final InformerCache<HostnameBinding> bindings;
    private final InformerCache<HostnameOperator> operators;
    private final InformerCache<HostnamePolicy> policies;
    private final InformerCache<HostnameRecord> records;
    private final InformerCache<Gateway> gateways;
    private final InformerCache<GatewayClass> gatewayClasses;
    private final InformerCache<IngressClass> ingressClasses;
    private final InformerCache<Namespace> namespaces;
    private final TlsCache tls;
    private final InformerCache<NetworkPolicy> networkPolicies;

    private volatile Capabilities capabilities = new Capabilities(Map.of(), Set.of(), Set.of(), false);
    private volatile Set<Restrictions.Source> deletedPolicies = Set.of();
    private volatile DeletionHolds deletionHolds = DeletionHolds.OFF;
    private volatile Optional<WorkloadCache> workloads = Optional.empty();

    public ClusterCache(
            RestClient client, String manifestNamespace, List<Kind> kinds, MonotonicClock clock, Timings timings) {
        this.clock = clock;
        this.timings = timings.informer();
        this.client = client;
        this.kinds = kinds;

        this.namespace = manifestNamespace;
        this.hosts = add(Kind.PROVIDER_HOST, ProviderHostDecoder::decode, IndexKeys::of);
        this.manifests = add(Kind.MANIFEST, ManifestDecoder::decode, unused -> List.of());
        this.bindings = add(Kind.BINDING, Decoders::binding, HostnameBinding::hostnames);
        this.operators = add(Kind.OPERATOR, Decoders::operator, unused -> List.of());
        this.policies = add(Kind.POLICY, PolicyDecoder::decode, HostnamePolicy::indexKeys);
        this.records = add(Kind.RECORD, Decoders::record, IndexKeys::of);
        this.gateways = add(Kind.GATEWAY, Decoders::gateway, unused -> List.of());
        this.gatewayClasses = add(Kind.GATEWAY_CLASS, Decoders::gatewayClass, unused -> List.of());
        this.ingressClasses = add(Kind.INGRESS_CLASS, Decoders::ingressClass, unused -> List.of());
        this.namespaces = add(Kind.NAMESPACE, Decoders::namespace, unused -> List.of());
        this.networkPolicies = add(
                Kind.NETWORK_POLICY,
                NetworkPolicyDecoder::decode,
                policy -> List.of(policy.meta().namespace()));
        Kind.TLS.forEach(kind -> documents.put(kind, add(kind, DocumentDecoder::forCache, TlsCache::indexOf)));
        this.tls = new TlsCache(
                documents.of(Kind.CERTIFICATE),
                documents.of(Kind.LISTENER_SET),
                add(Kind.CHALLENGE, CertManagerDecoder::challenge, challenge -> List.of(challenge.hostname())),
                add(Kind.CLUSTER_ISSUER, CertManagerDecoder::clusterIssuer, unused -> List.of()));
        for (Kind kind : kinds) {
            if (!informers.containsKey(kind)) {
                documents.put(kind, add(kind, DocumentDecoder::forCache, IndexKeys::of));
            }
        }
    }

    private <T extends Resource> InformerCache<T> add(
            Kind kind, BiFunction<Meta, ObjectNode, T> decoder, Function<T, List<String>> index) {
        var source = new ResourceSource<>(client, kind, namespaceOf(kind.scope()), decoder, clock, timings);
        var informer = new InformerCache<>(source, index, clock, timings);
        informers.put(kind, informer);
        return informer;
    }

    /** The namespace in which a kind of this scope is watched, or empty for all namespaces. */
    public String namespaceOf(Kind.Scope scope) {
        return scope == Kind.Scope.MANIFEST_NAMESPACE ? namespace : "";
    }

    public List<Kind> kinds() {
        return kinds;
    }

    /** Lists each kind once, for a command that does not watch. */
    public void load() throws ClusterAccessException {
        for (InformerCache<?> informer : informers.values()) {
            informer.load();
        }
    }

    /** Starts the informers. client-java has only one setting for their threads, so it applies to the whole JVM. */
    public void start(ClusterListener listener, ThreadFactory threads) {
        Threads.setDefaultThreadFactory(threads);
        informers.values().forEach(informer -> informer.start(listener));
    }

    public void stop() {
        client.cancelAll();
        informers.values().forEach(InformerCache::stop);
    }

    /** Whether each kind has been listed once, or has been found to be unavailable. */
    public boolean hasSynced() {
        return informers.values().stream().allMatch(InformerCache::hasSynced);
    }

    /** A permission or a CRD may have arrived while other kinds were syncing. Such a kind must sync as well. */
    public void recheckUnavailableKinds() {
        informers.values().forEach(InformerCache::recheckUnavailability);
    }

    /** Ends the pause before the next list of a kind that is unavailable. */
    public void listSoon(Kind kind) {
        informer(kind).listSoon();
    }

    public Optional<Capabilities.Unavailability> unavailability(Kind kind) {
        return informer(kind).unavailability();
    }

    /** Empty if the kind is unavailable. */
    public Optional<WatchHealth> health(Kind kind) {
        return informer(kind).health();
    }

    /** Reads one object from the API server, and updates the cache with it. */
    public void refresh(Ref ref) throws RequestFailedException {
        informer(ref.kind()).refresh(ref);
    }

    /** Reads all of an object that is cached in part, without caching it. Empty if it is gone or the request fails. */
    public Optional<Document> readWhole(Ref ref) {
        return DocumentCaches.readWhole(client, ref);
    }

    /** Finds ProviderHosts that the watch has missed. Only a list finds one that is not named after its hostname. */
    public void refreshProviderHosts() throws RequestFailedException {
        hosts.refreshAll();
    }

    /** Makes the response to a write visible before the watch reports it. */
    public Meta recordWrite(Kind kind, JsonNode response) {
        return informer(kind).recordWrite(response).meta();
    }

    /** Adds an object that is not in the cluster, for a command that previews it. */
    public void assume(Kind kind, JsonNode object) {
        informer(kind).assume(object);
    }

    public void recordDelete(Meta meta) {
        informer(meta.kind()).recordDelete(meta);
    }

    /** Drops the recorded writes that the watches should have reported long ago. */
    public void expireMutations(ClusterListener listener) {
        Instant before = clock.now().minus(timings.mutationTtl());
        informers.values().forEach(informer -> informer.expireMutations(before, listener));
    }

    private InformerCache<?> informer(Kind kind) {
        return requireNonNull(informers.get(kind));
    }

    public List<Document> documents(Kind kind) {
        return documents.of(kind).all();
    }

    public void setDeletionHolds(DeletionHolds deletionHolds) {
        this.deletionHolds = deletionHolds;
    }

    @Override
    public DeletionHolds deletionHolds() {
        return deletionHolds;
    }

    public void setWorkloads(WorkloadCache watched) {
        workloads = Optional.of(watched);
    }

    @Override
    public Optional<WorkloadCache> workloads() {
        return workloads;
    }

    @Override
    public List<Document> routesClaiming(String hostname) {
        return documents.indexed(Kind.ROUTES, IndexKeys.claimOn(hostname));
    }

    public void setCapabilities(Capabilities capabilities) {
        this.capabilities = capabilities;
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public Optional<ProviderHost> providerHost(String name) {
        return hosts.get(new Ref(Kind.PROVIDER_HOST, namespace, name));
    }

    @Override
    public List<ProviderHost> providerHosts(String nameOrHostname) {
        return hosts.indexed(nameOrHostname);
    }

    @Override
    public List<ProviderHost> providerHostsIn(String leaseNamespace) {
        return hosts.indexed(inNamespace(leaseNamespace));
    }

    @Override
    public List<ProviderHost> providerHostsUnder(String domain) {
        return hosts.indexed(IndexKeys.under(domain));
    }

    @Override
    public Optional<HostnameRecord> record(String hostname) {
        return records.get(new Ref(Kind.RECORD, namespace, hostname));
    }

    @Override
    public int recordsOf(String owner) {
        return records.indexed(owner).size();
    }

    @Override
    public List<HostnamePolicy> restrictingPolicies() {
        return policies.indexed(HostnamePolicy.RESTRICTS);
    }

    @Override
    public Optional<Manifest> manifest(String leaseNamespace) {
        return manifests.get(new Ref(Kind.MANIFEST, namespace, leaseNamespace));
    }

    public List<Manifest> manifests() {
        return manifests.all();
    }

    @Override
    public Optional<HostnameBinding> binding(String name) {
        return bindings.get(new Ref(Kind.BINDING, namespace, name));
    }

    @Override
    public List<HostnameBinding> bindings(String hostname) {
        return bindings.indexed(hostname);
    }

    public List<HostnameBinding> bindings() {
        return bindings.all();
    }

    @Override
    public List<Document> routes(String name) {
        return documents.indexed(Kind.ROUTES, name);
    }

    @Override
    public boolean hasLeaseRoutes(Kind kind) {
        return documents.hasLeaseRoutes(kind);
    }

    @Override
    public List<Document> extensions(String leaseNamespace) {
        return documents.extensions(inNamespace(leaseNamespace));
    }

    @Override
    public List<Document> tls(String leaseNamespace) {
        return documents.indexed(Kind.TLS, inNamespace(leaseNamespace));
    }

    @Override
    public TlsCache tls() {
        return tls;
    }

    @Override
    public List<HostnameOperator> operators() {
        return operators.all();
    }

    @Override
    public Optional<HostnamePolicy> policy(String name) {
        return policies.get(new Ref(Kind.POLICY, namespace, name));
    }

    @Override
    public List<HostnamePolicy> policies(HostnamePolicy.Selector selector) {
        return policies.indexed(selector.indexKey());
    }

    public void setDeletedPolicies(Set<Restrictions.Source> deleted) {
        this.deletedPolicies = deleted;
    }

    @Override
    public boolean wasDeleted(Restrictions.Source policy) {
        return deletedPolicies.contains(policy);
    }

    public List<HostnamePolicy> policies() {
        return policies.all();
    }

    @Override
    public List<Gateway> gateways() {
        return gateways.all();
    }

    @Override
    public List<GatewayClass> gatewayClasses() {
        return gatewayClasses.all();
    }

    @Override
    public Optional<Namespace> namespace(String name) {
        return namespaces.get(new Ref(Kind.NAMESPACE, "", name));
    }

    @Override
    public List<NetworkPolicy> networkPolicies(String leaseNamespace) {
        return networkPolicies.indexed(leaseNamespace);
    }

    @Override
    public List<IngressClass> ingressClasses() {
        return ingressClasses.all();
    }

    /** Every hostname that is named by a ProviderHost, a binding, a record, a route or a kept certificate, sorted. */
    public Set<String> hostnames() {
        Set<String> all = new TreeSet<>();
        hosts.all().forEach(host -> all.add(host.key()));
        bindings.all().forEach(binding -> all.addAll(binding.hostnames()));
        Kind.ROUTES.forEach(
                kind -> documents(kind).forEach(route -> all.add(route.meta().name())));
        records.all().forEach(record -> all.add(record.meta().name()));
        all.addAll(tls.otherHostnames(namespace, all));
        return all;
    }

    /** The hostnames that are declared for a lease, or have a route in its namespace. */
    public Set<String> hostnamesIn(String leaseNamespace) {
        return Stream.concat(
                        hosts.indexed(inNamespace(leaseNamespace)).stream().map(ProviderHost::key),
                        documents.indexed(Kind.ROUTES, inNamespace(leaseNamespace)).stream()
                                .map(route -> route.meta().name()))
                .collect(toSet());
    }
}
