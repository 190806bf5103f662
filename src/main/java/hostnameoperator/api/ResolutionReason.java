package hostnameoperator.api;

import static hostnameoperator.api.ReasonEntry.on;

import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ReasonEntry.Course;
import hostnameoperator.api.ReasonEntry.Place;
import hostnameoperator.api.ReasonEntry.Trait;

/** The reasons that judge a hostname's ProviderHost and its lease's Manifest. */
@SuppressWarnings("ImmutableEnumChecker") // An entry has only unmodifiable lists.
public enum ResolutionReason implements Reason {
    RESOLVED(on(Place.RESOLVED)
            .means("The ProviderHost and the Manifest are valid and complete.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    INVALID_SPEC(on(Place.RESOLVED, Place.OPERATOR_ACCEPTED, Place.POLICY_ACCEPTED, Place.POLICY_ENFORCED)
            .means("The field that the message names cannot be used, and must be corrected. A tenant whose hostname "
                    + "is invalid, such as an IP address, gets an Event. The spec of an invalid HostnameOperator "
                    + "is not applied, and its sites keep working.")
            .is(Course.FAILED, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "its ProviderHost is invalid",
                    "If the invalid field is the hostname, the tenant must correct accept in the deployment. "
                            + "Otherwise correct the ProviderHost.")),

    HOSTNAME_CONFLICT(on(Place.RESOLVED)
            .means("Two ProviderHosts have the same hostname.")
            .is(Course.FAILED, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "another ProviderHost has the same hostname",
                    "Find out which of the two is wanted, and delete the other.")),

    MANIFEST_NOT_FOUND(on(Place.RESOLVED)
            .means("The lease has no Manifest.")
            .is(Course.RETRIED, Severity.BAD, Actor.PROVIDER)
            .fix("Wait for the tenant to send it. If the lease is closed, delete the ProviderHost.")),

    SERVICE_NOT_FOUND(on(Place.RESOLVED)
            .means("The Manifest has no such service, or its count is 0.")
            .is(Course.FAILED, Severity.BAD, Actor.TENANT)
            .advice(
                    "the Manifest has no such service",
                    "Only the tenant can fix this. They must deploy the service with a count above 0.")
            .with(Trait.SHOWN_TO_TENANT)),

    PORT_NOT_EXPOSED(on(Place.RESOLVED)
            .means("The service does not expose the ProviderHost's port globally.")
            .is(Course.FAILED, Severity.BAD, Actor.TENANT)
            .advice(
                    "the Manifest does not expose the port",
                    "Only the tenant can fix this. They must expose the port with global: true.")
            .with(Trait.SHOWN_TO_TENANT)),

    MANIFEST_TOO_LARGE(on(Place.RESOLVED)
            .means("The Manifest exceeds the limit that the message names. Existing routes stay.")
            .is(Course.FAILED, Severity.BAD, Actor.TENANT)
            .advice("the Manifest is too large", "Only the tenant can fix this. They must make the deployment smaller.")
            .with(Trait.SHOWN_TO_TENANT)),

    OBJECT_NOT_READ(on(Place.RESOLVED, Place.SERVING)
            .means("An object that is not cached could not be read, or a list that `Serving` needs fails. If the "
                    + "message says that too many objects are large, they must be made smaller.")
            .is(Course.RETRIED, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "the operator could not read an object that it needs",
                    "A running operator tries again by itself. If this lasts, check that one is running, and read "
                            + "its log."));

    private final String word = Reason.camelCase(name());
    private final ReasonEntry entry;

    ResolutionReason(ReasonEntry entry) {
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
