package hostnameoperator.config;

import hostnameoperator.api.Mode;
import hostnameoperator.proxy.GatewayImplementations;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Every setting, declared once. The help text, the variables and the table in the docs come from here. */
public enum Flag {
    KUBECONFIG(
            "FILE",
            "",
            "The kubeconfig of the cluster. If unset: KUBECONFIG, then the pod's service account, then "
                    + "~/.kube/config."),
    CONTEXT("NAME", "", "The context of the kubeconfig to use. If unset: its current-context."),
    K8S_MANIFEST_NS(
            "NAMESPACE",
            "lease",
            "The namespace of the ProviderHosts, Manifests, HostnameBindings and HostnameOperators."),
    INGRESS_MODE(
            "MODE",
            "",
            "Which routes to write: ingress, gateway-api or both. If unset: ingress, or gateway-api where the "
                    + "Gateway exists and Ingresses are not in use."),
    INGRESS_CLASS("NAME", "akash-ingress-class", "The IngressClass of each Ingress."),
    GATEWAY_NAME("NAME", "akash-gateway", "The Gateway that each HTTPRoute attaches to."),
    GATEWAY_NAMESPACE("NAMESPACE", "akash-gateway", "The namespace of that Gateway."),
    GATEWAY_PROVIDER(
            "PROVIDER",
            "auto",
            "The Gateway implementation, one of " + String.join(", ", GatewayImplementations.names())
                    + ". auto follows the Gateway's class, and means standard for an unknown controller. standard "
                    + "works on any Gateway and enforces no option.",
            "gateway-implementation"),
    PROXY_BUFFER_SIZE(
            "SIZE",
            "16k",
            "The size of NGINX Gateway Fabric's buffer for response headers, from 1k to 64m. At 16k, the Gateway's own "
                    + "setting applies."),
    REST_ADDRESS("ADDRESS", "0.0.0.0", "The address that the status page, the API and the health checks listen on."),
    REST_PORT("PORT", "8080", "The port that they listen on."),
    LISTEN("HOST:PORT", "", "Sets both rest-address and rest-port."),
    RETRY_DELAY(
            "DURATION",
            "3s",
            "The delay before the first retry, when a write is refused or an object is missing. It doubles with each "
                    + "failure."),
    PRUNE_INTERVAL("DURATION", "10m", "The longest retry delay, and the time between resyncs of all hostnames."),
    DELETION_GUARD(
            "WHEN",
            "true",
            "true: keep the routes when the ProviderHost CRD, the manifest namespace or most hostnames are deleted, "
                    + "until staff release them. false: delete them."),
    EVENT_FAILURE_LIMIT(
            "COUNT", "3", "The number of failures in a row that changes a hostname from Pending to Failed."),
    IGNORE_LIST_ENTRY_LIMIT("COUNT", "131072", "The maximum number of leases that /ignore-list shows."),
    IGNORE_LIST_AGE_LIMIT("DURATION", "726h", "/ignore-list leaves out a lease whose last failure is older than this."),
    WEB_REFRESH_INTERVAL("DURATION", "5s", "How often the status page refreshes."),
    WORKERS("COUNT", "16", "The number of hostnames that are reconciled in parallel."),
    KUBE_API_QPS(
            "COUNT",
            "1000",
            "The maximum number of requests per second to the API server. Watches and the Lease do not count."),
    KUBE_API_BURST("COUNT", "2000", "The number of requests that may be sent in a burst before kube-api-qps applies."),
    LEADER_ELECT(
            "WHEN",
            "auto",
            "true: write only while holding the Lease. false: use no Lease, so run only one replica. auto: like true, "
                    + "but run without a Lease if the operator has never had the RBAC permissions for it."),
    TAKE_OVER(
            "WHEN",
            "false",
            "true: stop the Go operator's pods in pod-namespace, and create the Service operator-hostname if it is "
                    + "missing. The chart sets this, with the admission policy that it needs."),
    AUTH(
            "MODE",
            "auto",
            "Who may read the status page and the API. kubernetes: only a token that may list HostnameBindings. "
                    + "auto: like kubernetes, but a local request or kubectl port-forward needs no token. "
                    + "none: anyone."),
    DNS_SERVER(
            "HOST:PORT",
            "",
            "The name server for the DNS check, which a HostnameOperator turns on. If unset: the system's resolver."),
    PROBE_ADDRESS(
            "HOST:PORT",
            "",
            "The proxy's address for plain HTTP, through which each hostname gets a HEAD request, or off. If unset: "
                    + "an operator in a pod finds the proxy's pods, and any other sends no probe. explain probes only "
                    + "if its own command line gives an address."),
    POD_NAME("NAME", "", "The name of this instance in the log and on the status page. If unset: the host name."),
    POD_NAMESPACE(
            "NAMESPACE", "", "The namespace of this instance and of the Lease. If unset: the manifest namespace."),
    LOG_LEVEL("LEVEL", "info", "debug, info, warn or error."),
    LOG_FORMAT("FORMAT", "text", "text or json."),
    GRPC_PORT("PORT", "", "Ignored. It is accepted because the Go operator accepts it.");

    private final String label;
    private final String defaultValue;
    private final String description;
    private final String alias;

    Flag(String label, String defaultValue, String description) {
        this(label, defaultValue, description, "");
    }

    Flag(String label, String defaultValue, String description, String alias) {
        this.label = label;
        this.defaultValue = defaultValue;
        this.description = description;
        this.alias = alias;
    }

    /** Its name, followed by its alias if it has one. */
    public List<String> names() {
        return alias.isEmpty() ? List.of(toString()) : List.of(toString(), alias);
    }

    /** The environment variables that set it, in order of precedence. */
    public List<String> variables() {
        return names().stream().flatMap(Flag::variablesOf).toList();
    }

    /** The environment variables for a name such as {@code rest-port}, in order of precedence. */
    public static Stream<String> variablesOf(String name) {
        String suffix = name.toUpperCase(Locale.ROOT).replace('-', '_');
        return Stream.of("AP_" + suffix, "AKASH_" + suffix);
    }

    /** The values that it takes, in any letter case. It is empty unless they are a fixed set. */
    public List<String> choices() {
        return switch (this) {
            case INGRESS_MODE -> Stream.of(Mode.values()).map(Mode::toString).toList();
            case GATEWAY_PROVIDER -> GatewayImplementations.names();
            case DELETION_GUARD, TAKE_OVER -> List.of("true", "false");
            case LEADER_ELECT ->
                Stream.of(Settings.Elect.values()).map(Settings.Elect::toString).toList();
            case AUTH -> List.of("auto", "none", "kubernetes");
            case LOG_LEVEL -> Settings.Log.NAMES;
            case LOG_FORMAT -> List.of("text", "json");
            default -> List.of();
        };
    }

    /** The placeholder for its value in the help text. */
    public String label() {
        return label;
    }

    /** Empty if there is no default. */
    public String defaultValue() {
        return defaultValue;
    }

    public String description() {
        return description;
    }

    /** Its name as a flag and as a MicroProfile Config property. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
