package hostnameoperator.api;

import static hostnameoperator.api.ReasonEntry.on;

import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ReasonEntry.Course;
import hostnameoperator.api.ReasonEntry.Place;
import hostnameoperator.api.ReasonEntry.Trait;

/** The reasons that say whether a site works. Their advice follows from the link that is broken. */
@SuppressWarnings("ImmutableEnumChecker") // An entry has only unmodifiable lists.
public enum ServingReason implements Reason {
    SERVING(on(Place.SERVING, Place.OPERATOR_SERVING)
            .means("No fault was found. `status.verified` says whether a request has reached the site. For a "
                    + "HostnameOperator, no site is known to be down.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    STARTING(on(Place.SERVING, Place.OPERATOR_SERVING)
            .means("A new route waits to be admitted, or new pods show no fault and are not ready yet. For a "
                    + "HostnameOperator, no site is known to be down, and none is known to serve.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.NOBODY)
            .nothingToDo()),

    NOT_ADMITTED(on(Place.SERVING)
            .means("The IngressClass, the Gateway or its listener is missing, the proxy rejects the route, or "
                    + "nothing has admitted it in two minutes. Or the Gateway is not programmed, and no pod of its "
                    + "proxy is found.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Create what is missing. Or check that the proxy's controller runs and publishes addresses, and "
                    + "read its log.")
            .follows(Place.ADMITTED, Place.GATEWAY_READY)),

    PROXY_DOWN(on(Place.SERVING)
            .means("None of the proxy's pods is ready, or they have gone.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Check the pods in the namespace that the message names.")),
    CONTROLLER_DOWN(on(Place.SERVING)
            .means("Probes fail, and the Gateway's controller has no ready pod. So the proxy is not told when a "
                    + "tenant's pod is replaced.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Bring the controller back.")),

    SHADOWED(on(Place.SERVING)
            .means("An older route answers for the hostname.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("If that route is yours, leave it, because the hostname is reserved. Otherwise delete it, or "
                    + "remove the hostname from it.")),

    SERVICE_MISSING(on(Place.SERVING)
            .means("The lease has no such Service, or the Service lacks the TCP port. The message lists what is "
                    + "there instead.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Read the log of the provider's daemon, which creates the Service.")),

    NO_READY_ENDPOINTS(on(Place.SERVING)
            .means("No endpoint is ready, or none stays ready. The message gives the pods' reason, such as "
                    + "`CrashLoopBackOff after OOMKilled (exit code 137)`.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.TENANT)
            .fix("The tenant must fix containers that fail, an image that cannot be pulled, and pods that exceed their "
                    + "own storage limit. For `Unschedulable`, `NodeNotReady` or another eviction, staff must check "
                    + "the nodes.")),

    BLOCKED_BY_NETWORK_POLICY(on(Place.SERVING)
            .means("The lease's NetworkPolicies do not let the proxy reach the target port.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Check that the provider's daemon runs in the same ingress mode as the operator.")),

    PROBE_FAILED(on(Place.SERVING)
            .means("Two probes in a row got 502, 503, 504 or no answer, while the proxy answered for another name.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.TENANT)
            .fix("After 502 or 503, the tenant must make the program listen on the target port, on all addresses. "
                    + "After a timeout, staff must first check the network between the proxy and the pods.")),
    PROBE_UNAVAILABLE(on(Place.SERVING)
            .means("No fault was found, but no site can be probed, because the proxy does not answer the probe's "
                    + "control. The status is Unknown.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.PROVIDER)
            .advice(
                    "the proxy does not answer the operator's probe",
                    "Check that the proxy answers visitors. If it does, let the operator reach it over plain HTTP "
                            + "without the PROXY protocol, or set probe-address to such an address, or to off.")
            .with(Trait.NEEDS_ATTENTION));

    private final String word = Reason.camelCase(name());
    private final ReasonEntry entry;

    ServingReason(ReasonEntry entry) {
        this.entry = entry;
    }

    @Override
    public ReasonEntry entry() {
        return entry;
    }

    @Override
    public String toString() {
        return word;
    }
}
