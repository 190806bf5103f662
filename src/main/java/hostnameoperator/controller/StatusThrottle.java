package hostnameoperator.controller;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameStatus;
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
 * Slows down the status writes of a hostname that flaps. A change is written at once unless the same change has been
 * written a moment ago. So a fault and its recovery are never late, and neither is the answer to a tenant's change.
 */
final class StatusThrottle {
    /** This catches a hostname whose messages never repeat. */
    private static final int MAX_UNTHROTTLED = 12;

    private final Duration interval;

    private final Map<Ref, Recent> recent = new HashMap<>(0);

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
    record Due(List<StatusAction> now, Optional<Instant> rest) {}

    Due due(List<StatusAction> actions, Snapshot snapshot, Instant now) {
        List<StatusAction> due = new ArrayList<>();
        Optional<Instant> rest = Optional.empty();
        for (StatusAction action : actions) {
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

    /** When this write may be sent, or empty if that is now. */
    private Optional<Instant> heldUntil(StatusAction.PatchStatus patch, Snapshot snapshot, Instant now) {
        expire(now);
        Recent writes = recent.get(patch.target());
        if (writes == null || writes.cause != cause(patch, snapshot)) {
            return Optional.empty();
        }
        boolean repeated = writes.changes.contains(change(patch)) || writes.changes.size() >= MAX_UNTHROTTLED;
        // While a write waits, the conditions may go back to the stored ones, so that only the history differs.
        boolean held = repeated || (writes.flapping && results(patch.before()).equals(results(patch.status())));
        writes.flapping |= held;
        return Optional.of(writes.lastWrite.plus(interval)).filter(due -> held && due.isAfter(now));
    }

    void recordWrite(StatusAction.PatchStatus patch, Snapshot snapshot, Instant now) {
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

    private static int change(StatusAction.PatchStatus patch) {
        return Objects.hash(results(patch.before()), results(patch.status()));
    }

    private static List<ConditionResult> results(@Nullable HostnameStatus status) {
        return status == null ? List.of() : status.results();
    }
}
