package hostnameoperator.dns;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.ResolvedHostname;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Decides whose fault a failed look-up is. A tenant is blamed only if the resolver answers a control question. */
final class FailedLookup {
    /** The subject of the one finding that staff get. */
    static final String RESOLVER = "the resolver";

    /** The control may be the first look-up to succeed again, so the others get this long to follow. */
    private static final Duration RECOVERY_TIME = Duration.ofMinutes(1);

    private static final String DOWN = "resolver down";

    private FailedLookup() {}

    /**
     * Tells the tenant or staff, and returns the condition to report.
     *
     * @param type that of the condition
     * @param ifTenants the condition, if the fault is in the tenant's zone
     */
    static ConditionResult report(
            ResolvedHostname host, Effects.Builder effects, String type, Query failed, ConditionResult ifTenants) {
        String name = failed.name();
        Optional<Lookup> control =
                effects.ask(new Query(name.substring(name.lastIndexOf('.') + 1), Query.Type.CONTROL));
        // A top-level domain that does not exist gives an answer too.
        boolean down = control.filter(answer -> answer.failure() != null).isPresent();
        boolean wasDown = host.context().state().firstSeen().containsKey(DOWN);
        if (down || (wasDown && !effects.hasLasted("resolver back", RECOVERY_TIME))) {
            effects.since(DOWN);
            effects.reportToStaff(type, RESOLVER);
            return ifTenants.withMessage(
                    "The operator's resolver fails even for a top-level domain. The provider must fix this.");
        }
        if (control.isEmpty()) {
            return host.previous(type)
                    .filter(stored -> stored.hasReason(DnsReason.LOOKUP_FAILED))
                    .orElse(new ConditionResult(
                            ifTenants.status(),
                            DnsReason.LOOKING_UP.toString(),
                            "A look-up failed, and is being checked."));
        }
        effects.adviseTenant(ifTenants);
        effects.markWrong(List.of(failed));
        return ifTenants;
    }
}
