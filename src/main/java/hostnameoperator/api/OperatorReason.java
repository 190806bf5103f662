package hostnameoperator.api;

import static hostnameoperator.api.ReasonEntry.on;

import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ReasonEntry.Course;
import hostnameoperator.api.ReasonEntry.Place;

/** The reasons that sum up a HostnameOperator. */
@SuppressWarnings("ImmutableEnumChecker") // An entry has only unmodifiable lists.
public enum OperatorReason implements Reason {
    DOMAIN_CONFLICT(on(Place.OPERATOR_ACCEPTED)
            .means("An older HostnameOperator has one of the same domains. Sites keep working, and the spec is not "
                    + "applied.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Remove that domain from one of the two.")),

    BACKEND_FOUND(on(Place.OPERATOR_BACKEND_READY)
            .means("Everything that the routes need exists. Routes work without policies and filters, so the status "
                    + "stays True if those cannot be written. The message then names them.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    INGRESS_CLASS_NOT_FOUND(on(Place.OPERATOR_BACKEND_READY)
            .means("The IngressClass does not exist, so the sites whose routes use it are down.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Create it, or correct its name in the HostnameOperator or the flags. Until then, admitted "
                    + "routes keep their current class.")),

    LISTENER_NOT_FOUND(on(Place.OPERATOR_BACKEND_READY)
            .means("The Gateway has no such listener, so the sites whose routes use it are down.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Add it, or correct `gateway.sectionName`. Until then, admitted routes keep their current "
                    + "Gateway.")),

    CRD_NOT_INSTALLED(on(Place.OPERATOR_BACKEND_READY)
            .means("A CRD is missing, so the objects that the message names are not written. Existing routes keep "
                    + "working.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Install the CRD. HTTPS needs those of cert-manager, and on a Gateway the ListenerSet of Gateway "
                    + "API 1.5.")),

    RECONCILING(on(Place.OPERATOR_PROGRESSING, Place.POLICY_ENFORCED)
            .means("This version of the spec has not been applied to every hostname yet.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.NOBODY)
            .fix("If this lasts, read `BackendReady`, and `Admitted` on the HostnameBindings.")),

    SETTLED(on(Place.OPERATOR_PROGRESSING)
            .means("No route is being changed. The message counts any routes that are left over from another mode.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    DELETIONS_HELD(on(Place.OPERATOR_DEGRADED)
            .means("Many routes would be deleted at once, and are kept. Only the HostnameOperator `default` reports "
                    + "this.")
            .is(Course.NO_EFFECT, Severity.WARN, Actor.PROVIDER)
            .fix("If the cause is a mistake, undo it. Otherwise release the held routes.")),

    HOSTNAMES_NOT_READY(on(Place.OPERATOR_DEGRADED)
            .means("Some hostnames are not Ready, and the message counts them by reason.")
            .is(Course.NO_EFFECT, Severity.WARN, Actor.PROVIDER)
            .fix("Read their HostnameBindings.")),

    ALL_READY(on(Place.OPERATOR_DEGRADED)
            .means("Every hostname is Ready or blocked.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    SITES_DOWN(on(Place.OPERATOR_SERVING)
            .means("Some of its sites are down, and the message counts them by cause. This does not affect `Ready`.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Read `Serving` on their HostnameBindings."));

    private final String word = Reason.camelCase(name());
    private final ReasonEntry entry;

    OperatorReason(ReasonEntry entry) {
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
