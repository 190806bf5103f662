package hostnameoperator.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.Namespace;
import hostnameoperator.cluster.NetworkPolicy;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.plan.gateway.Extension;
import hostnameoperator.plan.policy.AllowList;
import hostnameoperator.plan.policy.EffectivePolicy;
import hostnameoperator.plan.policy.PolicyResolver;
import hostnameoperator.plan.route.Route;
import hostnameoperator.plan.route.RouteParents;
import hostnameoperator.plan.tls.TlsInputs;
import hostnameoperator.plan.tls.TlsResource;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Everything that the informer caches know about one hostname, at one moment. */
public final class Snapshot {
    private final String hostname;
    private final RoutingFlags flags;
    private final RoutingConfig config;
    private final EffectivePolicy policy;
    private final boolean modeUndecided;
    private final RouteParents parents;
    private final WholeObjects whole;
    private final Sites sites;
    private final ToIntFunction<String> recordsOf;
    private final Tenure tenure;
    private final Optional<HostnameRecord.RestrictedBy> restrictedBy;
    private final Map<Ref, List<Extension>> allowListObjects;
    private final List<ProviderHost> claims;
    private final boolean hasInvalidClaim;
    private final List<Route> routes;
    private final DeletionHolds deletionHolds;
    private final Set<String> terminatingNamespaces;
    private final Map<String, Manifest> manifests = new TreeMap<>();
    private final List<Extension> extensions;
    private final List<Extension> gatewayExtensions;
    private final TlsInputs tls;
    private final List<NetworkPolicy> networkPolicies;
    private final Optional<Namespace> gatewayNamespace;
    private final Optional<String> leaseNamespaceUid;
    private final Bindings bindings;

    public Snapshot(String hostname, ClusterView cluster, RoutingFlags flags) {
        this(
                hostname,
                cluster,
                flags,
                new RoutingConfigs(cluster, flags),
                UnaryOperator.identity(),
                new WholeObjects(ref -> Optional.empty()));
    }

    Snapshot(
            String hostname,
            ClusterView cluster,
            RoutingFlags flags,
            RoutingConfigs configs,
            UnaryOperator<RoutingConfig> override,
            WholeObjects whole) {
        this.whole = whole;
        this.sites = new Sites(cluster);
        this.recordsOf = cluster::recordsOf;
        this.hostname = hostname;
        this.flags = flags;
        this.parents = configs.parents();

        Claims related = Claims.of(hostname, cluster);
        this.hasInvalidClaim = related.anyInvalid();
        this.claims = related.all();
        this.policy = PolicyResolver.resolve(hostname, cluster, flags.manifestNamespace());
        this.routes = sorted(cluster.routes(hostname).stream())
                .map(this::completeIfRelevant)
                .map(Route::new)
                .toList();
        this.deletionHolds = cluster.deletionHolds();
        this.terminatingNamespaces = terminatingNamespaces(cluster);
        RoutingConfig configured = override.apply(
                new UnknownInputs(cluster, flags.manifestNamespace(), configs.of(hostname), routes).checkedConfig());
        this.modeUndecided = new ModeDetector(cluster, parents).isUndecided(configured);
        this.tenure = Tenure.of(hostname, declaration(), configured, parents, cluster);
        var kept =
                new KeptConfig(declaration(), routes, tenure.recorded(), cluster.operators(), parents.capabilities());
        TlsInputs existing = tlsInputs(configured, cluster);
        this.config = kept.addTo(configured, existing, flags.manifestNamespace());
        this.restrictedBy = kept.restrictedBy(config);
        this.tls = Objects.equals(config.issuer(), configured.issuer()) ? existing : tlsInputs(config, cluster);

        List<String> namespace = declaration().map(declared -> declared.lease().namespace()).stream()
                .toList();
        addManifests(namespace, cluster);
        this.extensions = extensionsIn(namespace, cluster);
        this.gatewayExtensions = sorted(gatewayNamespaces().flatMap(name -> cluster.extensions(name).stream()))
                .map(Extension::new)
                .toList();
        this.allowListObjects = routes.stream()
                .filter(route -> route.ref().kind() == Kind.HTTP_ROUTE && AllowList.isMarked(route))
                .collect(toMap(
                        Route::ref,
                        route -> namespace.contains(route.ref().namespace())
                                ? extensions
                                : extensionsIn(List.of(route.ref().namespace()), cluster)));

        this.networkPolicies = namespace.stream()
                .flatMap(name -> cluster.networkPolicies(name).stream())
                .toList();
        this.leaseNamespaceUid = namespace.stream()
                .findFirst()
                .flatMap(cluster::namespace)
                .map(found -> found.meta().uid());
        this.gatewayNamespace =
                cluster.namespace(config.routes().gateway().ref().namespace());

        this.bindings = Bindings.of(hostname, claims, cluster);
    }

    private TlsInputs tlsInputs(RoutingConfig with, ClusterView cluster) {
        return TlsInputs.of(
                hostname, declaration().map(ProviderHost.Declaration::lease), with, flags, cluster, whole::complete);
    }

    private Set<String> terminatingNamespaces(ClusterView cluster) {
        return Stream.concat(
                        Stream.of(flags.manifestNamespace()),
                        routes.stream().map(route -> route.ref().namespace()))
                .filter(cluster::isTerminating)
                .collect(toSet());
    }

    private List<Extension> extensionsIn(List<String> namespace, ClusterView cluster) {
        return sorted(namespace.stream()
                        .flatMap(name -> cluster.extensions(name).stream())
                        .filter(document -> Extension.mayConcern(document, hostname)))
                .map(whole::complete)
                .map(Extension::new)
                .toList();
    }

    private void addManifests(List<String> namespace, ClusterView cluster) {
        Stream.concat(
                        namespace.stream(),
                        routes.stream().map(route -> route.ref().namespace()))
                .forEach(name -> cluster.manifest(name).ifPresent(manifest -> manifests.put(name, manifest)));
    }

    /** The queue key under which this binding is reconciled. */
    public static String keyOf(HostnameBinding binding, ClusterView cluster) {
        return cluster.providerHost(binding.meta().name())
                .filter(host -> !host.meta().deleting())
                .map(ProviderHost::key)
                .orElse(binding.spec().hostname());
    }

    /** A route without our labels is changed only in the namespace of the hostname's lease. */
    private Document completeIfRelevant(Document route) {
        boolean relevant = route.hasLeaseLabels()
                || declaration()
                        .filter(declared ->
                                declared.lease().namespace().equals(route.meta().namespace()))
                        .isPresent();
        return relevant ? whole.complete(route) : route;
    }

    private static Stream<Document> sorted(Stream<Document> documents) {
        return documents.sorted(comparing(document -> document.meta().ref().toString()));
    }

    private Stream<String> gatewayNamespaces() {
        return Stream.concat(
                        Stream.of(config.routes().gateway()),
                        routes.stream().flatMap(route -> route.parentRef().stream()))
                .map(ParentRef::ref)
                .filter(parent -> parent.kind() == Kind.GATEWAY)
                .map(Ref::namespace)
                .distinct();
    }

    public String hostname() {
        return hostname;
    }

    /** A sentence about an object that planning needs, but of which this snapshot has only a part. */
    Optional<String> unread() {
        return whole.problem();
    }

    public RoutingFlags flags() {
        return flags;
    }

    public RoutingConfig config() {
        return config;
    }

    public EffectivePolicy policy() {
        return policy;
    }

    /** Whether nobody has set the mode, and the cluster does not show it at the moment. */
    public boolean modeUndecided() {
        return modeUndecided;
    }

    public Capabilities capabilities() {
        return parents.capabilities();
    }

    public DeletionHolds deletionHolds() {
        return deletionHolds;
    }

    /** For the manifest namespace, or the namespace of one of the routes. */
    public boolean isTerminating(String namespace) {
        return terminatingNamespaces.contains(namespace);
    }

    public RouteParents parents() {
        return parents;
    }

    /** The ProviderHosts that are reconciled under this hostname. The winner is first. */
    public List<ProviderHost> claims() {
        return claims;
    }

    public Optional<ProviderHost> claim(String name) {
        return claims.stream().filter(host -> host.meta().name().equals(name)).findFirst();
    }

    /** Whether an invalid ProviderHost has this name or hostname. It protects the routes from deletion. */
    public boolean hasInvalidClaim() {
        return hasInvalidClaim;
    }

    /** The ProviderHost that has the hostname. Its other fields may be invalid. */
    public Optional<ProviderHost> winner() {
        return claims.stream().findFirst().filter(host -> host.hostname() != null);
    }

    public Optional<ProviderHost.Declaration> declaration() {
        return winner().map(ProviderHost::declaration);
    }

    /** This one reads the cache when it is called, because only a DNS answer tells which other hostname matters. */
    public boolean isGeneratedFor(String other, LeaseId lease) {
        return sites.isGeneratedFor(other, lease);
    }

    /** So does this one, because it is needed only when an owner leaves. See {@link ClusterView#recordsOf}. */
    public int recordsOf(String owner) {
        return recordsOf.applyAsInt(owner);
    }

    public Tenure tenure() {
        return tenure;
    }

    public Optional<HostnameRecord.RestrictedBy> restrictedBy() {
        return restrictedBy;
    }

    /** The policies and filters beside an HTTPRoute that claims to have an allow-list, in any lease. */
    public List<Extension> allowListObjects(Route route) {
        return allowListObjects.getOrDefault(route.ref(), List.of());
    }

    /** The routes that are named like the hostname, in any namespace and whoever made them. */
    public List<Route> routes() {
        return routes;
    }

    public boolean hasLeaseRoute() {
        return routes.stream().anyMatch(route -> route.lease().isPresent());
    }

    public Optional<Route> route(Ref ref) {
        return routes.stream().filter(route -> route.ref().equals(ref)).findFirst();
    }

    /** The Manifest of the winner's lease, or of a lease that has one of the routes. */
    public Optional<Manifest> manifest(String leaseNamespace) {
        return Optional.ofNullable(manifests.get(leaseNamespace));
    }

    /** The policies and filters in the winner's namespace that may concern this hostname, whoever made them. */
    public List<Extension> extensions() {
        return extensions;
    }

    /** The policies and filters in the namespace of the Gateway. */
    public List<Extension> gatewayExtensions() {
        return gatewayExtensions;
    }

    public TlsInputs tls() {
        return tls;
    }

    /** Those in the winner's namespace. */
    public List<NetworkPolicy> networkPolicies() {
        return networkPolicies;
    }

    /** The namespace of the configured Gateway, if it exists and can be read. */
    public Optional<Namespace> gatewayNamespace() {
        return gatewayNamespace;
    }

    /** The bindings that this hostname's reconcile writes, by name. That includes those whose ProviderHost is gone. */
    public Map<String, HostnameBinding> bindings() {
        return bindings.byName();
    }

    /** Whether any binding lists this route. */
    boolean isBound(Route route) {
        return bindings.routeUids().contains(route.meta().uid());
    }

    /** Whether this is a route of a binding's former hostname, which that hostname's reconcile has yet to delete. */
    public boolean isFormerRoute(HostnameBinding.RouteRecord route) {
        return bindings.formerRoutes().contains(route);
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
        return bindings.statuses();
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
                policy,
                claims.stream()
                        .map(host -> List.of(host.meta().uid(), host.revision()))
                        .toList(),
                manifests.values().stream().map(Manifest::meta).toList());
    }

    /** Equal for two snapshots, unless a change could make a failed write succeed. Bindings do not count. */
    public List<Object> inputs() {
        return List.of(
                desiredState(),
                capabilities(),
                leaseNamespaceUid,
                routes.stream().map(Route::meta).toList(),
                extensions.stream().map(Extension::meta).toList(),
                tls.objects().stream().map(TlsResource::meta).toList(),
                Kind.ROUTES.stream()
                        .map(kind -> parents.exists(config.parentRef(kind)))
                        .toList(),
                parents.controllerName(config.routes().gateway()));
    }
}
