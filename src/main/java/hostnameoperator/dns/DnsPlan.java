package hostnameoperator.dns;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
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
        Delegation delegation,
        Optional<ConditionResult> orderObstacle,
        Optional<HostnameRecord.Refusal> refusal,
        Verdicts verdicts,
        Effects effects) {
    public static final DnsPlan NONE = new DnsPlan(
            Optional.empty(), Delegation.OFF, Optional.empty(), Optional.empty(), Verdicts.NONE, Effects.NONE);

    /** Whether a CDN may be in front of the hostname. It is empty while DNS does not tell. */
    public Optional<Boolean> mayBeProxied() {
        if (ready.isEmpty() || ready.get().isTrue()) {
            return Optional.of(false);
        }
        // Only a delegation gets a certificate for a hostname that points elsewhere, which may be to a CDN.
        return ready.get().hasReason(DnsReason.PROXIED) || delegation.isPresent()
                ? Optional.of(true)
                : Optional.empty();
    }
}
