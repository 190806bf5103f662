package hostnameoperator.serving;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.Pod;
import hostnameoperator.resource.Meta;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decodes why a pod is ready or not. Of the kubelet's text, it copies only reasons of one word and a quantity. */
final class PodStatusDecoder {
    private static final Pattern REASON = Pattern.compile("[A-Za-z][-A-Za-z0-9./]{0,62}");
    private static final String CRASH_LOOP = "CrashLoopBackOff";
    private static final Set<String> NO_FAULT = Set.of("ContainerCreating", "PodInitializing");

    /** The kubelet's reasons that come from a container's command or configuration. */
    private static final Set<String> CONTAINER_FAULTS = Set.of("CreateContainerConfigError", "RunContainerError");

    /** A pull that keeps failing alternates between these two, so both get the same words. */
    private static final List<String> FAILED_PULL = List.of("ErrImagePull", "ImagePullBackOff");

    /** The kubelet's messages for the limit of a pod, a container and a volume. Those for a full node name no limit. */
    private static final Pattern EXCEEDED_LIMIT =
            Pattern.compile("exceed.{0,40} limit(?: of containers)? \"?([0-9.]{1,20}[A-Za-z]{0,2})");

    private static final Pattern QUANTITY = Pattern.compile("[0-9.]{1,20}[A-Za-z]{0,2}");

    private PodStatusDecoder() {}

    static Pod.Status decode(Meta meta, ObjectNode object) {
        JsonNode status = object.path("status");
        JsonNode ready = condition(status, "Ready");
        String phase = status.path("phase").asText();
        Instant created = meta.created();
        Instant changed =
                Decoders.typed(ready.path("lastTransitionTime"), Instant.class).orElse(created);
        if (phase.equals("Succeeded") || phase.equals("Failed")) {
            return ended(meta, object, changed);
        }
        if (ready.path("status").asText().equals("True")) {
            return status.path("containerStatuses")
                    .valueStream()
                    .filter(container -> container.path("lastState").has("terminated") && !wasLost(container))
                    .max(comparing(container ->
                            container.at("/lastState/terminated/finishedAt").asText()))
                    .map(container -> crashLoop(Pod.State.READY, container, changed))
                    .orElse(new Pod.Status(Pod.State.READY, "Running", changed));
        }
        if (meta.deleting()) {
            return new Pod.Status(Pod.State.TERMINATING, "Terminating", created);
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

    private static Pod.Status ended(Meta meta, ObjectNode object, Instant since) {
        JsonNode status = object.path("status");
        if (meta.deleting()) {
            return new Pod.Status(Pod.State.TERMINATING, "Terminating", since);
        }
        return exceededLimit(object)
                .map(limit -> new Pod.Status(
                        Pod.State.OVER_LIMIT,
                        (status.has("reason") ? "Evicted" : "Ended, probably")
                                + " for exceeding the ephemeral-storage limit of " + limit,
                        since))
                .orElseGet(() -> status.path("phase").asText().equals("Failed")
                        ? new Pod.Status(Pod.State.FAILED, reason(status, "Failed"), since)
                        : new Pod.Status(Pod.State.COMPLETED, "Completed", since));
    }

    /**
     * The kubelet can lose the reason for an eviction, when the containers then stop by themselves. But a pod that is
     * always restarted ends only if the kubelet ends it, and every cause but its own limit marks it as disrupted.
     */
    private static Optional<String> exceededLimit(ObjectNode object) {
        JsonNode status = object.path("status");
        if (status.has("reason")) {
            return EXCEEDED_LIMIT
                    .matcher(
                            reason(status, "").equals("Evicted")
                                    ? status.path("message").asText()
                                    : "")
                    .results()
                    .map(found -> found.group(1))
                    .findFirst();
        }
        return Optional.of(object.at("/spec/containers/0/resources/limits/ephemeral-storage")
                        .asText())
                .filter(QUANTITY.asMatchPredicate())
                .filter(unused -> object.at("/spec/restartPolicy").asText().equals("Always")
                        && condition(status, "DisruptionTarget").isMissingNode());
    }

    private static Optional<Pod.Status> fault(JsonNode container, Instant created) {
        String waiting = reason(container.at("/state/waiting"), "");
        if (FAILED_PULL.contains(waiting) || waiting.equals("InvalidImageName")) {
            String words = FAILED_PULL.contains(waiting) ? String.join(" or ", FAILED_PULL) : waiting;
            return Optional.of(new Pod.Status(Pod.State.IMAGE_NOT_PULLED, words, created));
        }
        if (!waiting.isEmpty() && !waiting.equals(CRASH_LOOP) && !NO_FAULT.contains(waiting)) {
            Pod.State state = CONTAINER_FAULTS.contains(waiting) ? Pod.State.CONTAINER_FAILING : Pod.State.NOT_RUNNING;
            return Optional.of(new Pod.Status(state, waiting, created));
        }
        if (wasLost(container) && !container.path("ready").asBoolean()) {
            return Optional.of(new Pod.Status(Pod.State.NOT_RUNNING, "ContainerStatusUnknown", created));
        }
        boolean crashed = waiting.equals(CRASH_LOOP)
                || (!lastEnd(container).isMissingNode()
                        && !container.path("ready").asBoolean());
        return crashed ? Optional.of(crashLoop(Pod.State.CONTAINER_FAILING, container, created)) : Optional.empty();
    }

    /** A crash loop passes through four states. All get the same words, so that the condition does not flap. */
    private static Pod.Status crashLoop(Pod.State state, JsonNode container, Instant since) {
        JsonNode end = lastEnd(container);
        int restarts = container.path("restartCount").asInt();
        Duration lastRun = Decoders.typed(end.path("startedAt"), Instant.class)
                .flatMap(start -> Decoders.typed(end.path("finishedAt"), Instant.class)
                        .map(stop -> Duration.between(start, stop)))
                .orElse(Duration.ZERO);
        String words = end.isMissingNode() ? CRASH_LOOP : (restarts > 0 ? CRASH_LOOP + " after " : "") + exit(end);
        return new Pod.Status(state, words, since, restarts, lastRun);
    }

    /** Whether its last run ended without the kubelet seeing how, as when the node reboots. */
    private static boolean wasLost(JsonNode container) {
        return Set.of("Unknown", "ContainerStatusUnknown").contains(reason(lastEnd(container), ""));
    }

    private static JsonNode lastEnd(JsonNode container) {
        return container.at(container.path("state").has("terminated") ? "/state/terminated" : "/lastState/terminated");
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
