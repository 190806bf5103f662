package hostnameoperator.config;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Every setting, declared once. The help text, the variables and the table in the docs come from here. */
public enum Flag {
    KUBECONFIG(
            "FILE",
            "",
            "The cluster to talk to. If unset: KUBECONFIG, then the pod's service account, then ~/.kube/config."),
    K8S_MANIFEST_NS(
            "NAMESPACE", "lease", "The namespace of the ProviderHosts and Manifests, and of our own resources."),
    INGRESS_MODE("MODE", "ingress", "Which routes to write: ingress, gateway-api or both."),
    INGRESS_CLASS("NAME", "akash-ingress-class", "The class of each Ingress."),
    GATEWAY_NAME("NAME", "akash-gateway", "The Gateway of each HTTPRoute."),
    GATEWAY_NAMESPACE("NAMESPACE", "akash-gateway", "The namespace of that Gateway."),
    GATEWAY_PROVIDER(
            "PROVIDER",
            "nginx",
            "nginx enforces tenants' options through NGINX Gateway Fabric. standard works on any Gateway and "
                    + "enforces none.",
            "gateway-implementation"),
    PROXY_BUFFER_SIZE(
            "SIZE",
            "16k",
            "The room for a response's headers on HTTPRoutes, from 1k to 64m. At 16k it is left to the Gateway."),
    REST_ADDRESS("ADDRESS", "0.0.0.0", "The address that the page, the API and the health checks listen on."),
    REST_PORT("PORT", "8080", "Their port."),
    LISTEN("HOST:PORT", "", "Sets rest-address and rest-port at once."),
    RETRY_DELAY(
            "DURATION",
            "3s",
            "The first wait after a refusal, or when something is missing. It doubles with each failure."),
    PRUNE_INTERVAL("DURATION", "10m", "The longest such wait, and the time between re-checks of every hostname."),
    EVENT_FAILURE_LIMIT("COUNT", "3", "How many failures in a row turn a hostname from Pending to Failed."),
    IGNORE_LIST_ENTRY_LIMIT("COUNT", "131072", "The most leases that /ignore-list shows."),
    IGNORE_LIST_AGE_LIMIT("DURATION", "726h", "/ignore-list leaves out a lease whose last failure is older than this."),
    WEB_REFRESH_INTERVAL("DURATION", "5s", "How often the status page renews what it shows."),
    WORKERS("COUNT", "16", "How many hostnames are worked on at once."),
    KUBE_API_QPS("COUNT", "1000", "The most requests to the API server in a second, watches and the Lease aside."),
    KUBE_API_BURST("COUNT", "2000", "How many requests may go at once before that rate holds."),
    LEADER_ELECT(
            "WHEN",
            "auto",
            "true: write only while holding the Lease. false: take none, so run one replica. auto: as true, but run "
                    + "alone if the Lease was never within the operator's rights."),
    AUTH("MODE", "none", "none, or kubernetes: the page and the API then need a token that may list HostnameBindings."),
    DNS_SERVER(
            "HOST:PORT",
            "",
            "The name server for the DNS check, which a HostnameOperator turns on. If unset: the system's."),
    POD_NAME("NAME", "", "What this instance calls itself in the log and on the page. If unset: the host name."),
    POD_NAMESPACE(
            "NAMESPACE", "", "The namespace that it runs in, and that of the Lease. If unset: the manifest namespace."),
    LOG_LEVEL("LEVEL", "info", "debug, info, warn or error."),
    LOG_FORMAT("FORMAT", "text", "text or json."),
    GRPC_PORT("PORT", "", "Accepted and ignored, as the Go operator's command line has it.");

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

    /** Its name, and then any other that it goes by. */
    public List<String> names() {
        return alias.isEmpty() ? List.of(toString()) : List.of(toString(), alias);
    }

    /** The environment variables that set it, in order of precedence. */
    public List<String> variables() {
        return names().stream()
                .map(name -> name.toUpperCase(Locale.ROOT).replace('-', '_'))
                .flatMap(name -> Stream.of("AP_" + name, "AKASH_" + name))
                .toList();
    }

    /** What its value is, for the help text. */
    public String label() {
        return label;
    }

    /** Empty if it has none. */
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
