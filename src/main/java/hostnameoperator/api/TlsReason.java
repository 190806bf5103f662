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
            .means("The order waits for one of the [places](#limits).")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.NOBODY)
            .advice(
                    "its certificate waits for other orders to finish",
                    "Wait. An order that is stuck gives up its place within an hour.")),

    RATE_LIMITED(on(Place.CERTIFICATE_READY)
            .means("The order waits, to stay within the issuer's [limits](#limits), or because "
                    + "the issuer has asked for that. The message gives the limit and the time of the next try.")
            .is(Course.NO_EFFECT, Severity.PENDING, Actor.NOBODY)
            .advice(
                    "its certificate waits for the issuer's rate limit",
                    "Wait for the time that the CertificateReady condition gives. The tenant has an Event with it.")),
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

    EXPIRING(on(Place.CERTIFICATE_READY)
            .means("The certificate is valid, but its renewal is overdue, and it has less than 14 days left. The "
                    + "hostname needs attention, although the status is True.")
            .is(Course.NO_EFFECT, Severity.WARN, Actor.PROVIDER)
            .advice(
                    "its certificate expires soon",
                    "Find out why the renewal fails, and fix that before the certificate expires.")
            .with(ReasonEntry.Trait.NEEDS_ATTENTION)
            .follows(Place.DNS_READY)),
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

    SOLVER_NOT_FOUND(on(Place.CERTIFICATE_READY, Place.OPERATOR_BACKEND_READY)
            .means("The solver that cert-manager would choose cannot answer for a tenant's domain, or there is none. "
                    + "Routing is not affected.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "the issuer has no solver that can answer for it",
                    "Correct what the message names. A DNS-01 solver belongs in the issuer of tls.delegation.")),
    SOLVER_FAILED(on(Place.OPERATOR_BACKEND_READY)
            .means("cert-manager's solver for Gateways is off, or cannot start. If cert-manager has a configuration "
                    + "file, this shows only while an order is under way. Routing is not affected.")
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
