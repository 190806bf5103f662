package hostnameoperator.plan;

import hostnameoperator.akash.GeneratedHostnames;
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
import hostnameoperator.cluster.Namespace;
import hostnameoperator.cluster.NetworkPolicy;
import hostnameoperator.cluster.TlsView;
import hostnameoperator.kube.store.HostClaimDecoder;
import hostnameoperator.proxy.ProxyPlanner;
import hostnameoperator.proxy.nginx.NginxKinds;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Yaml;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Objects in memory, as the planner sees them. */
public abstract class FakeClusterView implements ClusterView {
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
    public final FakeTlsView tls = new FakeTlsView(this);
    public boolean hasGateway = true;
    public ConditionResult programmed = ConditionResult.foreign("True", "Programmed", "");
    public boolean allowsListeners = true;
    public final List<NetworkPolicy> networkPolicies = new ArrayList<>();
    public boolean hasIngressClass = true;
    public final FakeWorkloads workloads = new FakeWorkloads();
    public String ingressController = "k8s.io/ingress-nginx";
    public boolean supportsCors;

    @Override
    public DeletionHolds deletionHolds() {
        return deletionHolds;
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public Optional<ProviderHost> providerHost(String name) {
        return Optional.ofNullable(hosts.get(name));
    }

    @Override
    public List<ProviderHost> providerHosts(String name) {
        return hosts.values().stream()
                .filter(host -> host.key().equals(name) || host.meta().name().equals(name))
                .toList();
    }

    @Override
    public List<ProviderHost> providerHostsIn(String namespace) {
        return hosts.values().stream()
                .filter(host ->
                        host.declaration() != null && host.lease().namespace().equals(namespace))
                .toList();
    }

    @Override
    public List<ProviderHost> providerHostsUnder(String domain) {
        return hosts.values().stream()
                .filter(host -> GeneratedHostnames.domainOf(host.key()).equals(domain))
                .toList();
    }

    @Override
    public Optional<HostnameRecord> record(String hostname) {
        return Optional.ofNullable(records.get(hostname));
    }

    @Override
    public int recordsOf(String owner) {
        return (int) records.values().stream()
                .filter(record -> record.spec().holders().stream()
                        .limit(1)
                        .anyMatch(holder -> holder.owner().equals(owner)))
                .count();
    }

    @Override
    public List<HostnamePolicy> restrictingPolicies() {
        return policies.values().stream()
                .filter(policy ->
                        capabilities.canRead(Kind.POLICY) && policy.spec().restricts())
                .toList();
    }

    @Override
    public Optional<Manifest> manifest(String namespace) {
        return Optional.ofNullable(manifests.get(namespace));
    }

    @Override
    public Optional<HostnameBinding> binding(String name) {
        return Optional.ofNullable(bindings.get(name));
    }

    @Override
    public List<HostnameBinding> bindings(String hostname) {
        return bindings.values().stream()
                .filter(binding -> binding.hostnames().contains(hostname))
                .toList();
    }

    @Override
    public List<Document> routes(String name) {
        return documents.values().stream()
                .filter(found -> Kind.ROUTES.contains(found.meta().kind())
                        && found.meta().name().equals(name))
                .toList();
    }

    @Override
    public List<Document> routesClaiming(String hostname) {
        return documents.values().stream()
                .filter(found -> Kind.ROUTES.contains(found.meta().kind()))
                .filter(route -> route.json().contains(hostname))
                .map(route -> route.withClaims(HostClaimDecoder.decode(route.meta(), Yaml.json(route.json()))))
                .filter(route -> route.claims().stream()
                        .anyMatch(claim -> claim.hostname().equals(hostname)))
                .toList();
    }

    @Override
    public Optional<FakeWorkloads> workloads() {
        return Optional.of(workloads);
    }

    @Override
    public boolean hasLeaseRoutes(Kind kind) {
        return documents.values().stream().anyMatch(found -> found.meta().kind() == kind && found.hasLeaseLabels());
    }

    @Override
    public List<GatewayClass> gatewayClasses() {
        var meta = new Meta(new Ref(Kind.GATEWAY_CLASS, "", "akash"), "class", "1", 1, Instant.EPOCH, false);
        return controller == null ? List.of() : List.of(new GatewayClass(meta, controller, supportsCors));
    }

    @Override
    public List<Document> extensions(String namespace) {
        return within(namespace, ProxyPlanner.KINDS);
    }

    @Override
    public List<Document> tls(String namespace) {
        return within(namespace, Kind.TLS);
    }

    @Override
    public TlsView tls() {
        return tls;
    }

    private List<Document> within(String namespace, List<Kind> kinds) {
        return documents.values().stream()
                .filter(found -> kinds.contains(found.meta().kind())
                        && capabilities.canRead(found.meta().kind())
                        && found.meta().namespace().equals(namespace))
                .toList();
    }

    @Override
    public List<HostnameOperator> operators() {
        return List.copyOf(operators.values());
    }

    @Override
    public Optional<HostnamePolicy> policy(String name) {
        return Optional.ofNullable(policies.get(name)).filter(unused -> capabilities.canRead(Kind.POLICY));
    }

    @Override
    public List<HostnamePolicy> policies(HostnamePolicy.Selector selector) {
        return policies.values().stream()
                .filter(policy -> capabilities.canRead(Kind.POLICY)
                        && policy.spec().selectors().anyMatch(selector::equals))
                .toList();
    }

    @Override
    public boolean wasDeleted(Restrictions.Source policy) {
        return !policyCrdReplaced;
    }

    @Override
    public List<Gateway> gateways() {
        var meta = new Meta(
                new Ref(Kind.GATEWAY, "akash-gateway", "akash-gateway"), "gateway", "1", 1, Instant.EPOCH, false);
        return !hasGateway
                ? List.of()
                : List.of(new Gateway(
                        meta,
                        "akash",
                        Set.of("http"),
                        programmed,
                        List.of("127.0.0.1"),
                        allowsListeners ? Gateway.AllowedListeners.ALL : Gateway.AllowedListeners.NONE,
                        443));
    }

    @Override
    public Optional<Namespace> namespace(String name) {
        var meta = new Meta(new Ref(Kind.NAMESPACE, "", name), name, "1", 1, Instant.EPOCH, terminating.contains(name));
        return Optional.of(new Namespace(meta, Map.of("kubernetes.io/metadata.name", name)));
    }

    @Override
    public List<NetworkPolicy> networkPolicies(String namespace) {
        return networkPolicies.stream()
                .filter(policy -> policy.meta().namespace().equals(namespace))
                .toList();
    }

    @Override
    public List<IngressClass> ingressClasses() {
        var meta = new Meta(
                new Ref(Kind.INGRESS_CLASS, "", "akash-ingress-class"), "ingress", "1", 1, Instant.EPOCH, false);
        return hasIngressClass ? List.of(new IngressClass(meta, ingressController)) : List.of();
    }
}
