package hostnameoperator.tls;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.core.RoutingConfig;

/** Whether the provider's wildcard certificate serves a hostname, so that it needs none of its own. */
public final class Wildcard {
    private Wildcard() {}

    /** A certificate that the hostname has already stays. */
    public static boolean covers(
            String hostname, boolean generated, RoutingConfig config, RouteParents parents, TlsInputs inputs) {
        if (config.tls() == null || inputs.objects().stream().anyMatch(object -> object.isOursFor(hostname))) {
            return false;
        }
        // No object shows the default certificate of ingress-nginx, so staff must name the domain to get others.
        if (config.mode() == Mode.INGRESS) {
            return generated && config.operator().equals(HostnameOperator.DEFAULT);
        }
        String wildcard = "*." + GeneratedHostnames.domainOf(hostname);
        // While the Gateway is missing or cannot be read, an order for a generated hostname might be wasted.
        return parents.gateway(config.routes().gateway())
                .map(gateway -> gateway.listeners().stream()
                        .anyMatch(listener ->
                                listener.isHttps() && listener.hostname().equals(wildcard)))
                .orElse(generated);
    }
}
