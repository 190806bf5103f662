package hostnameoperator.cluster;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.OperatorReason;
import hostnameoperator.api.RouteReason;
import hostnameoperator.resource.HostClaim;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The IngressClasses and Gateways that routes can attach to. */
public record RouteParents(
        Capabilities capabilities,
        List<IngressClass> ingressClasses,
        List<Gateway> gateways,
        List<GatewayClass> gatewayClasses) {

    public static RouteParents of(ClusterView cluster) {
        return new RouteParents(
                cluster.capabilities(), cluster.ingressClasses(), cluster.gateways(), cluster.gatewayClasses());
    }

    /** Whether the class or Gateway is known not to exist. */
    public boolean isMissing(ParentRef parent) {
        Ref ref = parent.ref();
        return !capabilities.hidden(ref.kind())
                && (ref.kind() == Kind.INGRESS_CLASS
                        ? ingressClass(parent).isEmpty()
                        : gateway(parent).isEmpty());
    }

    /** False only if the class, the Gateway or its listener is known not to exist. */
    public ConditionResult exists(ParentRef parent) {
        Ref ref = parent.ref();
        if (capabilities.hidden(ref.kind())) {
            return ConditionResult.unknown(
                    CommonReason.FORBIDDEN,
                    "It is unknown whether %s exists, because %s."
                            .formatted(ref, capabilities.obstacle(ref.kind()).orElseThrow()));
        }
        if (isMissing(parent)) {
            return ConditionResult.ofFalse(
                    ref.kind() == Kind.INGRESS_CLASS
                            ? OperatorReason.INGRESS_CLASS_NOT_FOUND
                            : RouteReason.GATEWAY_NOT_FOUND,
                    ref + " does not exist. Create it, or name another in the HostnameOperator.");
        }
        return gateway(parent)
                .filter(found ->
                        !parent.listener().isEmpty() && !found.listenerNames().contains(parent.listener()))
                .map(found -> ConditionResult.ofFalse(
                        OperatorReason.LISTENER_NOT_FOUND,
                        "%s has no listener %s. Set gateway.sectionName to one of: %s."
                                .formatted(
                                        ref,
                                        parent.listener(),
                                        String.join(", ", new TreeSet<>(found.listenerNames())))))
                .orElse(ConditionResult.ofTrue(OperatorReason.BACKEND_FOUND, ref + " exists."));
    }

    /**
     * The {@code Admitted} condition. The Gateway is checked too, because a route keeps a stale status when that is
     * deleted. What the Gateway says about its proxy is in {@link #health}.
     */
    public ConditionResult admission(Route route) {
        ParentRef parent = route.parentRef().orElse(null);
        if (parent == null || parent.ref().kind() != Kind.GATEWAY) {
            return route.admission(Optional.empty());
        }
        ConditionResult own = route.admission(controllerName(parent));
        ConditionResult exists = exists(parent);
        if (exists.isFalse()) {
            return ConditionResult.ofFalse(RouteReason.GATEWAY_NOT_FOUND, exists.message());
        }
        return own.isFalse() || exists.isTrue() ? own : exists;
    }

    /** Empty for an Ingress, and if the route's Gateway is not known. */
    public Optional<GatewayHealth> health(Route route) {
        return route.parentRef()
                .flatMap(parent -> gateway(parent).map(gateway -> new GatewayHealth(gateway, parent, route)));
    }

    /** The names and addresses at which a route's controller says that it can be reached. */
    public List<String> addresses(Route route) {
        return route.parentRef().flatMap(this::gateway).map(Gateway::addresses).orElseGet(route::addresses);
    }

    public Optional<Gateway> gateway(ParentRef parent) {
        return gateways.stream()
                .filter(gateway -> gateway.meta().ref().equals(parent.ref()))
                .findFirst();
    }

    public Optional<IngressClass> ingressClass(ParentRef parent) {
        return ingressClasses.stream()
                .filter(found -> found.meta().ref().equals(parent.ref()))
                .findFirst();
    }

    /** The class of a Gateway. It is empty if the Gateway or its class is missing, or cannot be read. */
    public Optional<GatewayClass> gatewayClass(ParentRef parent) {
        return gateway(parent)
                .flatMap(gateway -> gatewayClasses.stream()
                        .filter(gatewayClass -> gatewayClass.meta().name().equals(gateway.className()))
                        .findFirst());
    }

    /** The controller of a Gateway, if its class is known. */
    public Optional<String> controllerName(ParentRef parent) {
        return gatewayClass(parent).map(GatewayClass::controllerName);
    }

    /** Whether a claim is on every listener that a route with this parent attaches to. */
    public boolean covers(HostClaim claim, ParentRef parent) {
        return parent.ref().equals(claim.parent())
                && (claim.listener().isEmpty()
                        || claim.listener().equals(parent.listener())
                        || gateway(parent)
                                .filter(gateway -> gateway.listenerNames().equals(Set.of(claim.listener())))
                                .isPresent());
    }
}
