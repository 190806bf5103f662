package hostnameoperator.serving;

import hostnameoperator.api.Reason;

/** Why a site is down, in as much detail as choosing the fix needs. An earlier fault gives the condition its reason. */
public enum Fault {
    NO_ROUTE(Reason.NOT_ROUTED, Link.ROUTE),
    /** The IngressClass, the Gateway or its listener does not exist. */
    PARENT_MISSING(Reason.NOT_ADMITTED, Link.PROXY),
    ROUTE_REJECTED(Reason.NOT_ADMITTED, Link.ROUTE),
    ADMISSION_OVERDUE(Reason.NOT_ADMITTED, Link.ROUTE),
    PROXY_DOWN(Reason.PROXY_DOWN, Link.PROXY),
    SHADOWED(Reason.SHADOWED, Link.ROUTE),
    SERVICE_MISSING(Reason.SERVICE_MISSING, Link.SERVICE),
    PORT_MISSING(Reason.SERVICE_MISSING, Link.SERVICE),
    /** The tenant's containers crash, run out of memory, cannot be pulled or never become ready. */
    CONTAINER_FAILING(Reason.NO_READY_ENDPOINTS, Link.PODS),
    /** The cluster does not run the pods: they cannot be scheduled, were evicted, or their node is away. */
    POD_NOT_RUNNING(Reason.NO_READY_ENDPOINTS, Link.PODS),
    /** The Service selects no pod. */
    NO_PODS(Reason.NO_READY_ENDPOINTS, Link.PODS),
    /** No endpoint is ready, and the pods do not tell why. */
    NO_ENDPOINTS(Reason.NO_READY_ENDPOINTS, Link.ENDPOINTS),
    BLOCKED(Reason.BLOCKED_BY_NETWORK_POLICY, Link.NETWORK_POLICY),
    PROBE_FAILED(Reason.PROBE_FAILED, Link.PROBE);

    private final Reason reason;
    private final Link link;

    Fault(Reason reason, Link link) {
        this.reason = reason;
        this.link = link;
    }

    public Reason reason() {
        return reason;
    }

    public Link link() {
        return link;
    }
}
