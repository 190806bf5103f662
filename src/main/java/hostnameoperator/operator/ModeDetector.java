package hostnameoperator.operator;

import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.resource.Kind;

/** Chooses the mode where neither the flag nor the HostnameOperator sets one. */
public record ModeDetector(ClusterView cluster, RouteParents parents) {

    /** The mode is {@code ingress}, unless Ingresses are known to be of no use here and there is a Gateway. */
    Mode detect(ParentRef ingressClass, ParentRef gateway) {
        // Our HTTPRoutes count as a sign of the Gateway, so that the mode stays the same while that is deleted.
        boolean hasGateway = parents.gateway(gateway).isPresent();
        return ingressesUnused(ingressClass) && (hasGateway || cluster.hasLeaseRoutes(Kind.HTTP_ROUTE))
                ? Mode.GATEWAY_API
                : Mode.INGRESS;
    }

    /** Whether {@code ingress} was chosen only because a list is failing. One Ingress would settle it for good. */
    public boolean isUndecided(RoutingConfig config) {
        Capabilities capabilities = parents.capabilities();
        return config.routes().modeSource() == RoutingConfig.ModeSource.DETECTED
                && config.mode() == Mode.INGRESS
                && (capabilities.failing(Kind.INGRESS_CLASS)
                        || (capabilities.failing(Kind.GATEWAY)
                                && parents.isMissing(config.routes().ingressClass())))
                && !cluster.hasLeaseRoutes(Kind.INGRESS);
    }

    private boolean ingressesUnused(ParentRef ingressClass) {
        Capabilities capabilities = parents.capabilities();
        return capabilities.unreadable().get(Kind.INGRESS) == Capabilities.Unavailability.FORBIDDEN
                || (capabilities.canRead(Kind.INGRESS)
                        && isClassUnused(ingressClass)
                        && !cluster.hasLeaseRoutes(Kind.INGRESS));
    }

    /**
     * When a role is widened, Ingresses can become readable a moment before IngressClasses do. One Ingress written in
     * that moment would settle the mode for good, so our HTTPRoutes decide while the class cannot be read.
     */
    private boolean isClassUnused(ParentRef ingressClass) {
        return parents.capabilities().hidden(Kind.INGRESS_CLASS)
                ? cluster.hasLeaseRoutes(Kind.HTTP_ROUTE)
                : parents.isMissing(ingressClass);
    }
}
