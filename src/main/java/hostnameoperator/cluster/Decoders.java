package hostnameoperator.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.Memo;
import hostnameoperator.text.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts that decoders share. No decoder throws on any input, so one bad object affects only itself. */
public final class Decoders {

    /** In characters of JSON. No status that we write is larger. */
    private static final int MAX_STATUS_SIZE = 32 * 1024;

    private Decoders() {}

    public static Meta meta(Kind kind, JsonNode object) {
        JsonNode metadata = object.path("metadata");
        return new Meta(
                // A hostname is in many cached objects, so its text is shared.
                new Ref(
                        kind,
                        metadata.path("namespace").asText().intern(),
                        metadata.path("name").asText().intern()),
                metadata.path("uid").asText().intern(),
                metadata.path("resourceVersion").asText(),
                metadata.path("generation").asLong(),
                time(metadata.path("creationTimestamp")),
                metadata.hasNonNull("deletionTimestamp"));
    }

    /** The epoch if the value is not a time. */
    public static Instant time(JsonNode value) {
        return Json.time(value.asText()).orElse(Instant.EPOCH);
    }

    /** 0 if the value is not a number. */
    public static BigDecimal number(JsonNode value) {
        return Double.isFinite(value.doubleValue()) ? value.decimalValue() : BigDecimal.valueOf(Double.MAX_VALUE);
    }

    public static @Nullable HostnameStatus hostnameStatus(JsonNode object) {
        return status(object.path("status"), HostnameStatus.class)
                .map(Memo::shared)
                .orElse(null);
    }

    public static String name(JsonNode value) {
        return Text.line(value.asText(), Hostnames.MAX_LENGTH);
    }

    /** A status that is too large or has malformed conditions counts as missing, so it is replaced. */
    public static <T> Optional<T> status(JsonNode value, Class<T> type) {
        JsonNode conditions = value.path("conditions");
        boolean wellFormed = conditions.isArray()
                && conditions
                        .valueStream()
                        .allMatch(condition -> Stream.of("type", "status", "reason", "message", "lastTransitionTime")
                                .allMatch(condition::hasNonNull));
        return wellFormed && value.toString().length() <= MAX_STATUS_SIZE ? typed(value, type) : Optional.empty();
    }

    /** The same labels are on many objects, so their text is shared. */
    public static Map<String, String> labels(JsonNode labels) {
        return labels.propertyStream()
                .collect(Collectors.toUnmodifiableMap(
                        label -> label.getKey().intern(),
                        label -> name(label.getValue()).intern()));
    }

    /** The entries of a list of ports whose protocol is TCP, which is the default. */
    public static Stream<JsonNode> tcp(JsonNode ports) {
        return ports.valueStream()
                .filter(port -> port.path("protocol").asText("TCP").equals("TCP"));
    }

    public static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    public static <T> Optional<T> typed(JsonNode value, Class<T> type) {
        try {
            return value.isMissingNode() ? Optional.empty() : Optional.ofNullable(Json.MAPPER.treeToValue(value, type));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }
}
