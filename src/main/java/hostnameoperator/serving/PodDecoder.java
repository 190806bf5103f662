package hostnameoperator.serving;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Labels;
import hostnameoperator.cluster.Pod;
import hostnameoperator.net.Addresses;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Meta;
import hostnameoperator.text.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes a pod. It copies no free text, so a tenant's secret cannot leave this class. */
public final class PodDecoder {
    private static final int MAX_LABELS = 32;
    private static final int MAX_NAMED_PORTS = 32;
    private static final int MAX_ADDRESSES = 2;
    private static final String CONTROLLER_CLASS = "--controller-class=";

    private PodDecoder() {}

    public static Pod decode(Meta meta, ObjectNode object) {
        JsonNode labels = object.at("/metadata/labels");
        List<JsonNode> containers = Stream.of("/spec/containers", "/spec/initContainers")
                .flatMap(path -> object.at(path).valueStream())
                .toList();
        return new Pod(
                meta,
                labels.size() > MAX_LABELS ? Labels.UNKNOWN : new Labels(Decoders.labels(labels), true),
                new Pod.Network(
                        addresses(object.path("status"), "podIP"),
                        addresses(object.path("status"), "hostIP"),
                        object.at("/spec/hostNetwork").asBoolean(),
                        namedPorts(containers)),
                PodStatusDecoder.decode(meta, object),
                LeaseId.isNamespace(meta.namespace()) ? "" : controllerClass(containers));
    }

    private static List<String> addresses(JsonNode status, String field) {
        return Stream.concat(
                        Stream.of(status.path(field)),
                        status.path(field + "s").valueStream().map(entry -> entry.path("ip")))
                .flatMap(address -> Addresses.parse(address.asText()).stream())
                .distinct()
                .limit(MAX_ADDRESSES)
                .toList();
    }

    private static @Nullable Map<String, Integer> namedPorts(List<JsonNode> containers) {
        Map<String, Integer> ports = containers.stream()
                .flatMap(container -> Decoders.tcp(container.path("ports")))
                .filter(port -> port.has("name"))
                .collect(Collectors.toUnmodifiableMap(
                        port -> Decoders.name(port.path("name")),
                        port -> port.path("containerPort").asInt(),
                        (first, second) -> first));
        return ports.size() > MAX_NAMED_PORTS ? null : ports;
    }

    private static String controllerClass(List<JsonNode> containers) {
        return containers.stream()
                .flatMap(container -> Decoders.strings(container.path("args")).stream())
                .filter(argument -> argument.startsWith(CONTROLLER_CLASS))
                .map(argument -> Text.line(argument.substring(CONTROLLER_CLASS.length()), Hostnames.MAX_LENGTH))
                .findFirst()
                .orElse("");
    }
}
