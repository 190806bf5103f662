package hostnameoperator.api;

import static hostnameoperator.api.ReasonEntry.on;

import hostnameoperator.api.ReasonEntry.Actor;
import hostnameoperator.api.ReasonEntry.Course;
import hostnameoperator.api.ReasonEntry.Place;
import hostnameoperator.api.ReasonEntry.Trait;

/** The reasons that say what has become of a hostname's route. */
@SuppressWarnings("ImmutableEnumChecker") // An entry has only unmodifiable lists.
public enum RouteReason implements Reason {
    ROUTED(on(Place.ROUTED)
            .means("The route exists, and is up to date.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    NAMESPACE_NOT_FOUND(on(Place.ROUTED)
            .means("The lease's namespace is missing or is being deleted.")
            .is(Course.RETRIED, Severity.BAD, Actor.PROVIDER)
            .fix("If the lease is closed, delete the ProviderHost.")
            .with(Trait.NO_OUTAGE)),

    ROUTE_CONFLICT(on(Place.ROUTED)
            .means("An object that the operator does not own has the route's name, or the route is being deleted. "
                    + "The operator takes over such an object if it is given the lease's labels.")
            .is(Course.RETRIED, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "another object has the route's name",
                    "Find out who created that object, and delete it if it is not needed. If it is already being "
                            + "deleted, check its finalizers.")),

    REVERTED(on(Place.ROUTED)
            .means("Another writer keeps undoing the operator's writes, so the operator restores them less and less "
                    + "often, unless you pause the route. The message names the object, the field and, if it can "
                    + "be told, the field manager.")
            .is(Course.FAILED, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "another writer keeps undoing the operator's writes",
                    "Find that controller or script, and make it leave the object alone.")),

    PAUSED(on(Place.ROUTED)
            .means("The route needs a change, and has the annotation `hostname.akash.network/paused`. Removing the "
                    + "annotation unpauses it.")
            .is(Course.WAITING, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "its route is paused, and differs from what the operator would write",
                    "Ask whoever paused the route, and unpause it when their work is done. If it was paused to keep "
                            + "the site offline, block the hostname instead.")),

    MIGRATION_BLOCKED(on(Place.ROUTED, Place.OPERATOR_PROGRESSING)
            .means("A change of mode would lose something, such as an access restriction, an annotation of staff or "
                    + "HTTPS, or a NetworkPolicy would block the Gateway. So the hostname keeps its old route. The "
                    + "annotation `hostname.akash.network/accept-loss=true` on that route accepts the loss.")
            .is(Course.WAITING, Severity.WARN, Actor.PROVIDER)
            .advice(
                    "a change of mode would lose something",
                    "The Routed condition names the loss. Provide the same on the new kind of route, or accept the "
                            + "loss.")),

    HOSTNAME_RESERVED(on(Place.ROUTED, Place.CERTIFICATE_READY)
            .means("The hostname is reserved for the provider, and the message says why.")
            .is(Course.FAILED, Severity.BAD, Actor.TENANT)
            .fix("The tenant must use another hostname, unless you allow this one with `allowReserved` in a "
                    + "HostnamePolicy.")
            .with(Trait.WITHHOLDS_ROUTE, Trait.NO_OUTAGE)),

    BLOCKED(on(Place.ROUTED)
            .means("Staff have blocked the hostname. The message names the HostnamePolicy, and gives its reason.")
            .is(Course.BLOCKED, Severity.OFF, Actor.NOBODY)
            .advice(
                    "staff have blocked the hostname",
                    "This is not a fault. It stays offline for as long as this or any other policy blocks it.")),

    POLICY_NOT_ENFORCED(on(Place.ROUTED, Place.POLICY_ENFORCED)
            .means("`allowFrom` or `denyFrom` is not in force, so the hostname is not served. Or it is blocked, and "
                    + "its route could not be deleted or is held. On a HostnamePolicy, the message names a field "
                    + "that is not in force, and a hostname.")
            .is(Course.RETRIED, Severity.BAD, Actor.PROVIDER)
            .fix("Fix the cause that the message names.")),

    ADMITTED(on(Place.ADMITTED)
            .means("The proxy's controller has accepted the route.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    GATEWAY_NOT_FOUND(on(Place.ADMITTED, Place.OPERATOR_BACKEND_READY)
            .means("The Gateway does not exist, so the sites whose routes use it are down. A hostname also has this "
                    + "reason if only the listener is missing.")
            .is(Course.RETRIED, Severity.BAD, Actor.PROVIDER)
            .fix("Create it, or correct its name in the HostnameOperator or the flags. Until then, admitted "
                    + "routes keep their current Gateway.")),

    GATEWAY_NOT_PROGRAMMED(on(Place.GATEWAY_READY)
            .means("The Gateway's proxy has not taken its configuration, as after a failed reload of nginx. Older "
                    + "routes may still serve, but none that was created or changed since is loaded.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "the Gateway's proxy cannot load its configuration",
                    "Fix the error that the Gateway's status names. Until then, no new hostname serves, and no "
                            + "change to a route or an allow-list takes effect.")),

    LISTENER_INVALID(on(Place.GATEWAY_READY)
            .means("A listener of the Gateway that the route attaches to does not serve, for example because its "
                    + "certificate is missing. The site is down only if the route has no other listener.")
            .is(Course.NO_EFFECT, Severity.BAD, Actor.PROVIDER)
            .advice(
                    "a listener of the Gateway does not serve",
                    "Fix what the listener's status names, such as the Secret of its certificate, or remove the "
                            + "listener.")),

    INVALID_OPTION(on(Place.OPTIONS_ENFORCED)
            .means("The values that the message names are invalid, and the hostname is routed without them. This "
                    + "includes a combination of buffer sizes that nginx would reject, and options without "
                    + "`max_body_size`, which are all ignored.")
            .is(Course.NO_EFFECT, Severity.WARN, Actor.TENANT)
            .advice(
                    "one of the tenant's options is invalid",
                    "Only the tenant can fix this. They must correct http_options.")),

    SETTINGS_IN_FORCE(on(Place.SETTINGS_ENFORCED)
            .means("Each `HOSTNAME_OPERATOR_` variable of the tenant is in force.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    SETTING_NOT_IN_FORCE(on(Place.SETTINGS_ENFORCED)
            .means("A `HOSTNAME_OPERATOR_` variable of the tenant is misspelled, invalid, overridden, turned off "
                    + "or beyond the proxy. The message is the one that the tenant gets.")
            .is(Course.NO_EFFECT, Severity.WARN, Actor.TENANT)
            .advice(
                    "one of the tenant's settings is not in force",
                    "The SettingsEnforced condition says which. The tenant has been "
                            + "told, and can correct or remove it.")),

    REMOVING(on(Place.READY)
            .means("The ProviderHost is gone, and a route still exists. The message says why it has not been "
                    + "deleted yet.")
            .is(Course.REMOVING, Severity.BAD, Actor.NOBODY)
            .nothingToDo()),

    REMOVAL_STUCK(on(Place.PROGRESSING)
            .means("The ProviderHost is gone, and someone must act before its route can go too.")
            .is(Course.REMOVING, Severity.BAD, Actor.PROVIDER)
            .fix("Fix the cause that the message names, such as a held deletion, a finalizer or a suspended "
                    + "HostnameOperator.")),

    REPAIRED(on(Place.HISTORY)
            .means("The operator undid someone's edit or deletion of a route, policy, filter or Certificate. The "
                    + "message names the fields, and the field manager that had set them.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo()),

    MOVED(on(Place.HISTORY)
            .means("The hostname moved to another lease of the same owner.")
            .is(Course.NO_EFFECT, Severity.GOOD, Actor.NOBODY)
            .nothingToDo());

    private final String word = Reason.camelCase(name());
    private final ReasonEntry entry;

    RouteReason(ReasonEntry entry) {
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
