package hostnameoperator.resource;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kind of object that the operator watches, with the RBAC permissions that it needs. The chart's rules are generated
 * from these. It is not an enum, because a kind that one feature uses is declared by that feature.
 */
public final class Kind {
    private static final String AKASH = "akash.network/v2beta2";
    private static final String NETWORKING = "networking.k8s.io/v1";
    private static final String GATEWAY_API = "gateway.networking.k8s.io/v1";
    private static final String OURS = "hostname.akash.network/v1alpha1";

    public static final Kind PROVIDER_HOST =
            new Kind(AKASH, "ProviderHost", "providerhosts", Scope.MANIFEST_NAMESPACE, Role.PROVIDER_HOST);
    public static final Kind MANIFEST =
            new Kind(AKASH, "Manifest", "manifests", Scope.MANIFEST_NAMESPACE, Role.MANIFEST);
    public static final Kind INGRESS = new Kind(NETWORKING, "Ingress", "ingresses", Scope.ALL_NAMESPACES, Role.ROUTE);
    public static final Kind INGRESS_CLASS =
            new Kind(NETWORKING, "IngressClass", "ingressclasses", Scope.CLUSTER, Role.ROUTE_PARENT);
    public static final Kind HTTP_ROUTE =
            new Kind(GATEWAY_API, "HTTPRoute", "httproutes", Scope.ALL_NAMESPACES, Role.ROUTE);
    public static final Kind GATEWAY =
            new Kind(GATEWAY_API, "Gateway", "gateways", Scope.ALL_NAMESPACES, Role.ROUTE_PARENT);
    public static final Kind GATEWAY_CLASS =
            new Kind(GATEWAY_API, "GatewayClass", "gatewayclasses", Scope.CLUSTER, Role.ROUTE_PARENT);
    public static final Kind CERTIFICATE =
            new Kind("cert-manager.io/v1", "Certificate", "certificates", Scope.ALL_NAMESPACES, Role.TLS);
    public static final Kind LISTENER_SET =
            new Kind(GATEWAY_API, "ListenerSet", "listenersets", Scope.ALL_NAMESPACES, Role.TLS);
    public static final Kind NAMESPACE = new Kind("v1", "Namespace", "namespaces", Scope.CLUSTER, Role.NAMESPACE);
    public static final Kind NETWORK_POLICY =
            new Kind(NETWORKING, "NetworkPolicy", "networkpolicies", Scope.ALL_NAMESPACES, Role.WORKLOAD);
    public static final Kind POD = pods("");
    public static final Kind BINDING =
            new Kind(OURS, "HostnameBinding", "hostnamebindings", Scope.MANIFEST_NAMESPACE, Role.BINDING);
    public static final Kind OPERATOR =
            new Kind(OURS, "HostnameOperator", "hostnameoperators", Scope.MANIFEST_NAMESPACE, Role.OPERATOR);
    public static final Kind POLICY =
            new Kind(OURS, "HostnamePolicy", "hostnamepolicies", Scope.MANIFEST_NAMESPACE, Role.POLICY);

    public static final Kind RECORD =
            new Kind(OURS, "HostnameRecord", "hostnamerecords", Scope.MANIFEST_NAMESPACE, Role.RECORD);

    public static final List<Kind> ROUTES = List.of(INGRESS, HTTP_ROUTE);

    /** The kinds that {@code spec.tls} needs. The chart grants permissions for them only on request. */
    public static final List<Kind> TLS = List.of(CERTIFICATE, LISTENER_SET);

    /** Where the operator looks for objects of a kind. */
    public enum Scope {
        MANIFEST_NAMESPACE,
        POD_NAMESPACE,
        ALL_NAMESPACES,
        CLUSTER
    }

    /** What objects of a kind are for. It decides the permissions, and whether routing can do without them. */
    public enum Role {
        PROVIDER_HOST,
        MANIFEST,
        ROUTE,
        /** An IngressClass, a Gateway or a GatewayClass. */
        ROUTE_PARENT,
        /** A policy or filter of one Gateway implementation. */
        EXTENSION,
        TLS,
        /** An object of cert-manager that the operator only reads. */
        ISSUANCE,
        NAMESPACE,
        /** An object between the proxy and a tenant's container. The operator only reads it. */
        WORKLOAD,
        BINDING,
        OPERATOR,
        POLICY,
        RECORD
    }

    private final String apiVersion;
    private final String name;
    private final String plural;
    private final Scope scope;
    private final Role role;
    private final @Nullable String recentField;
    private final String labelSelector;

    /** Kinds are compared by identity, so keep the result in a constant. */
    public Kind(String apiVersion, String name, String plural, Scope scope, Role role) {
        this(apiVersion, name, plural, scope, role, null, "");
    }

    private Kind(
            String apiVersion,
            String name,
            String plural,
            Scope scope,
            Role role,
            @Nullable String recentField,
            String labelSelector) {
        this.apiVersion = apiVersion;
        this.name = name;
        this.plural = plural;
        this.scope = scope;
        this.role = role;
        this.recentField = recentField;
        this.labelSelector = labelSelector;
    }

    /** Declares a policy or filter. */
    public static Kind extension(String apiVersion, String name, String plural) {
        return new Kind(apiVersion, name, plural, Scope.ALL_NAMESPACES, Role.EXTENSION);
    }

    /** The same kind, with a field of {@code spec} that older versions of its CRD lack and would silently drop. */
    public Kind withRecentField(String field) {
        return new Kind(apiVersion, name, plural, scope, role, field, labelSelector);
    }

    /** Declares the pods that match a label selector. Only those are listed and watched. */
    public static Kind pods(String labelSelector) {
        return pods(labelSelector, Role.WORKLOAD);
    }

    public static Kind pods(String labelSelector, Role role) {
        return new Kind("v1", "Pod", "pods", Scope.ALL_NAMESPACES, role, null, labelSelector);
    }

    /** Empty for all objects. */
    public String labelSelector() {
        return labelSelector;
    }

    public Optional<String> recentField() {
        return Optional.ofNullable(recentField);
    }

    public String apiVersion() {
        return apiVersion;
    }

    /** Empty for the core group. */
    public String group() {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    /** The start of the path of its objects on the API server. */
    public String apiPath() {
        return (group().isEmpty() ? "api/" : "apis/") + apiVersion;
    }

    public String plural() {
        return plural;
    }

    public Scope scope() {
        return scope;
    }

    public Role role() {
        return role;
    }

    /** The name that kubectl and the CRD use, such as {@code httproutes.gateway.networking.k8s.io}. */
    public String resource() {
        return group().isEmpty() ? plural : plural + "." + group();
    }

    /** The operator waits for a required kind. It runs without any other. */
    public boolean required() {
        return role == Role.PROVIDER_HOST || role == Role.MANIFEST;
    }

    public List<Permission> readPermissions() {
        return switch (role) {
            case MANIFEST, ROUTE_PARENT, ISSUANCE, NAMESPACE, WORKLOAD, OPERATOR, POLICY ->
                permissions("", "list", "watch");
            case PROVIDER_HOST, ROUTE, EXTENSION, TLS, BINDING, RECORD -> permissions("", "get", "list", "watch");
        };
    }

    public List<Permission> writePermissions() {
        return switch (role) {
            case PROVIDER_HOST, MANIFEST, ROUTE_PARENT, ISSUANCE, NAMESPACE, WORKLOAD -> List.of();
            case ROUTE, EXTENSION, TLS, RECORD -> permissions("", "create", "update", "delete");
            case BINDING -> withStatus("create", "patch", "delete");
            case OPERATOR -> withStatus("create");
            case POLICY -> withStatus();
        };
    }

    private List<Permission> withStatus(String... verbs) {
        return Stream.concat(permissions("", verbs).stream(), permissions("status", "patch").stream())
                .toList();
    }

    private List<Permission> permissions(String subresource, String... verbs) {
        return Stream.of(verbs)
                .map(verb -> Permission.on(this, subresource, verb))
                .toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
