package hostnameoperator.proxy.nginx;

import hostnameoperator.resource.Kind;
import java.util.List;

/** The policies and the filter of NGINX Gateway Fabric. */
public final class NginxKinds {
    private static final String API_VERSION = "gateway.nginx.org/v1alpha1";

    public static final Kind CLIENT_POLICY =
            Kind.extension(API_VERSION, "ClientSettingsPolicy", "clientsettingspolicies");

    /** Its timeouts came with NGINX Gateway Fabric 2.6. */
    public static final Kind PROXY_POLICY = Kind.extension(API_VERSION, "ProxySettingsPolicy", "proxysettingspolicies")
            .withRecentField("timeout");

    public static final Kind SNIPPETS_FILTER = Kind.extension(API_VERSION, "SnippetsFilter", "snippetsfilters");

    public static final List<Kind> ALL = List.of(CLIENT_POLICY, PROXY_POLICY, SNIPPETS_FILTER);

    private NginxKinds() {}
}
