package hostnameoperator.cluster;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a Gateway that routing needs.
 *
 * @param programmed its {@code Programmed} condition, once its controller has set one
 * @param programmedSince the time in that condition. Some controllers renew it with every change to the status.
 * @param addresses the names and addresses that its controller reports
 * @param allowedListeners the namespaces whose ListenerSets may attach
 * @param httpsPort that of its first HTTPS listener, or else 443
 */
public record Gateway(
        Meta meta,
        String className,
        List<Listener> listeners,
        @Nullable ConditionResult programmed,
        Instant programmedSince,
        List<String> addresses,
        AllowedListeners allowedListeners,
        int httpsPort)
        implements Resource {
    public static final int HTTPS = 443;

    static final String PROGRAMMED = "Programmed";
    static final String PENDING = "Pending";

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

    /** What the {@code Programmed} condition says about the proxy. */
    public enum Programming {
        DONE,
        PENDING,
        /** The proxy may serve all the same, such as on a host port. */
        NO_ADDRESS,
        /** The proxy has no replica that is available. */
        NO_PROXY,
        /** The proxy has not taken its configuration. It may still serve an earlier one. */
        FAILED
    }

    public Programming programming() {
        if (programmed == null || !programmed.isFalse()) {
            return programmed != null && programmed.isTrue() ? Programming.DONE : Programming.PENDING;
        }
        return switch (programmed.reason()) {
            case PENDING -> Programming.PENDING;
            case "AddressNotAssigned", "AddressNotUsable" -> Programming.NO_ADDRESS;
            case "NoResources" -> Programming.NO_PROXY;
            default -> Programming.FAILED;
        };
    }

    /** A sentence with the controller's own words, for a Gateway whose condition is False. */
    public String whyNotProgrammed() {
        ConditionResult said = requireNonNull(programmed);
        return "%s is not programmed (%s): %s".formatted(meta.ref(), said.reason(), said.message());
    }

    /** What staff should know about a Gateway without an address. It is no fault. */
    public Optional<String> addressNote() {
        return programming() == Programming.NO_ADDRESS
                ? Optional.of("%s has no usable address (%s), which is normal for a proxy on host ports."
                        .formatted(meta.ref(), requireNonNull(programmed).reason()))
                : Optional.empty();
    }

    public Set<String> listenerNames() {
        return listeners.stream().map(Listener::name).collect(Collectors.toUnmodifiableSet());
    }

    /** False only if a ListenerSet is known to be refused. For a selector, the ListenerSet's status tells. */
    public boolean allowsListenersFrom(boolean itsOwnNamespace) {
        return allowedListeners == AllowedListeners.SAME ? itsOwnNamespace : allowedListeners != AllowedListeners.NONE;
    }

    public static Gateway decode(Meta meta, ObjectNode object) {
        JsonNode condition = JsonTrees.condition(object.path("status"), PROGRAMMED);
        ConditionResult programmed = JsonTrees.result(condition);
        return new Gateway(
                meta,
                Decoders.name(object.at("/spec/gatewayClassName")),
                object.at("/spec/listeners")
                        .valueStream()
                        .limit(MAX_GATEWAY_ITEMS)
                        .map(spec -> Listener.decode(spec, object.at("/status/listeners"), programmed.isFalse()))
                        .toList(),
                condition.isMissingNode() ? null : programmed,
                JsonTrees.transitionTime(condition),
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
