package hostnameoperator.serving;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Reason;
import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ServingReason;

/** Why a site is down, in as much detail as choosing the fix needs. An earlier fault gives the condition its reason. */
public enum Fault {
    NO_ROUTE(CommonReason.NOT_ROUTED, Link.ROUTE),
    /** The IngressClass, the Gateway or its listener does not exist. */
    PARENT_MISSING(ServingReason.NOT_ADMITTED, Link.PROXY),
    ROUTE_REJECTED(ServingReason.NOT_ADMITTED, Link.ROUTE),
    ADMISSION_OVERDUE(ServingReason.NOT_ADMITTED, Link.ROUTE),
    /** The Gateway's controller says that it has not configured the proxy, which may serve all the same. */
    NOT_PROGRAMMED(ServingReason.NOT_ADMITTED, Link.ROUTE),
    PROXY_DOWN(ServingReason.PROXY_DOWN, Link.PROXY),
    SHADOWED(ServingReason.SHADOWED, Link.ROUTE),
    SERVICE_MISSING(ServingReason.SERVICE_MISSING, Link.SERVICE),
    PORT_MISSING(ServingReason.SERVICE_MISSING, Link.SERVICE),
    /** The tenant's containers crash, run out of memory, cannot be pulled or never become ready. */
    CONTAINER_FAILING(ServingReason.NO_READY_ENDPOINTS, Link.PODS),
    /** The cluster does not run the pods: they cannot be scheduled, were evicted, or their node is away. */
    POD_NOT_RUNNING(ServingReason.NO_READY_ENDPOINTS, Link.PODS),
    /** The Service selects no pod. */
    NO_PODS(ServingReason.NO_READY_ENDPOINTS, Link.PODS),
    /** No endpoint is ready, and the pods do not tell why. */
    NO_ENDPOINTS(ServingReason.NO_READY_ENDPOINTS, Link.ENDPOINTS),
    BLOCKED(ServingReason.BLOCKED_BY_NETWORK_POLICY, Link.NETWORK_POLICY),
    PROBE_FAILED(ServingReason.PROBE_FAILED, Link.PROBE);

    @SuppressWarnings("ImmutableEnumChecker") // Every reason is an enum constant.
    private final Reason reason;

    private final Link link;

    Fault(Reason reason, Link link) {
        this.reason = reason;
        this.link = link;
    }

    public Reason reason() {
        return reason;
    }

    /** Who must act. */
    public Actor actor() {
        return this == CONTAINER_FAILING || this == PROBE_FAILED ? Actor.TENANT : Actor.PROVIDER;
    }

    /** As a status gives it. */
    public String word() {
        return Reason.camelCase(name());
    }

    public Link link() {
        return link;
    }
}
