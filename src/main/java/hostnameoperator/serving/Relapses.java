package hostnameoperator.serving;

import hostnameoperator.cluster.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Tells a pod's brief ready moment from a recovery. Akash's pods have no readiness probe, so each is ready as soon as
 * it starts. The pods hold all the evidence, so a new leader and a command come to the same answer.
 *
 * @param pods those of one Service, the newest first
 */
record Relapses(Site site, List<Pod> pods) {
    /** One crash is not a loop: many programs fail once, because their database is still starting. */
    private static final int MIN_RESTARTS = 2;

    /** A container that ran for longer was serving. The kubelet notices a full disk within this time. */
    private static final Duration BRIEF = Duration.ofMinutes(2);

    /** A container has recovered once it has run for twice as long as the last time, and for this much more. */
    private static final Duration MARGIN = Duration.ofSeconds(15);

    /** An eviction counts against the pods that are created within this time. */
    private static final Duration MEMORY = Duration.ofMinutes(10);

    /** Whether a ready pod is likely to crash again soon. */
    boolean crashes(Pod pod) {
        Pod.Status status = pod.status();
        return status.restarts() >= MIN_RESTARTS
                && status.lastRun().compareTo(BRIEF) < 0
                && site.isRecent(
                        status.since(), status.lastRun().multipliedBy(2).plus(MARGIN));
    }

    /** Whether a pod is likely to be evicted soon. That takes two evictions in turn, and not two replicas at once. */
    boolean isEvicted(Pod pod) {
        List<Pod> evicted = evictedBefore(pod);
        return evicted.size() > 1
                && !evicted.get(0)
                        .meta()
                        .created()
                        .isBefore(evicted.get(evicted.size() - 1).status().since())
                && site.isRecent(pod.meta().created(), BRIEF);
    }

    boolean replacesOneOverItsLimit(Pod pod) {
        return evictedBefore(pod).stream().anyMatch(earlier -> earlier.is(Pod.State.OVER_LIMIT))
                && site.isRecent(pod.meta().created(), BRIEF);
    }

    /** A tenant's update changes the label that holds the template's hash, and so starts with a clean record. */
    List<Pod> evictedBefore(Pod pod) {
        Instant earliest = pod.meta().created().minus(MEMORY);
        return pods.stream()
                .filter(earlier -> earlier.is(Pod.State.OVER_LIMIT)
                        || earlier.status().reason().equals("Evicted"))
                .filter(earlier -> earlier.labels().equals(pod.labels())
                        && earlier.status().since().isAfter(earliest))
                .toList();
    }
}
