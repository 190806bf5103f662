package hostnameoperator.tls;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.DnsReason;
import hostnameoperator.dns.Delegation;
import java.util.Optional;

/**
 * What earlier steps say about ordering a certificate.
 *
 * @param dnsReady the {@code DNSReady} condition, unless the check is off
 * @param obstacle why no certificate may be ordered yet. It is never a reason to remove one.
 */
public record OrderGate(Optional<ConditionResult> dnsReady, Delegation delegation, Optional<ConditionResult> obstacle) {
    boolean isOpen() {
        return obstacle.isEmpty();
    }

    boolean isProxied() {
        return dnsReady.filter(dns -> dns.hasReason(DnsReason.PROXIED)).isPresent();
    }

    /** Whether the hostname is known not to lead to this provider. */
    boolean pointsElsewhere() {
        return dnsReady.filter(ConditionResult::isFalse).isPresent();
    }
}
