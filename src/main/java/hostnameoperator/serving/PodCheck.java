package hostnameoperator.serving;

import static java.util.stream.Collectors.joining;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.ServingReason;
import hostnameoperator.cluster.Pod;
import hostnameoperator.resource.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds out from its pods why a Service has no ready endpoint, or none that stays ready. */
record PodCheck(Site site, Backend backend, Service service, long endpointsVersion) {
    /** Large images take many minutes to pull. */
    private static final Duration START_TIME = Duration.ofMinutes(15);

    private static final Duration VOLUME_TIME = Duration.ofMinutes(2);

    /** For Kubernetes to create the pods of a new Service, or to list a ready pod as an endpoint. */
    private static final Duration CONTROLLER_LAG = Duration.ofSeconds(10);

    /** How long the verdict on a site that was up waits for its pods to be read, after it has lost its endpoints. */
    private static final Duration READ_TIME = Duration.ofSeconds(3);

    private static final Set<Pod.State> ENDED =
            Set.of(Pod.State.TERMINATING, Pod.State.OVER_LIMIT, Pod.State.FAILED, Pod.State.COMPLETED);

    private static final String SEEN = "endpoints";
    private static final int MAX_REASONS = 4;
    private static final String READ_THE_LOGS = "Read the service's logs, and update the deployment.";

    /**
     * For a Service that has a ready endpoint. Its pods are read once after each change of the endpoints, and for as
     * long as they are at fault. {@code decides} is false while an earlier link is broken.
     */
    LinkResult whileReady(boolean decides) {
        String steady = "steady/" + endpointsVersion;
        // A start must not read the pods of every site.
        boolean trusted = site.remembers(SEEN)
                ? site.remembers(steady)
                : site.previous.filter(ConditionResult::isFalse).isEmpty();
        site.remember(SEEN);
        if (!service.selector().isEmpty() && (!trusted || site.was(ServingReason.NO_READY_ENDPOINTS))) {
            if (!decides) {
                return ready();
            }
            Optional<LinkResult> doubt =
                    site.pods(service, endpointsVersion).map(this::relapse).orElse(Optional.of(pending(Link.PODS)));
            if (doubt.isPresent()) {
                return doubt.get();
            }
        }
        site.remember(steady);
        return ready();
    }

    private Optional<LinkResult> relapse(PodList list) {
        List<Pod> pods = inState(list.pods(), Pod.State.READY);
        var relapses = new Relapses(site, list.pods());
        if (pods.isEmpty() || !pods.stream().allMatch(pod -> relapses.crashes(pod) || relapses.isEvicted(pod))) {
            return Optional.empty();
        }
        List<Pod> crashing = pods.stream().filter(relapses::crashes).toList();
        return Optional.of(crashing.isEmpty() ? ended(relapses.evictedBefore(pods.get(0))) : failing(crashing));
    }

    LinkResult whileNotReady() {
        site.remember(SEEN);
        if (service.selector().isEmpty()) {
            return of(LinkResult.Outcome.SKIPPED, "The Service selects no pods by label.");
        }
        PodList list = site.pods(service, endpointsVersion).orElse(null);
        if (list == null) {
            // When a node dies, the reads queue up. The failure is reported before its cause is known.
            return site.wasUp() && !site.isRecent("no endpoint", READ_TIME)
                    ? of(LinkResult.Outcome.NOT_JUDGED, pending(Link.PODS).message())
                    : pending(Link.PODS);
        }
        if (list.unavailability() != null) {
            return LinkResult.unreadable(Link.PODS, Kind.POD, list.unavailability());
        }
        if (list.pods().isEmpty()) {
            return mayBeNew(service.meta().created(), CONTROLLER_LAG)
                    ? starting()
                    : broken(Fault.NO_PODS, "it selects no pod");
        }
        // Evicted pods stay for days, and say nothing about those that have replaced them.
        List<Pod> live = list.pods().stream()
                .filter(pod -> !ENDED.contains(pod.status().state()))
                .toList();
        if (live.isEmpty()) {
            return list.pods().get(0).is(Pod.State.TERMINATING)
                    ? broken(Fault.NO_PODS, "its pods are being deleted")
                    : ended(list.pods().subList(0, 1));
        }
        return faultOf(live).orElseGet(() -> withoutFault(live, new Relapses(site, list.pods())));
    }

    static LinkResult pending(Link link) {
        return LinkResult.of(link, LinkResult.Outcome.PENDING, "The lease's pods have not been read yet.");
    }

    /** Whether pods that cannot be read may well be starting. */
    boolean mayBeStarting() {
        return mayBeNew(service.meta().created(), START_TIME);
    }

    private Optional<LinkResult> faultOf(List<Pod> pods) {
        List<Pod> failing = inState(pods, Pod.State.CONTAINER_FAILING);
        if (!failing.isEmpty()) {
            return Optional.of(failing(failing));
        }
        List<Pod> unpulled = inState(pods, Pod.State.IMAGE_NOT_PULLED);
        if (!unpulled.isEmpty()) {
            return Optional.of(broken(Fault.IMAGE_NOT_PULLED, "its image cannot be pulled: " + reasons(unpulled))
                    .advising("Check the image's name, tag and credentials, and update the deployment."));
        }
        List<Pod> notRunning = pods.stream()
                .filter(pod -> pod.is(Pod.State.NOT_RUNNING)
                        || (pod.is(Pod.State.AWAITING_VOLUME) && !site.isRecent(since(pod), VOLUME_TIME)))
                .toList();
        return notRunning.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        broken(Fault.POD_NOT_RUNNING, "the cluster does not run its pods: " + reasons(notRunning)));
    }

    private LinkResult withoutFault(List<Pod> pods, Relapses relapses) {
        Pod newest = pods.get(0);
        // Kubernetes takes a moment to list a container that has been restarted as an endpoint again.
        boolean justRestarted = newest.status().restarts() > 0 && site.isRecent(since(newest), CONTROLLER_LAG);
        if (justRestarted || relapses.crashes(newest)) {
            return failing(List.of(newest));
        }
        if (relapses.isEvicted(newest) || relapses.replacesOneOverItsLimit(newest)) {
            return ended(relapses.evictedBefore(newest));
        }
        if (pods.stream()
                .anyMatch(pod -> pod.is(Pod.State.READY)
                        ? mayBeNew(since(pod), CONTROLLER_LAG)
                        : site.isRecent(since(pod), START_TIME))) {
            return starting();
        }
        if (!inState(pods, Pod.State.READY).isEmpty()) {
            return of(LinkResult.Outcome.OK, "A pod is ready.");
        }
        String late = "its pods are not ready after 15 minutes: " + reasons(pods);
        return inState(pods, Pod.State.UNREADY).isEmpty()
                ? broken(Fault.POD_NOT_RUNNING, late)
                : broken(Fault.CONTAINER_FAILING, late).advising(READ_THE_LOGS);
    }

    /** The tenant's Event has no count, so that it is not sent anew for each restart. */
    private LinkResult failing(List<Pod> pods) {
        int restarts =
                pods.stream().mapToInt(pod -> pod.status().restarts()).max().orElseThrow();
        LinkResult failing = lasting(Fault.CONTAINER_FAILING, "its containers fail: " + reasons(pods))
                .advising(READ_THE_LOGS);
        return restarts == 0 ? failing : failing.withMessage(failing.message() + " Restarts: " + restarts + ".");
    }

    private LinkResult ended(List<Pod> pods) {
        List<Pod> overLimit = inState(pods, Pod.State.OVER_LIMIT);
        return overLimit.isEmpty()
                ? lasting(Fault.POD_NOT_RUNNING, "its pods have ended: " + reasons(pods))
                : lasting(Fault.STORAGE_EXCEEDED, "its pods write too much: " + reasons(overLimit))
                        .advising("Write less to disk, or deploy again with more storage.");
    }

    /** A site that has served, or is known to be down, gets no time to start. */
    private boolean mayBeNew(Instant since, Duration limit) {
        return !site.wasUp() && !site.was(ServingReason.NO_READY_ENDPOINTS) && site.isRecent(since, limit);
    }

    private static List<Pod> inState(List<Pod> pods, Pod.State state) {
        return pods.stream().filter(pod -> pod.is(state)).toList();
    }

    private static Instant since(Pod pod) {
        return pod.status().since();
    }

    private static LinkResult ready() {
        return of(LinkResult.Outcome.OK, "A pod is ready, as its endpoint shows.");
    }

    private LinkResult starting() {
        return of(LinkResult.Outcome.STARTING, "The pods of " + backend.name() + " are starting.");
    }

    private static LinkResult of(LinkResult.Outcome outcome, String message) {
        return LinkResult.of(Link.PODS, outcome, message);
    }

    private LinkResult broken(Fault fault, String why) {
        return LinkResult.broken(
                fault, backend.service(), backend.name() + " has no ready endpoint, because " + why + ".");
    }

    /** For a fault that has ready moments. The words are true of those too. */
    private LinkResult lasting(Fault fault, String why) {
        return LinkResult.broken(
                fault, backend.service(), backend.name() + " has no endpoint that stays ready, because " + why + ".");
    }

    /** It has no names, which would change the condition each time that a pod is replaced. */
    static String reasons(List<Pod> pods) {
        return pods.stream()
                .map(pod -> pod.status().reason())
                .distinct()
                .sorted()
                .limit(MAX_REASONS)
                .collect(joining(", "));
    }
}
