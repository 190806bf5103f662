package hostnameoperator.operator;

import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Optional;

/**
 * Finds a reason to doubt a hostname's configuration. An empty cache looks the same whether there are no objects or
 * they could not be read. So while there is doubt, routes keep the configuration that they have.
 */
public record UnknownInputs(
        ClusterView cluster,
        String manifestNamespace,
        RoutingConfig config,
        List<Route> routes,
        List<Kind> watchedKinds) {

    public RoutingConfig checkedConfig() {
        return find().map(config::inDoubt).orElse(config);
    }

    /** A phrase that follows "because". */
    private Optional<String> find() {
        if (cluster.isTerminating(manifestNamespace)) {
            // Its HostnameOperators may be deleted before its ProviderHosts are.
            return Optional.of("the manifest namespace is being deleted");
        }
        Capabilities capabilities = cluster.capabilities();
        return watchedKinds.stream()
                .filter(kind -> (capabilities.failing(kind) && shapesRoutes(kind)) || hidesKnownSpec(kind))
                .findFirst()
                .flatMap(capabilities::obstacle);
    }

    /** Every kind counts unless it is listed here, so that a new kind is safe by default. */
    private boolean shapesRoutes(Kind kind) {
        boolean forGateways = kind.role() == Kind.Role.EXTENSION || kind.group().equals(Kind.GATEWAY.group());
        boolean ingressOnly = config.mode() == Mode.INGRESS
                && config.routes().modeSource() != RoutingConfig.ModeSource.DETECTED
                && routes.stream().allMatch(route -> route.ref().kind() == Kind.INGRESS);
        // Bindings only report, and the TLS planner removes nothing that it cannot see.
        // NetworkPolicies matter only to a mode change, and the migration planner holds that itself.
        return kind != Kind.BINDING
                && kind.role() != Kind.Role.WORKLOAD
                && kind.role() != Kind.Role.TLS
                && kind.role() != Kind.Role.ISSUANCE
                && !(forGateways && ingressOnly);
    }

    /** The flags apply where we may not read HostnameOperators, unless a route shows that one has configured it. */
    private boolean hidesKnownSpec(Kind kind) {
        return kind == Kind.OPERATOR
                && cluster.capabilities().hidden(kind)
                && routes.stream()
                        .anyMatch(route -> !route.annotationsFromTheSpec().isEmpty());
    }
}
