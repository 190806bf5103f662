package hostnameoperator.controller;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.api.SiteState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Ref;
import hostnameoperator.status.StatusAction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Slows down the status writes of a hostname that flaps. A change for the worse is always written at once. Any other
 * waits if the same change has been written a moment ago, so a flapping site gets at most one recovery and one failure
 * in each interval. A first recovery is never late, and neither is the answer to a tenant's change.
 */
final class StatusThrottle {
    /** This catches a hostname whose messages never repeat. */
    private static final int MAX_UNTHROTTLED = 12;

    private final Duration interval;

    private final Map<Ref, Recent> recent = new HashMap<>(0);

    /** A hash of the last status that was written to each object. */
    private final Map<Ref, Integer> lastWritten = new HashMap<>(0);

    /** The writes to one status since it was last quiet for two intervals, or since {@code cause} changed. */
    private static final class Recent {
        final int cause;
        final List<Integer> changes = new ArrayList<>(2);
        Instant lastWrite = Instant.EPOCH;
        boolean flapping;

        Recent(int cause) {
            this.cause = cause;
        }
    }

    StatusThrottle(Duration interval) {
        this.interval = interval;
    }

    /** {@code rest} is when the writes that are held back may be sent. */
    record Due(List<StatusAction> now, Optional<Instant> rest) {
        /** Whether a binding says that its site works, or may, while it is known not to. */
        boolean takesSiteDown() {
            return now.stream()
                    .anyMatch(action -> action instanceof StatusAction.PatchStatus patch
                            && patch.before() != null
                            && !patch.before().isFalse(Condition.SERVING)
                            && (patch.status().isFalse(Condition.SERVING)
                                    || (patch.before().probeSucceeded()
                                            && !patch.status().probeSucceeded())));
        }
    }

    Due due(List<StatusAction> actions, Snapshot snapshot, Instant now) {
        List<StatusAction> due = new ArrayList<>();
        Optional<Instant> rest = Optional.empty();
        for (StatusAction action : actions) {
            if (action instanceof StatusAction.PatchStatus patch && wasDropped(patch, snapshot)) {
                continue;
            }
            Optional<Instant> held = action instanceof StatusAction.PatchStatus patch
                    ? heldUntil(patch, snapshot, now)
                    : Optional.empty();
            if (held.isPresent()) {
                rest = held;
            } else {
                due.add(action);
            }
        }
        return new Due(due, rest);
    }

    /** An older CRD drops the fields that it lacks. If its schema cannot be read, only a write shows that. */
    private boolean wasDropped(StatusAction.PatchStatus patch, Snapshot snapshot) {
        HostnameStatus stored = patch.before();
        return stored != null
                && stored.diagnosis() == null
                && stored.conditionsOnly().equals(patch.status().conditionsOnly())
                && Objects.equals(lastWritten.get(patch.target()), written(patch, snapshot));
    }

    /** When this write may be sent, or empty if that is now. */
    private Optional<Instant> heldUntil(StatusAction.PatchStatus patch, Snapshot snapshot, Instant now) {
        expire(now);
        Recent writes = recent.get(patch.target());
        if (writes == null || writes.cause != cause(patch, snapshot) || isWorse(patch)) {
            return Optional.empty();
        }
        boolean repeated = writes.changes.contains(change(patch)) || writes.changes.size() >= MAX_UNTHROTTLED;
        // While a write waits, the conditions may go back to the stored ones, so that only the history differs.
        boolean held = repeated || (writes.flapping && results(patch.before()).equals(results(patch.status())));
        writes.flapping |= held;
        return Optional.of(writes.lastWrite.plus(interval)).filter(due -> held && due.isAfter(now));
    }

    void recordWrite(StatusAction.PatchStatus patch, Snapshot snapshot, Instant now) {
        lastWritten.put(patch.target(), written(patch, snapshot));
        if (patch.before() == null) {
            return;
        }
        int cause = cause(patch, snapshot);
        Recent writes = Optional.ofNullable(recent.remove(patch.target()))
                .filter(old -> old.cause == cause)
                .orElseGet(() -> new Recent(cause));
        if (writes.changes.size() < MAX_UNTHROTTLED && !writes.changes.contains(change(patch))) {
            writes.changes.add(change(patch));
        }
        writes.lastWrite = now;
        recent.put(patch.target(), writes);
    }

    /** Forgets the statuses that have been quiet, and returns whether none is left. */
    boolean expire(Instant now) {
        recent.values()
                .removeIf(writes ->
                        writes.lastWrite.plus(interval.multipliedBy(2)).isBefore(now));
        return recent.isEmpty();
    }

    private static int cause(StatusAction.PatchStatus patch, Snapshot snapshot) {
        return Objects.hash(
                snapshot.desiredState(), patch.subject().uid(), patch.subject().generation());
    }

    private static int written(StatusAction.PatchStatus patch, Snapshot snapshot) {
        return Objects.hash(
                patch.subject().uid(), patch.status(), snapshot.capabilities().missingFields());
    }

    private static int change(StatusAction.PatchStatus patch) {
        return Objects.hash(
                results(patch.before()), results(patch.status()), patch.status().probeSucceeded());
    }

    private static boolean isWorse(StatusAction.PatchStatus patch) {
        HostnameStatus stored = patch.before();
        return stored == null
                || SiteState.of(patch.status()).compareTo(SiteState.of(stored)) < 0
                || !failing(stored).containsAll(failing(patch.status()));
    }

    private static List<String> failing(HostnameStatus status) {
        return status.conditions().stream()
                .filter(condition -> condition.result().fails())
                .map(Condition::type)
                .toList();
    }

    private static List<ConditionResult> results(@Nullable HostnameStatus status) {
        return status == null ? List.of() : status.results();
    }
}
