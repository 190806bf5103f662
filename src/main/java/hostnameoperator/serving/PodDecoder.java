package hostnameoperator.serving;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.Labels;
import hostnameoperator.cluster.Pod;
import hostnameoperator.net.Addresses;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Meta;
import hostnameoperator.text.Text;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes a pod. It copies no free text but reasons of one word, so a tenant's secret cannot leave this class. */
public final class PodDecoder {
    private static final int MAX_LABELS = 32;
    private static final int MAX_NAMED_PORTS = 32;
    private static final int MAX_ADDRESSES = 2;
    private static final String CONTROLLER_CLASS = "--controller-class=";
    private static final Pattern REASON = Pattern.compile("[A-Za-z][-A-Za-z0-9./]{0,62}");
    private static final String CRASH_LOOP = "CrashLoopBackOff";
    private static final Set<String> NO_FAULT = Set.of("ContainerCreating", "PodInitializing");

    /** The kubelet's reasons that come from a container's image, command or configuration. */
    private static final Set<String> CONTAINER_FAULTS = Set.of(
            CRASH_LOOP,
            "ErrImagePull",
            "ImagePullBackOff",
            "InvalidImageName",
            "CreateContainerConfigError",
            "RunContainerError");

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
                status(meta, object),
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

    private static Pod.Status status(Meta meta, ObjectNode object) {
        JsonNode status = object.path("status");
        JsonNode ready = condition(status, "Ready");
        String phase = status.path("phase").asText();
        Instant created = meta.created();
        if (phase.equals("Succeeded")) {
            return new Pod.Status(Pod.State.COMPLETED, "Completed", created);
        }
        if (phase.equals("Failed")) {
            return new Pod.Status(Pod.State.ENDING, reason(status, "Failed"), created);
        }
        if (ready.path("status").asText().equals("True")) {
            return new Pod.Status(
                    Pod.State.READY,
                    "Running",
                    Decoders.typed(ready.path("lastTransitionTime"), Instant.class)
                            .orElse(created));
        }
        if (meta.deleting()) {
            return new Pod.Status(Pod.State.ENDING, "Terminating", created);
        }
        return Stream.concat(
                        status.path("initContainerStatuses")
                                .valueStream()
                                .filter(init ->
                                        init.at("/state/terminated/exitCode").asInt(1) != 0),
                        status.path("containerStatuses").valueStream())
                .flatMap(container -> fault(container, created).stream())
                .findFirst()
                .orElseGet(() -> withoutContainerFault(object, created));
    }

    /** A crash loop passes through three states. All get the same words, so that the condition does not flap. */
    private static Optional<Pod.Status> fault(JsonNode container, Instant created) {
        String waiting = reason(container.at("/state/waiting"), "");
        JsonNode ended = container.at("/state/terminated");
        boolean restarted = container.path("restartCount").asInt() > 0;
        if (waiting.equals(CRASH_LOOP) || (restarted && !ended.isMissingNode())) {
            JsonNode last = ended.isMissingNode() ? container.at("/lastState/terminated") : ended;
            return Optional.of(new Pod.Status(
                    Pod.State.CONTAINER_FAILING,
                    last.isMissingNode() ? CRASH_LOOP : CRASH_LOOP + " after " + exit(last),
                    created));
        }
        if (!ended.isMissingNode()) {
            return Optional.of(new Pod.Status(Pod.State.CONTAINER_FAILING, exit(ended), created));
        }
        if (waiting.isEmpty() || NO_FAULT.contains(waiting)) {
            JsonNode last = container.at("/lastState/terminated");
            return last.isMissingNode() || container.path("ready").asBoolean()
                    ? Optional.empty()
                    : Optional.of(
                            new Pod.Status(Pod.State.CONTAINER_FAILING, "Restarting after " + exit(last), created));
        }
        return Optional.of(new Pod.Status(
                CONTAINER_FAULTS.contains(waiting) ? Pod.State.CONTAINER_FAILING : Pod.State.NOT_RUNNING,
                waiting,
                created));
    }

    private static String exit(JsonNode terminated) {
        return "%s (exit code %s)"
                .formatted(
                        reason(terminated, "Error"), terminated.path("exitCode").asInt());
    }

    private static Pod.Status withoutContainerFault(ObjectNode object, Instant created) {
        JsonNode status = object.path("status");
        JsonNode scheduled = condition(status, "PodScheduled");
        if (reason(scheduled, "").equals("Unschedulable")) {
            boolean claimsVolume =
                    object.at("/spec/volumes").valueStream().anyMatch(volume -> volume.has("persistentVolumeClaim"));
            return new Pod.Status(
                    claimsVolume ? Pod.State.AWAITING_VOLUME : Pod.State.NOT_RUNNING, "Unschedulable", created);
        }
        JsonNode containers = status.path("containerStatuses");
        // When a node is lost, its pods become unready, and nobody updates their containers' status.
        if (!containers.isEmpty()
                && containers.valueStream().allMatch(each -> each.path("ready").asBoolean())
                && !object.at("/spec").has("readinessGates")) {
            return new Pod.Status(Pod.State.NOT_RUNNING, "NodeNotReady", created);
        }
        return status.path("phase").asText().equals("Running")
                ? new Pod.Status(Pod.State.UNREADY, "NotReady", created)
                : new Pod.Status(Pod.State.STARTING, reason(containers.at("/0/state/waiting"), "Pending"), created);
    }

    private static JsonNode condition(JsonNode status, String type) {
        return status.path("conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asText().equals(type))
                .findFirst()
                .orElse(Json.MAPPER.missingNode());
    }

    private static String reason(JsonNode holder, String otherwise) {
        String reason = holder.path("reason").asText();
        return REASON.matcher(reason).matches() ? reason : otherwise;
    }
}
