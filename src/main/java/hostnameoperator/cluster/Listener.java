package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One listener of a Gateway.
 *
 * @param hostname the name or wildcard that it is limited to, or empty
 * @param ownNamespaceOnly whether it takes no route from a lease's namespace
 * @param fault the condition in which the controller says that it does not serve
 */
public record Listener(
        String name,
        String protocol,
        int port,
        String hostname,
        boolean ownNamespaceOnly,
        @Nullable ConditionResult fault) {

    /** {@code gatewayFails} says whether the whole Gateway is not programmed, which each listener may repeat. */
    static Listener decode(JsonNode spec, JsonNode statuses, boolean gatewayFails) {
        return new Listener(
                Decoders.name(spec.path("name")),
                Decoders.name(spec.path("protocol")),
                spec.path("port").asInt(),
                Decoders.name(spec.path("hostname")),
                spec.at("/allowedRoutes/namespaces/from").asText().equals("Same"),
                statuses.valueStream()
                        .filter(status -> status.path("name").equals(spec.path("name")))
                        .findFirst()
                        .flatMap(status -> fault(status, gatewayFails))
                        .orElse(null));
    }

    /** One that is programmed serves, even if one of its several certificates is invalid. */
    private static Optional<ConditionResult> fault(JsonNode status, boolean gatewayFails) {
        ConditionResult programmed = condition(status, Gateway.PROGRAMMED);
        if (programmed.isTrue()) {
            return Optional.empty();
        }
        return Stream.of(
                        Optional.of(condition(status, "ResolvedRefs")).filter(ConditionResult::isFalse),
                        Optional.of(condition(status, "Conflicted")).filter(ConditionResult::isTrue),
                        Optional.of(condition(status, Condition.ACCEPTED)).filter(ConditionResult::isFalse),
                        Optional.of(programmed).filter(own -> own.isFalse() && !gatewayFails))
                .flatMap(Optional::stream)
                .filter(found -> !found.reason().equals(Gateway.PENDING))
                .findFirst();
    }

    private static ConditionResult condition(JsonNode status, String type) {
        return JsonTrees.result(JsonTrees.condition(status, type));
    }

    public boolean matches(String host) {
        return matches(hostname, host);
    }

    public boolean isHttps() {
        return protocol.equals("HTTPS");
    }

    /** Whether a lease's HTTPRoute for this hostname can attach to it. */
    boolean takes(String host) {
        return (isHttps() || protocol.equals("HTTP")) && !ownNamespaceOnly && matches(hostname, host);
    }

    /** The pattern is a hostname, a wildcard, or empty for any. */
    static boolean matches(String pattern, String host) {
        return pattern.isEmpty()
                || pattern.equals(host)
                || (pattern.startsWith("*.") && host.endsWith(pattern.substring(1)));
    }
}
