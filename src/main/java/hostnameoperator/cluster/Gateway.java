package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a Gateway that routing needs.
 *
 * @param programmed its {@code Programmed} condition, once its controller has set one
 * @param addresses the names and addresses that its controller reports
 * @param allowedListeners the namespaces whose ListenerSets may attach
 * @param httpsPort that of its first HTTPS listener, or else 443
 */
public record Gateway(
        Meta meta,
        String className,
        Set<String> listeners,
        @Nullable ConditionResult programmed,
        List<String> addresses,
        AllowedListeners allowedListeners,
        int httpsPort)
        implements Resource {
    public static final int HTTPS = 443;

    /** Gateway API allows no more listeners, and fewer addresses. */
    private static final int MAX_GATEWAY_ITEMS = 64;

    public enum AllowedListeners {
        NONE,
        SAME,
        SELECTOR,
        ALL;

        /** From the value of {@code spec.allowedListeners.namespaces.from}. */
        public static AllowedListeners of(String from) {
            return Stream.of(values())
                    .filter(each -> each.name().equalsIgnoreCase(from))
                    .findFirst()
                    .orElse(NONE);
        }
    }

    /** False only if a ListenerSet is known to be refused. For a selector, the ListenerSet's status tells. */
    public boolean allowsListenersFrom(boolean itsOwnNamespace) {
        return allowedListeners == AllowedListeners.SAME ? itsOwnNamespace : allowedListeners != AllowedListeners.NONE;
    }

    public static Gateway decode(Meta meta, ObjectNode object) {
        return new Gateway(
                meta,
                Decoders.name(object.at("/spec/gatewayClassName")),
                object.at("/spec/listeners")
                        .valueStream()
                        .limit(MAX_GATEWAY_ITEMS)
                        .map(listener -> Decoders.name(listener.path("name")))
                        .collect(Collectors.toUnmodifiableSet()),
                object.at("/status/conditions")
                        .valueStream()
                        .filter(condition -> condition.path("type").asText().equals("Programmed"))
                        .map(condition -> ConditionResult.foreign(
                                condition.path("status").asText(),
                                condition.path("reason").asText(),
                                condition.path("message").asText()))
                        .findFirst()
                        .orElse(null),
                object.at("/status/addresses")
                        .valueStream()
                        .limit(MAX_GATEWAY_ITEMS)
                        .map(address -> Decoders.name(address.path("value")))
                        .toList(),
                AllowedListeners.of(
                        object.at("/spec/allowedListeners/namespaces/from").asText()),
                object.at("/spec/listeners")
                        .valueStream()
                        .filter(listener -> listener.path("protocol").asText().equals("HTTPS"))
                        .map(listener -> listener.path("port").asInt())
                        .findFirst()
                        .orElse(HTTPS));
    }
}
