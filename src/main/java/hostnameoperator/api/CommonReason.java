package hostnameoperator.api;

import static hostnameoperator.api.ReasonEntry.on;

import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ReasonEntry.Course;
import hostnameoperator.api.ReasonEntry.Place;
import hostnameoperator.api.ReasonEntry.Trait;

/** The reasons that several features give. */
@SuppressWarnings("ImmutableEnumChecker") // An entry has only unmodifiable lists.
public enum CommonReason implements Reason {
    READY(on(Place.READY, Place.OPERATOR_READY)
            .means("For a hostname, `Resolved` and `Routed` are True, and `Admitted` is not False. For a "
                    + "HostnameOperator, `Accepted` is True, `BackendReady` is not False, and the message names "
                    + "the mode in use.")
            .is(Course.ACTIVE, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    ACCEPTED(on(Place.OPERATOR_ACCEPTED, Place.POLICY_ACCEPTED)
            .means("The spec is valid.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    ENFORCED(on(Place.OPTIONS_ENFORCED, Place.POLICY_ENFORCED)
            .means("Every option of the tenant is in force. For a HostnamePolicy, each value is in force wherever "
                    + "the policy wins, or no hostname matches.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    NOT_RESOLVED(on(Place.ROUTED, Place.ADMITTED, Place.OPTIONS_ENFORCED, Place.DNS_READY, Place.CERTIFICATE_READY)
            .means("The hostname is not resolved, so this is Unknown. An existing route stays as it is.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.NOBODY)
            .fix("See the `Resolved` condition.")
            .with(Trait.PLACEHOLDER, Trait.NOT_CHECKED)),

    NOT_ROUTED(on(Place.ADMITTED, Place.OPTIONS_ENFORCED, Place.SERVING, Place.DNS_READY, Place.CERTIFICATE_READY)
            .means("There is no route, or it is out of date or has no backend.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.NOBODY)
            .fix("See the `Routed` or the `Resolved` condition.")
            .with(Trait.PLACEHOLDER, Trait.NOT_CHECKED)
            .follows(Place.READY)),

    NOT_WRITTEN(on(Place.ROUTED, Place.CERTIFICATE_READY)
            .means("The route or the Certificate is missing or out of date. Only `explain` and `list` report this.")
            .is(Course.WAITING, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "the operator has not written a change yet",
                    "A running operator tries again by itself. If this lasts, check that one is running, and read "
                            + "its log.")),

    REFUSED(on(Place.ROUTED, Place.ADMITTED, Place.CERTIFICATE_READY)
            .means("The API server refused a write, or the Gateway refused a route or a ListenerSet. The cause is "
                    + "an invalid field, a quota, an admission policy or webhook, or a missing RBAC permission or "
                    + "CRD. The message quotes the error.")
            .is(Course.RETRIED, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "the operator could not write an object that it needs",
                    "Fix what the error names. If a CRD or an RBAC permission is missing, the HostnameOperator's "
                            + "BackendReady condition says which.")),

    UNSUPPORTED(on(Place.ROUTED, Place.OPTIONS_ENFORCED, Place.CERTIFICATE_READY)
            .means("On `Routed`, the hostname has 239 characters or more, and the CRDs of NGINX Gateway Fabric are "
                    + "older than 2.6. Before 2.5.1, its route would stop nginx from reloading for every tenant. "
                    + "On `OptionsEnforced`, the message names each option that is not in force, and the cause. On "
                    + "`CertificateReady`, a CRD or a permission is missing.")
            .is(Course.RETRIED, Severity.BAD, Actor.PROVIDER)
            .fix("For `Routed`, upgrade to 2.6.3 or later with the CRDs, or ask the tenant for a shorter "
                    + "hostname. For `OptionsEnforced`, fix the cause. For example, set `gateway-provider` to "
                    + "`auto`, add the CRD or the permission, delete someone else's policy, filter or annotation, "
                    + "turn on snippets, unpause the route, or finish the switch to Envoy Gateway. For "
                    + "`TargetConflict`, upgrade to 2.6.3 or later, and delete any duplicate route. If Envoy "
                    + "cannot enforce a value, nothing can be done, and the other options still apply. For "
                    + "`CertificateReady`, install the CRD, or set `rbac.tls=true` in the chart.")),

    SUSPENDED(on(Place.ROUTED, Place.CERTIFICATE_READY, Place.OPERATOR_PROGRESSING)
            .means("The HostnameOperator has `spec.suspend: true`, so nothing is written or deleted, "
                    + "except for a block or an allow-list.")
            .is(Course.WAITING, Severity.WARN, Actor.PROVIDER)
            .fix("Set `spec.suspend` to false when the work of whoever suspended it is done.")),

    AWAITING_CONTROLLER(on(
                    Place.ADMITTED,
                    Place.OPTIONS_ENFORCED,
                    Place.SETTINGS_ENFORCED,
                    Place.DNS_READY,
                    Place.CERTIFICATE_READY,
                    Place.OPERATOR_BACKEND_READY,
                    Place.POLICY_ENFORCED)
            .means("The proxy's controller has not reported on a route, a policy or a ListenerSet yet, or the route "
                    + "is missing. On `DNSReady` and `BackendReady`, it reports no address that the internet can "
                    + "reach.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.PROVIDER)
            .fix("If this lasts, check the controller, and for HTTPS that it supports ListenerSets. If it reports "
                    + "no public address, set `dns.expect`.")),

    FORBIDDEN(on(Place.ADMITTED, Place.SERVING, Place.OPERATOR_BACKEND_READY, Place.OPERATOR_SERVING)
            .means("The operator lacks an RBAC permission. If the status is Unknown, it may not read something, "
                    + "such as Gateways, and still writes routes. If it is False, existing routes keep working, "
                    + "but the objects that the message names are not written.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Grant the permission that the message names."));

    private final String word = Reason.camelCase(name());
    private final ReasonEntry entry;

    CommonReason(ReasonEntry entry) {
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
