package hostnameoperator.tls;

import hostnameoperator.api.ConditionResult;
import java.util.Optional;

/**
 * What earlier steps say about ordering a certificate.
 *
 * @param dnsReady the {@code DNSReady} condition, unless the check is off
 * @param obstacle why no certificate may be ordered yet. It is never a reason to remove one.
 */
public record OrderGate(Optional<ConditionResult> dnsReady, Optional<ConditionResult> obstacle) {
    boolean isOpen() {
        return obstacle.isEmpty();
    }
}
