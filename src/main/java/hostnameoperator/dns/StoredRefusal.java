package hostnameoperator.dns;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.OwnershipMode;
import hostnameoperator.core.Effects;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.Ruling;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import java.util.Optional;

/** Reads the refusal by ownership that has been stored for a hostname. */
public final class StoredRefusal {
    /** How the message starts for a domain that has no record. */
    static final String NO_RECORD = "This provider requires a TXT record";

    static final ConditionResult REFUSED_EARLIER = ConditionResult.ofFalse(
            DnsReason.OWNER_NOT_AUTHORIZED,
            "The domain's TXT records refused this lease's owner, and have not allowed it since.");

    private StoredRefusal() {}

    /** It is empty once the hostname has another owner, or a valid HostnameOperator turns the check off. */
    public static Optional<HostnameRecord.Refusal> of(Snapshot snapshot) {
        RoutingConfig config = snapshot.config();
        if (config.dns().ownership() == OwnershipMode.OFF && config.isKnown(snapshot.capabilities())) {
            return Optional.empty();
        }
        Optional<String> owner = snapshot.winner().map(ProviderHost::owner);
        return Optional.ofNullable(snapshot.tenure().recorded().refusal())
                .or(() -> inBinding(snapshot))
                .filter(refusal -> owner.stream().allMatch(refusal.owner()::equals));
    }

    /** One that has not taken a route yet, as under suspend, ends with the rule that made it. */
    static boolean binds(HostnameRecord.Refusal refusal, Snapshot snapshot) {
        RoutingConfig config = snapshot.config();
        return refusal.enforced()
                || config.dns().ownership() != null
                || (refusal.ownership() == OwnershipMode.IF_PRESENT
                        && snapshot.policy().checksDns(config));
    }

    /** For a hostname that gets no check, because its Manifest does not match. A tenant can bring that about. */
    public static Ruling enforce(Snapshot snapshot) {
        boolean refused = snapshot.declaration().isPresent()
                && of(snapshot).filter(refusal -> binds(refusal, snapshot)).isPresent();
        var refuse = new Verdict.Refuse(REFUSED_EARLIER, snapshot.config().isKnown(snapshot.capabilities()), false);
        return new Ruling(refused ? Verdicts.NONE.andForAll(refuse) : Verdicts.NONE, Effects.NONE);
    }

    /** Where there is no HostnameRecord, the binding's status tells, unless it is about an earlier lease. */
    private static Optional<HostnameRecord.Refusal> inBinding(Snapshot snapshot) {
        return snapshot.winner()
                .map(host -> snapshot.bindings().get(host.meta().name()))
                .flatMap(binding -> Optional.ofNullable(binding.status())
                        .flatMap(status -> status.condition(Condition.ROUTED))
                        .filter(routed ->
                                routed.observedGeneration() == binding.meta().generation()
                                        && routed.result().hasReason(DnsReason.OWNER_NOT_AUTHORIZED))
                        .flatMap(routed -> Optional.ofNullable(binding.spec().lease())
                                .flatMap(LeaseId::parse)
                                .map(lease -> new HostnameRecord.Refusal(
                                        lease.owner(),
                                        routed.message().startsWith(NO_RECORD)
                                                ? OwnershipMode.REQUIRED
                                                : OwnershipMode.IF_PRESENT,
                                        false))));
    }
}
