package hostnameoperator.api;

import static hostnameoperator.api.ReasonEntry.on;

import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ReasonEntry.Course;
import hostnameoperator.api.ReasonEntry.Place;

/** The reasons about a hostname's certificate, and about what every certificate needs. */
@SuppressWarnings("ImmutableEnumChecker") // An entry has only unmodifiable lists.
public enum TlsReason implements Reason {
    ISSUED(on(Place.CERTIFICATE_READY)
            .means("The certificate is valid.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    QUEUED(on(Place.CERTIFICATE_READY)
            .means("The order waits, because at most 20 certificates are issued at a time, and 5 for one owner.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.NOBODY)
            .advice(
                    "its certificate waits for other orders to finish",
                    "Wait. An order that is stuck gives up its place within an hour.")),

    ISSUING(on(Place.CERTIFICATE_READY)
            .means("cert-manager is issuing the certificate. The message gives the reason of a pending Challenge.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.NOBODY)
            .advice(
                    "its certificate is still being issued",
                    "Wait a few minutes. If this lasts, read the reason of the pending Challenge. If there is none, "
                            + "the HostnameOperator's BackendReady condition names what is missing.")),

    ISSUANCE_FAILED(on(Place.CERTIFICATE_READY)
            .means("The order has failed or was stuck, or cert-manager has not begun it for an hour. The message "
                    + "gives the error.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "its certificate could not be issued",
                    "Fix the cause that cert-manager gives. The order is then tried again by itself.")),

    EXPIRED(on(Place.CERTIFICATE_READY)
            .means("The certificate has expired. The message says why it has not been renewed.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "its certificate has expired",
                    "Browsers refuse HTTPS until it is renewed. Find out why the renewal fails, and fix that.")),

    NOT_MANAGED(on(Place.CERTIFICATE_READY)
            .means("Someone else manages this hostname's certificate.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.NOBODY)
            .nothingToDo()),

    LISTENER_NOT_ALLOWED(on(Place.CERTIFICATE_READY, Place.OPERATOR_BACKEND_READY)
            .means("The Gateway does not allow the operator's ListenerSets. A selector is judged by what the "
                    + "Gateway says about them. Routing is not affected.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "the Gateway does not allow its HTTPS listener",
                    "Set spec.allowedListeners on the Gateway, so that it accepts the operator's ListenerSets.")),

    ISSUER_NOT_FOUND(on(Place.OPERATOR_BACKEND_READY)
            .means("The ClusterIssuer does not exist. Routing is not affected.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Create it, or correct its name in the HostnameOperator.")),

    ISSUER_NOT_READY(on(Place.OPERATOR_BACKEND_READY)
            .means("The issuer has no account with the ACME server, or cert-manager is not running. Routing is not "
                    + "affected.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Fix what the message quotes from the issuer, or start cert-manager.")),

    SOLVER_NOT_FOUND(on(Place.OPERATOR_BACKEND_READY)
            .means("The issuer has no HTTP-01 solver for your kind of route. Routing is not affected.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Add one. A DNS-01 solver works only for your own zones, unless it follows CNAMEs.")),

    SOLVER_FAILED(on(Place.OPERATOR_BACKEND_READY)
            .means("cert-manager cannot use the solver. The operator cannot read cert-manager's settings, so this "
                    + "shows only while an order is under way. Routing is not affected.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .fix("Set `config.enableGatewayAPI=true` in cert-manager's chart."));

    private final String word = Reason.camelCase(name());
    private final ReasonEntry entry;

    TlsReason(ReasonEntry entry) {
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
