package hostnameoperator.serving;

import static java.util.stream.Collectors.joining;

import hostnameoperator.api.ServingReason;
import hostnameoperator.cluster.Pod;
import hostnameoperator.resource.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Finds out from its pods why a Service has no ready endpoint, and whether that is because they are starting. */
record PodCheck(Site site, Backend backend, Service service) {
    /** Large images take many minutes to pull. */
    private static final Duration START_TIME = Duration.ofMinutes(15);

    private static final Duration VOLUME_TIME = Duration.ofMinutes(2);

    /** For Kubernetes to create the pods of a new Service, or to list a ready pod as an endpoint. */
    private static final Duration CONTROLLER_LAG = Duration.ofSeconds(10);

    private static final int MAX_REASONS = 4;

    LinkResult result() {
        if (service.selector().isEmpty()) {
            return LinkResult.of(Link.PODS, LinkResult.Outcome.SKIPPED, "The Service selects no pods by label.");
        }
        PodList list = site.pods(service, false).orElse(null);
        if (list == null) {
            return pending(Link.PODS);
        }
        if (list.unavailability() != null) {
            return LinkResult.unreadable(Link.PODS, Kind.POD, list.unavailability());
        }
        // Evicted pods stay for days, and say nothing about those that have replaced them.
        List<Pod> live = list.pods().stream()
                .filter(pod -> !is(pod, Pod.State.ENDING) && !is(pod, Pod.State.COMPLETED))
                .toList();
        if (list.pods().isEmpty()) {
            return mayBeNew(service.meta().created(), CONTROLLER_LAG)
                    ? starting()
                    : broken(Fault.NO_PODS, "it selects no pod");
        }
        return live.isEmpty()
                ? broken(Fault.POD_NOT_RUNNING, "its pods have ended: " + reasons(list.pods()))
                : ofLivePods(live);
    }

    static LinkResult pending(Link link) {
        return LinkResult.of(link, LinkResult.Outcome.PENDING, "The lease's pods have not been read yet.");
    }

    /** Whether pods that cannot be read may well be starting. */
    boolean mayBeStarting() {
        return mayBeNew(service.meta().created(), START_TIME);
    }

    private LinkResult ofLivePods(List<Pod> pods) {
        List<Pod> failing = pods.stream()
                .filter(pod -> is(pod, Pod.State.CONTAINER_FAILING))
                .toList();
        if (!failing.isEmpty()) {
            return broken(Fault.CONTAINER_FAILING, "its containers fail: " + reasons(failing));
        }
        List<Pod> notRunning = pods.stream()
                .filter(pod -> is(pod, Pod.State.NOT_RUNNING)
                        || (is(pod, Pod.State.AWAITING_VOLUME) && !site.isRecent(since(pod), VOLUME_TIME)))
                .toList();
        if (!notRunning.isEmpty()) {
            return broken(Fault.POD_NOT_RUNNING, "the cluster does not run its pods: " + reasons(notRunning));
        }
        if (pods.stream()
                .anyMatch(pod -> is(pod, Pod.State.READY)
                        ? mayBeNew(since(pod), CONTROLLER_LAG)
                        : site.isRecent(since(pod), START_TIME))) {
            return starting();
        }
        return pods.stream().anyMatch(pod -> is(pod, Pod.State.READY))
                ? LinkResult.of(Link.PODS, LinkResult.Outcome.OK, "A pod is ready.")
                : broken(
                        pods.stream().anyMatch(pod -> is(pod, Pod.State.UNREADY))
                                ? Fault.CONTAINER_FAILING
                                : Fault.POD_NOT_RUNNING,
                        "its pods are not ready after 15 minutes: " + reasons(pods));
    }

    /** A site that has served, or is known to be down, gets no time to start. */
    private boolean mayBeNew(Instant since, Duration limit) {
        return !site.was(ServingReason.SERVING)
                && !site.was(ServingReason.NO_READY_ENDPOINTS)
                && site.isRecent(since, limit);
    }

    private static boolean is(Pod pod, Pod.State state) {
        return pod.status().state() == state;
    }

    private static Instant since(Pod pod) {
        return pod.status().since();
    }

    private LinkResult starting() {
        return LinkResult.of(
                Link.PODS, LinkResult.Outcome.STARTING, "The pods of " + backend.name() + " are starting.");
    }

    private LinkResult broken(Fault fault, String why) {
        return LinkResult.broken(
                fault, backend.service(), backend.name() + " has no ready endpoint, because " + why + ".");
    }

    /** It has no names or counts, which would change the condition each time that a pod is replaced. */
    static String reasons(List<Pod> pods) {
        return pods.stream()
                .map(pod -> pod.status().reason())
                .distinct()
                .sorted()
                .limit(MAX_REASONS)
                .collect(joining(", "));
    }
}
