package hostnameoperator.dns;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Verdicts;
import java.util.Optional;

/**
 * What follows from the DNS answers for a hostname.
 *
 * @param ready the {@code DNSReady} condition, unless the check is off
 * @param orderObstacle why no certificate may be ordered yet. It is never a reason to remove one.
 * @param refusal the refusal by ownership to store
 */
public record DnsPlan(
        Optional<ConditionResult> ready,
        Optional<ConditionResult> orderObstacle,
        Optional<HostnameRecord.Refusal> refusal,
        Verdicts verdicts,
        Effects effects) {
    public static final DnsPlan NONE =
            new DnsPlan(Optional.empty(), Optional.empty(), Optional.empty(), Verdicts.NONE, Effects.NONE);
}
