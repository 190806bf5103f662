package hostnameoperator.controller;

import static hostnameoperator.text.Text.quote;

import hostnameoperator.cluster.Difference;
import hostnameoperator.cluster.Failure;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.Memo;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import hostnameoperator.text.Text;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Detects that someone keeps undoing our writes to one of a hostname's objects, and backs off from that object.
 *
 * <p>A repair is an update that sets a field to the same value as an earlier update did, or a create of the same object
 * again. The backoff begins right after a repair, whether or not that one is undone too. So a hostname does not look
 * Ready between two rounds of the fight.
 */
final class Reverts {
    /** This many repairs in a row are made at once, so that a person who edits a few times causes no backoff. */
    private static final int IMMEDIATE_REPAIRS = 5;

    private static final int MAX_PATH_LENGTH = 200;

    private final MonotonicClock clock;
    private final Timings.Range backoff;
    private final Map<Ref, History> histories = new HashMap<>(0);

    /** Our recent writes to one object. */
    private static final class History {
        /** By path, a hash of the value that we last set. Most new routes have the same. */
        Map<String, Integer> fields = Map.of();

        String version = "";
        int repairs;
        Instant backoffEnd = Instant.EPOCH;

        @Nullable
        Hold hold;
    }

    /** It ends early if {@code desiredState} changes, so that a tenant's change is never held back. */
    private record Hold(Failure failure, List<Object> desiredState) {}

    Reverts(MonotonicClock clock, Timings.Range backoff) {
        this.clock = clock;
        this.backoff = backoff;
    }

    /** Whether one more repair of this object would begin a backoff. */
    boolean nextRepairBacksOff(Ref target) {
        return find(target)
                .filter(history -> history.repairs + 1 >= IMMEDIATE_REPAIRS)
                .isPresent();
    }

    void recordCreate(Snapshot snapshot, Meta written) {
        Optional<History> earlier = find(written.ref());
        History history = earlier.orElseGet(History::new);
        history.fields = Map.of();
        record(snapshot, history, written, earlier.map(unused -> "Something keeps deleting " + written.ref()));
    }

    /** {@code otherWriter} is the field manager that changed the object after our last write, if that is known. */
    void recordUpdate(
            Snapshot snapshot, Meta before, List<Difference> changes, Meta written, Optional<String> otherWriter) {
        History history = find(written.ref()).orElseGet(History::new);
        // If nobody has written since we did, a webhook has changed our write. The Applier reports that.
        boolean writtenByOther = !history.version.equals(before.resourceVersion());
        Optional<String> reverted = changes.stream()
                .filter(change -> writtenByOther && Objects.equals(history.fields.get(change.path()), hashOf(change)))
                .findFirst()
                .map(change -> "%s keeps changing %s of %s"
                        .formatted(
                                otherWriter
                                        .map(name -> "The field manager " + quote(name))
                                        .orElse("Another writer"),
                                Text.line(change.path(), MAX_PATH_LENGTH),
                                written.ref()));
        Map<String, Integer> fields = new HashMap<>(history.fields);
        changes.forEach(change -> fields.put(change.path().intern(), hashOf(change)));
        history.fields = Memo.shared(Map.copyOf(fields));

        record(snapshot, history, written, reverted);
    }

    /** A route's policies are deleted with it, so creating them again later is no repair either. */
    void recordDelete(Ref deleted) {
        histories
                .keySet()
                .removeIf(ref -> ref.equals(deleted)
                        || (Kind.ROUTES.contains(deleted.kind())
                                && ref.namespace().equals(deleted.namespace())));
    }

    /** Adds a failure for each object that is in its backoff, so that the plan leaves it alone and reports why. */
    RetryState withBackoffs(Snapshot snapshot, RetryState state) {
        RetryState result = state;
        for (var entry : histories.entrySet()) {
            History history = entry.getValue();
            Hold hold = history.hold;
            if (hold != null
                    && clock.now().isBefore(history.backoffEnd)
                    && hold.desiredState.equals(snapshot.desiredState())) {
                // A real failure says more, and a write that restricts a route must not lose it.
                result = state.failure(entry.getKey()).isPresent()
                        ? result
                        : result.failed(entry.getKey(), hold.failure);
            } else {
                history.hold = null;
            }
        }
        return result;
    }

    /** When the first of the backoffs ends that the last call of {@link #withBackoffs} reported. */
    Optional<Instant> nextBackoffEnd() {
        return histories.values().stream()
                .filter(history -> history.hold != null)
                .map(history -> history.backoffEnd)
                .min(Instant::compareTo);
    }

    /** Forgets the writes that have lasted, and returns whether none is left. */
    boolean expire() {
        histories.values().removeIf(this::settled);
        return histories.isEmpty();
    }

    /** {@code reverted} says what was undone, if this write was a repair. */
    private void record(Snapshot snapshot, History history, Meta written, Optional<String> reverted) {
        history.version = written.resourceVersion();
        history.backoffEnd = clock.now();
        if (reverted.isPresent() && ++history.repairs >= IMMEDIATE_REPAIRS) {
            history.backoffEnd = history.backoffEnd.plus(backoff.exponential(history.repairs));
            history.hold = new Hold(new Failure(Failure.Type.REVERTED, reverted.get()), snapshot.desiredState());
        }
        histories.put(written.ref(), history);
    }

    private Optional<History> find(Ref target) {
        return Optional.ofNullable(histories.get(target)).filter(history -> !settled(history));
    }

    /** A write that has lasted this long after its backoff ends the count. */
    private boolean settled(History history) {
        return clock.now().isAfter(history.backoffEnd.plus(backoff.max().multipliedBy(2)));
    }

    /** Null and the empty string have the same hash code, so removing a field would look like setting it again. */
    private static int hashOf(Difference change) {
        return Objects.hash(change.to() == null, change.to());
    }
}
