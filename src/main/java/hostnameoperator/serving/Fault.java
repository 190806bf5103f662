package hostnameoperator.serving;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Reason;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ServingReason;

/** Why a site is down, in as much detail as choosing the fix needs. An earlier fault gives the condition its reason. */
public enum Fault {
    NO_ROUTE(CommonReason.NOT_ROUTED, Link.ROUTE, Actor.PROVIDER),
    /** A route that we may not repair no longer names the hostname. */
    WRONG_HOST(CommonReason.NOT_ROUTED, Link.ROUTE, Actor.PROVIDER),
    /** The IngressClass, the Gateway or its listener does not exist. */
    PARENT_MISSING(ServingReason.NOT_ADMITTED, Link.PROXY, Actor.PROVIDER),
    ROUTE_REJECTED(ServingReason.NOT_ADMITTED, Link.ROUTE, Actor.PROVIDER),
    PROXY_DOWN(ServingReason.PROXY_DOWN, Link.PROXY, Actor.PROVIDER),
    /** The proxy's pods have gone. */
    PROXY_MISSING(ServingReason.PROXY_DOWN, Link.PROXY, Actor.PROVIDER),
    /** No pod of the proxy is found, and its Gateway reports that none is available. */
    NO_REPLICAS(ServingReason.PROXY_DOWN, Link.PROXY, Actor.PROVIDER),
    SHADOWED(ServingReason.SHADOWED, Link.ROUTE, Actor.PROVIDER),
    SERVICE_MISSING(ServingReason.SERVICE_MISSING, Link.SERVICE, Actor.PROVIDER),
    PORT_MISSING(ServingReason.SERVICE_MISSING, Link.SERVICE, Actor.PROVIDER),
    /** The tenant's containers crash, run out of memory or never become ready. */
    CONTAINER_FAILING(ServingReason.NO_READY_ENDPOINTS, Link.PODS, Actor.TENANT),
    IMAGE_NOT_PULLED(ServingReason.NO_READY_ENDPOINTS, Link.PODS, Actor.TENANT),
    /** The pods are evicted for exceeding their own limit. */
    STORAGE_EXCEEDED(ServingReason.NO_READY_ENDPOINTS, Link.PODS, Actor.TENANT),
    /** The cluster does not run the pods: they cannot be scheduled, were evicted, or their node is away. */
    POD_NOT_RUNNING(ServingReason.NO_READY_ENDPOINTS, Link.PODS, Actor.PROVIDER),
    /** The Service selects no pod, or only some that are being deleted. */
    NO_PODS(ServingReason.NO_READY_ENDPOINTS, Link.PODS, Actor.PROVIDER),
    /** No endpoint is ready, and the pods do not tell why. */
    NO_ENDPOINTS(ServingReason.NO_READY_ENDPOINTS, Link.ENDPOINTS, Actor.PROVIDER),
    ADMISSION_OVERDUE(ServingReason.NOT_ADMITTED, Link.ROUTE, Actor.PROVIDER),
    /** The Gateway's controller says that it has not configured the proxy, which may serve all the same. */
    NOT_PROGRAMMED(ServingReason.NOT_ADMITTED, Link.ROUTE, Actor.PROVIDER),
    BLOCKED(ServingReason.BLOCKED_BY_NETWORK_POLICY, Link.NETWORK_POLICY, Actor.PROVIDER),
    /** Probes fail, and nothing tells the proxy where the pods now are. */
    CONTROLLER_DOWN(ServingReason.CONTROLLER_DOWN, Link.PROBE, Actor.PROVIDER),
    /** Probes get 502 or 503 from a proxy that has a ready endpoint to send them to. */
    PROBE_FAILED(ServingReason.PROBE_FAILED, Link.PROBE, Actor.TENANT),
    /** Probes fail in a way that may as well come from the provider's network, such as a timeout. */
    PROBE_UNEXPLAINED(ServingReason.PROBE_FAILED, Link.PROBE, Actor.PROVIDER);

    @SuppressWarnings("ImmutableEnumChecker") // Every reason is an enum constant.
    private final Reason reason;

    private final Link link;
    private final Actor actor;

    Fault(Reason reason, Link link, Actor actor) {
        this.reason = reason;
        this.link = link;
        this.actor = actor;
    }

    public Reason reason() {
        return reason;
    }

    /** As a status gives it. */
    public String word() {
        return Reason.camelCase(name());
    }

    public Link link() {
        return link;
    }

    /** Who must act. */
    public Actor actor() {
        return actor;
    }

    /** Whether it is only inferred from what objects lack, so that a request can show that it is none. */
    boolean isInferred() {
        return switch (this) {
            case PROXY_MISSING, NO_REPLICAS, ADMISSION_OVERDUE, NOT_PROGRAMMED, BLOCKED -> true;
            default -> false;
        };
    }
}
