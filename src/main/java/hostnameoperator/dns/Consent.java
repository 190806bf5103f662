package hostnameoperator.dns;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.core.Effects;
import hostnameoperator.core.ResolvedHostname;
import java.util.List;
import java.util.Optional;

/** Whether DNS shows that a domain's holder agrees to HTTPS for the lease's owner. */
public final class Consent {
    private Consent() {}

    /** The {@code CertificateReady} condition while it does not. The tenant is then told which record to add. */
    public static Optional<ConditionResult> missing(
            ResolvedHostname host, Effects.Builder effects, Delegation delegation) {
        if (delegation.isPresent()) {
            return Optional.empty();
        }
        String hostname = host.declaration().hostname();
        Query addresses = Query.addresses(hostname);
        Optional<Lookup> found = effects.ask(addresses);
        OwnerSearch search = OwnerSearch.run(host, effects);
        if ((search.listsOwner() && search.isProven())
                || found.stream().flatMap(answer -> answer.aliases().stream()).anyMatch(host::isGeneratedForItsLease)) {
            return Optional.empty();
        }
        var result = ConditionResult.ofFalse(
                DnsReason.OWNER_CHANGED,
                ("Another account had %s at this provider in the last 90 days, so it gets HTTPS only once DNS "
                                + "shows that the domain's holder agrees. %s")
                        .formatted(
                                hostname,
                                search.recordToAdd()
                                        .map(record -> "If it is your domain, add: " + record + ".")
                                        .orElse("Make it a CNAME of this lease's generated hostname.")));
        if (found.isPresent()
                && delegation.state() != Delegation.State.LOOKING_UP
                && !(search.nearest() instanceof NearestRecords.Pending)) {
            effects.markWrong(List.of(addresses));
            effects.markWrong(search.queries());
            effects.adviseTenant(result);
        }
        return Optional.of(result);
    }
}
