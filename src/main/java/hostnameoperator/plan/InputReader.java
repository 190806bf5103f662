package hostnameoperator.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.akash.TenantSettings;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.Attachment;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.Extension;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.core.Bindings;
import hostnameoperator.core.Claims;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Tenure;
import hostnameoperator.migration.MigrationInputs;
import hostnameoperator.migration.MigrationKinds;
import hostnameoperator.operator.KeptConfig;
import hostnameoperator.operator.ModeDetector;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.operator.UnknownInputs;
import hostnameoperator.policy.AllowList;
import hostnameoperator.policy.PolicyResolver;
import hostnameoperator.policy.RecordedPolicy;
import hostnameoperator.record.FormerHolders;
import hostnameoperator.reservation.Reservation;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.tls.TlsInputs;
import hostnameoperator.tls.Wildcard;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Copies what one plan needs out of the cluster's caches. */
final class InputReader {
    private final String hostname;
    private final ClusterView cluster;
    private final RoutingFlags flags;
    private final WholeObjects whole;
    private final Claims claims;
    private final Optional<ProviderHost.Declaration> declared;
    private final Optional<String> leaseNamespace;

    InputReader(String hostname, ClusterView cluster, RoutingFlags flags, WholeObjects whole) {
        this.hostname = hostname;
        this.cluster = cluster;
        this.flags = flags;
        this.whole = whole;
        this.claims = Claims.of(hostname, cluster);
        this.declared = claims.winner().map(ProviderHost::declaration);
        this.leaseNamespace = declared.map(found -> found.lease().namespace());
    }

    Inputs read(RoutingConfigs configs, UnaryOperator<RoutingConfig> override) {
        RouteParents parents = configs.parents();
        DeletionHolds holds = cluster.deletionHolds();
        EffectivePolicy policy = PolicyResolver.resolve(hostname, cluster, flags.manifestNamespace());
        List<Route> routes = sorted(cluster.routes(hostname).stream())
                .map(this::completeIfRelevant)
                .map(Route::new)
                .toList();
        RoutingConfig configured = override.apply(new UnknownInputs(
                        cluster, flags.manifestNamespace(), configs.of(hostname), routes, Planner.watchedKinds())
                .checkedConfig());
        Optional<HostnameRecord> record = cluster.record(hostname);
        var kept = new KeptConfig(
                declared,
                routes,
                record.map(HostnameRecord::spec).orElse(HostnameRecord.Spec.EMPTY),
                cluster.operators(),
                parents.capabilities());
        TlsInputs existing = tls(configured);
        RoutingConfig config = kept.addTo(configured, existing, flags.manifestNamespace());
        TlsInputs tls = Objects.equals(config.issuer(), configured.issuer()) ? existing : tls(config);
        Tenure tenure = Tenure.of(record, declared, policy.checksDns(config) || config.tls() != null, cluster);
        if (Wildcard.covers(hostname, tenure.generated(), config, parents, tls)) {
            config = config.withTls(null);
        }
        Snapshot.Extensions extensions = extensions(routes, config);
        var snapshot = new Snapshot(
                hostname,
                flags,
                config,
                policy.with(RecordedPolicy.kept(policy, routes), tenantSettings(config)),
                parents,
                claims,
                routes,
                extensions,
                manifests(routes),
                Bindings.of(hostname, claims.all(), cluster),
                tenure,
                holds,
                terminating(routes),
                whole.problem());
        return new Inputs(
                snapshot,
                tls,
                new MigrationInputs(
                        leaseNamespace
                                .map(name -> cluster.indexed(MigrationKinds.NETWORK_POLICY, name))
                                .orElse(List.of()),
                        cluster.namespace(config.routes().gateway().ref().namespace()),
                        new ModeDetector(cluster, parents).isUndecided(configured)),
                declared.flatMap(
                        unused -> Reservation.find(hostname, tenure.generated(), configured, parents, cluster)),
                kept.restrictedBy(config),
                FormerHolders.recordCounts(snapshot, cluster),
                leaseNamespace
                        .flatMap(cluster::namespace)
                        .map(found -> found.meta().uid()));
    }

    private TenantSettings tenantSettings(RoutingConfig config) {
        TenantSettings settings = declared.flatMap(
                        found -> cluster.manifest(found.lease().namespace())
                                .map(manifest -> manifest.settingsOf(found.serviceName())))
                .orElse(TenantSettings.NONE);
        return config.ignoresTenantSettings() ? settings.turnedOff() : settings;
    }

    /** A route without our labels is changed only in the namespace of the hostname's lease. */
    private Document completeIfRelevant(Document route) {
        return route.hasLeaseLabels() || isLeases(route.meta().namespace()) ? whole.complete(route) : route;
    }

    private boolean isLeases(String namespace) {
        return leaseNamespace.filter(namespace::equals).isPresent();
    }

    private TlsInputs tls(RoutingConfig config) {
        return TlsInputs.of(
                hostname, declared.map(ProviderHost.Declaration::lease), config, flags, cluster, whole::complete);
    }

    private Snapshot.Extensions extensions(List<Route> routes, RoutingConfig config) {
        List<Extension> inLease = leaseNamespace.map(this::extensionsIn).orElse(List.of());
        Stream<String> gatewayNamespaces = Stream.concat(
                        Stream.of(config.routes().gateway()),
                        routes.stream().flatMap(route -> route.parentRef().stream()))
                .map(ParentRef::ref)
                .filter(parent -> parent.kind() == Kind.GATEWAY)
                .map(Ref::namespace)
                .distinct();
        return new Snapshot.Extensions(
                inLease,
                sorted(gatewayNamespaces.flatMap(name -> cluster.extensions(name).stream()))
                        .map(Extension::new)
                        .toList(),
                routes.stream()
                        .filter(route -> route.ref().kind() == Kind.HTTP_ROUTE && AllowList.isMarked(route))
                        .map(Route::ref)
                        .collect(toMap(
                                ref -> ref,
                                ref -> isLeases(ref.namespace()) ? inLease : extensionsIn(ref.namespace()))));
    }

    private List<Extension> extensionsIn(String namespace) {
        return sorted(cluster.extensions(namespace).stream().filter(Attachment.mayConcern(hostname)))
                .map(whole::complete)
                .map(Extension::new)
                .toList();
    }

    private SortedMap<String, Manifest> manifests(List<Route> routes) {
        SortedMap<String, Manifest> manifests = new TreeMap<>();
        Stream.concat(leaseNamespace.stream(), namespacesOf(routes))
                .forEach(name -> cluster.manifest(name).ifPresent(manifest -> manifests.put(name, manifest)));
        return Collections.unmodifiableSortedMap(manifests);
    }

    private Set<String> terminating(List<Route> routes) {
        return Stream.concat(Stream.of(flags.manifestNamespace()), namespacesOf(routes))
                .filter(cluster::isTerminating)
                .collect(toSet());
    }

    private static Stream<String> namespacesOf(List<Route> routes) {
        return routes.stream().map(route -> route.ref().namespace());
    }

    private static Stream<Document> sorted(Stream<Document> documents) {
        return documents.sorted(comparing(document -> document.meta().ref().toString()));
    }
}
