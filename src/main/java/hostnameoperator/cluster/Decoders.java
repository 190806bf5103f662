package hostnameoperator.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.BindingLabels;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.text.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes JSON into records. No decoder throws on any input, so one bad object affects only itself. */
public final class Decoders {
    /** Gateway API allows no more listeners, and fewer addresses. */
    private static final int MAX_GATEWAY_ITEMS = 64;

    private static final int MAX_BOUND_ROUTES = 64;
    /** In characters of JSON. No status that we write is larger. */
    private static final int MAX_STATUS_SIZE = 32 * 1024;
    /** In characters of JSON. It is above the 256 KiB that the annotations of a route can have. */
    private static final int MAX_OPERATOR_SPEC_SIZE = 300 * 1024;

    private static final int MAX_OPERATOR_DOMAINS = 64;

    private Decoders() {}

    public static Meta meta(Kind kind, JsonNode object) {
        JsonNode metadata = object.path("metadata");
        return new Meta(
                new Ref(
                        kind,
                        metadata.path("namespace").asText(),
                        metadata.path("name").asText()),
                metadata.path("uid").asText(),
                metadata.path("resourceVersion").asText(),
                metadata.path("generation").asLong(),
                typed(metadata.path("creationTimestamp"), Instant.class).orElse(Instant.EPOCH),
                metadata.hasNonNull("deletionTimestamp"));
    }

    /** 0 if the value is not a number. */
    public static BigDecimal number(JsonNode value) {
        return Double.isFinite(value.doubleValue()) ? value.decimalValue() : BigDecimal.valueOf(Double.MAX_VALUE);
    }

    public static Gateway gateway(Meta meta, ObjectNode object) {
        return new Gateway(
                meta,
                name(object.at("/spec/gatewayClassName")),
                object.at("/spec/listeners")
                        .valueStream()
                        .limit(MAX_GATEWAY_ITEMS)
                        .map(listener -> name(listener.path("name")))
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
                        .map(address -> name(address.path("value")))
                        .toList(),
                Gateway.AllowedListeners.of(
                        object.at("/spec/allowedListeners/namespaces/from").asText()),
                object.at("/spec/listeners")
                        .valueStream()
                        .filter(listener -> listener.path("protocol").asText().equals("HTTPS"))
                        .map(listener -> listener.path("port").asInt())
                        .findFirst()
                        .orElse(Gateway.HTTPS));
    }

    public static Namespace namespace(Meta meta, ObjectNode object) {
        JsonNode labels = object.at("/metadata/labels");
        if (!labels.has(LeaseId.DSEQ_LABEL) && labels.size() > Namespace.MAX_LABELS) {
            return new Namespace(meta, Map.of(), true);
        }
        return new Namespace(
                meta,
                labels.has(LeaseId.DSEQ_LABEL)
                        ? Map.of()
                        : labels.propertyStream()
                                .collect(Collectors.toUnmodifiableMap(
                                        Map.Entry::getKey,
                                        label -> label.getValue().asText())));
    }

    public static GatewayClass gatewayClass(Meta meta, ObjectNode object) {
        return new GatewayClass(
                meta,
                name(object.at("/spec/controllerName")),
                object.at("/status/supportedFeatures").findValuesAsText("name").contains("HTTPRouteCORS"));
    }

    public static IngressClass ingressClass(Meta meta, ObjectNode object) {
        return new IngressClass(meta, name(object.at("/spec/controller")));
    }

    public static HostnameBinding binding(Meta meta, ObjectNode object) {
        // Only a hand-made list is longer. The next plan replaces it with the routes that exist.
        if (object.at("/spec/routes") instanceof ArrayNode routes && routes.size() > MAX_BOUND_ROUTES) {
            object.withObject("/spec")
                    .putArray("routes")
                    .addAll(routes.valueStream().limit(MAX_BOUND_ROUTES).toList());
        }
        HostnameBinding.Spec spec = typed(object.path("spec"), HostnameBinding.Spec.class)
                .orElse(new HostnameBinding.Spec(meta.name(), null, null, null, null, List.of(), null));
        Map<String, String> labels = BindingLabels.of(spec);
        return new HostnameBinding(
                meta,
                object.at("/metadata/ownerReferences")
                        .valueStream()
                        .filter(owner -> owner.path("kind").asText().equals(Kind.PROVIDER_HOST.toString()))
                        .map(owner -> name(owner.path("uid")))
                        .findFirst()
                        .orElse(""),
                strings(object.at("/metadata/finalizers")).stream()
                        .limit(HostnameBinding.MAX_FINALIZERS + 1L)
                        .toList(),
                BindingLabels.KEYS.stream()
                        .allMatch(key -> Objects.equals(
                                labels.get(key),
                                object.at("/metadata/labels").path(key).textValue())),
                spec,
                hostnameStatus(object));
    }

    /** The CRD requires and bounds every field, so only a record that has got past it counts as empty. */
    public static HostnameRecord record(Meta meta, ObjectNode object) {
        return new HostnameRecord(
                meta,
                typed(object.path("spec"), HostnameRecord.Spec.class)
                        .filter(spec -> spec.holders().stream()
                                .map(HostnameRecord.Holder::until)
                                .allMatch(Objects::nonNull))
                        .orElse(HostnameRecord.Spec.EMPTY));
    }

    public static @Nullable HostnameStatus hostnameStatus(JsonNode object) {
        return status(object.path("status"), HostnameStatus.class).orElse(null);
    }

    public static HostnameOperator operator(Meta meta, ObjectNode object) {
        var status =
                status(object.path("status"), HostnameOperator.Status.class).orElse(null);
        var domainsOnly = HostnameOperator.Spec.of(object.at("/spec/domains")
                .valueStream()
                .limit(MAX_OPERATOR_DOMAINS)
                .map(Decoders::name)
                .toList());
        if (object.path("spec").toString().length() > MAX_OPERATOR_SPEC_SIZE) {
            return new HostnameOperator(
                    meta,
                    domainsOnly,
                    "it is larger than the limit of " + MAX_OPERATOR_SPEC_SIZE / 1024 + " KiB",
                    status);
        }
        try {
            var spec = object.hasNonNull("spec")
                    ? Json.MAPPER.treeToValue(object.get("spec"), HostnameOperator.Spec.class)
                    : domainsOnly;
            return new HostnameOperator(meta, spec, null, status);
        } catch (JsonProcessingException e) {
            return new HostnameOperator(meta, domainsOnly, e.getOriginalMessage(), status);
        }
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
