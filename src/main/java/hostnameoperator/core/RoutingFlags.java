package hostnameoperator.core;

import hostnameoperator.api.Mode;
import org.jspecify.annotations.Nullable;

/**
 * The flags that planning depends on.
 *
 * @param mode null if the flag is unset, so that the mode is detected
 * @param provider the name of a Gateway implementation, or {@code auto}
 * @param proxyBufferSize in bytes
 * @param failureLimit how many failures in a row turn Pending into Failed
 */
public record RoutingFlags(
        String manifestNamespace,
        @Nullable Mode mode,
        String ingressClass,
        String gatewayNamespace,
        String gatewayName,
        String provider,
        long proxyBufferSize,
        int failureLimit,
        boolean deletionGuard) {

    public RoutingFlags withMode(Mode other) {
        return new RoutingFlags(
                manifestNamespace,
                other,
                ingressClass,
                gatewayNamespace,
                gatewayName,
                provider,
                proxyBufferSize,
                failureLimit,
                deletionGuard);
    }
}
