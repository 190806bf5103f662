package hostnameoperator.cli;

import hostnameoperator.api.Mode;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.resource.Kind;
import java.util.List;

/**
 * {@code check-mode}: fails if {@code ingress-mode=gateway-api} would move a provider off Ingresses. The chart runs it
 * before the operator when that mode is only its default, and Helm could not look at the cluster.
 */
record CheckModeCommand(CliContext cli) {
    private static final String ADVICE = " Set the chart's value gatewayApi.enabled: "
            + "false keeps Ingresses, and true changes to HTTPRoutes. To migrate safely, start with false.";

    void run() throws ClusterAccessException {
        ClusterView cache = cli.cluster().cache();
        var configs = new RoutingConfigs(cache, cli.flags());
        List<String> hostnames = cache.hostnames().stream()
                .filter(name -> !cache.providerHosts(name).isEmpty() && getsHttpRouteFromFlag(configs.of(name)))
                .toList();
        long onGateway =
                hostnames.stream().filter(name -> has(name, Kind.HTTP_ROUTE)).count();
        long onIngress = hostnames.stream()
                .filter(name -> has(name, Kind.INGRESS) && !has(name, Kind.HTTP_ROUTE))
                .count();
        // A few stray routes of either kind must not decide it.
        if (onIngress > onGateway) {
            throw new ClusterAccessException(
                    "The mode would change to gateway-api, but %d of %d hostnames have only an Ingress."
                                    .formatted(onIngress, hostnames.size())
                            + ADVICE);
        }
        RoutingConfig fallback = configs.of("");
        if (onGateway == 0
                && getsHttpRouteFromFlag(fallback)
                && configs.parents().isMissing(fallback.routes().gateway())
                && configs.parents().exists(fallback.routes().ingressClass()).isTrue()) {
            throw new ClusterAccessException("The mode would be gateway-api, but %s exists and %s does not."
                            .formatted(
                                    fallback.routes().ingressClass(),
                                    fallback.routes().gateway())
                    + ADVICE);
        }
    }

    private static boolean getsHttpRouteFromFlag(RoutingConfig config) {
        return config.routes().modeSource() == RoutingConfig.ModeSource.FLAG && config.mode() == Mode.GATEWAY_API;
    }

    private boolean has(String hostname, Kind kind) {
        return cli.cluster().cache().routes(hostname).stream()
                .anyMatch(route -> route.meta().kind() == kind && route.hasLeaseLabels());
    }
}
