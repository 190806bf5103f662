package hostnameoperator.plan;

import static java.util.stream.Collectors.toMap;

import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.Restrictions;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.GatewayClass;
import hostnameoperator.cluster.IngressClass;
import hostnameoperator.cluster.Listener;
import hostnameoperator.cluster.Namespace;
import hostnameoperator.cluster.NetworkPolicy;
import hostnameoperator.cluster.Watch;
import hostnameoperator.proxy.nginx.NginxKinds;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Objects in memory, as the planner sees them. They are found by the index keys that the operator uses. */
public abstract class FakeClusterView implements ClusterView {
    private static final Map<Kind, Watch<?>> WATCHES =
            Planner.watches().stream().collect(toMap(Watch::kind, watch -> watch));

    public final Map<String, ProviderHost> hosts = new TreeMap<>();
    public final Map<String, Manifest> manifests = new TreeMap<>();
    public final Map<String, HostnameBinding> bindings = new TreeMap<>();
    public final Map<String, HostnameRecord> records = new TreeMap<>();
    public final Map<Ref, Document> documents = new LinkedHashMap<>();
    public final Map<String, HostnameOperator> operators = new TreeMap<>();
    public final Map<String, HostnamePolicy> policies = new TreeMap<>();
    /** Whether a policy that is missing has gone with its CRD. */
    public boolean policyCrdReplaced;

    public Capabilities capabilities = new Capabilities(Map.of(), Set.of(), Set.of(NginxKinds.PROXY_POLICY), false);
    /** The controller of the Gateway's class, or null if there is no such class. */
    public String controller;

    public final Set<String> terminating = new HashSet<>();
    public DeletionHolds deletionHolds = DeletionHolds.OFF;

    public boolean hasGateway = true;
    public final List<Listener> listeners = new ArrayList<>(List.of(new Listener("http", "HTTP", 80, "", false, null)));
    public ConditionResult programmed = ConditionResult.foreign("True", "Programmed", "");
    public boolean allowsListeners = true;
    public final List<NetworkPolicy> networkPolicies = new ArrayList<>();
    public boolean hasIngressClass = true;
    public final FakeWorkloads workloads = new FakeWorkloads();
    public String ingressController = "k8s.io/ingress-nginx";
    public boolean supportsCors;

    /** The objects of any kind that has no field here. */
    public final List<Resource> others = new ArrayList<>();

    /** Finding a Certificate's keys means parsing it. */
    private final Map<Resource, List<String>> indexKeys = new IdentityHashMap<>();

    @Override
    public String manifestNamespace() {
        return "lease";
    }

    @Override
    public List<Kind> kinds() {
        return Planner.watchedKinds();
    }

    @Override
    public DeletionHolds deletionHolds() {
        return deletionHolds;
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public boolean wasDeleted(Restrictions.Source policy) {
        return !policyCrdReplaced;
    }

    @Override
    public Optional<Set<String>> placeOf(String hostname) {
        return Optional.of(Set.of());
    }

    @Override
    public boolean hasSynced(Kind kind) {
        return true;
    }

    @Override
    public Optional<Capabilities.Unavailability> unavailability(Kind kind) {
        return workloads.unavailability(kind);
    }

    /** Every namespace exists. */
    @Override
    public Optional<? extends Resource> get(Ref ref) {
        if (ref.kind() == Kind.NAMESPACE) {
            var meta = new Meta(ref, ref.name(), "1", 1, Instant.EPOCH, terminating.contains(ref.name()));
            return Optional.of(new Namespace(meta, Map.of("kubernetes.io/metadata.name", ref.name())));
        }
        return objects(ref.kind())
                .filter(object -> object.meta().ref().equals(ref))
                .findFirst();
    }

    @Override
    public List<? extends Resource> indexed(Kind kind, String key) {
        return objects(kind)
                .filter(object -> indexKeys
                        .computeIfAbsent(object, unused -> keys(WATCHES.get(kind), object))
                        .contains(key))
                .toList();
    }

    @Override
    public List<? extends Resource> all(Kind kind) {
        return objects(kind).toList();
    }

    private static <T extends Resource> List<String> keys(Watch<T> watch, Resource object) {
        return watch.index().apply(watch.cast(object));
    }

    private Stream<? extends Resource> objects(Kind kind) {
        Collection<? extends Resource> candidates = switch (kind.role()) {
            case PROVIDER_HOST -> hosts.values();
            case MANIFEST -> manifests.values();
            case BINDING -> bindings.values();
            case RECORD -> records.values();
            case OPERATOR -> operators.values();
            case POLICY -> capabilities.canRead(kind) ? policies.values() : List.of();
            case ROUTE -> documents.values();
            case EXTENSION, TLS -> capabilities.canRead(kind) ? documents.values() : List.of();
            case ROUTE_PARENT -> parents();
            default -> kind == Kind.NETWORK_POLICY ? networkPolicies : others;
        };
        return candidates.stream().filter(object -> object.meta().kind() == kind);
    }

    private List<Resource> parents() {
        List<Resource> parents = new ArrayList<>(others);
        if (hasIngressClass) {
            parents.add(new IngressClass(
                    meta(Kind.INGRESS_CLASS, "", "akash-ingress-class", "ingress"), ingressController));
        }
        if (controller != null) {
            parents.add(new GatewayClass(meta(Kind.GATEWAY_CLASS, "", "akash", "class"), controller, supportsCors));
        }
        if (hasGateway) {
            parents.add(new Gateway(
                    meta(Kind.GATEWAY, "akash-gateway", "akash-gateway", "gateway"),
                    "akash",
                    List.copyOf(listeners),
                    programmed,
                    Instant.EPOCH,
                    List.of("127.0.0.1"),
                    allowsListeners ? Gateway.AllowedListeners.ALL : Gateway.AllowedListeners.NONE,
                    443));
        }
        return parents;
    }

    private static Meta meta(Kind kind, String namespace, String name, String uid) {
        return new Meta(new Ref(kind, namespace, name), uid, "1", 1, Instant.EPOCH, false);
    }
}
