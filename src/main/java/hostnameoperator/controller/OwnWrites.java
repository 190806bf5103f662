package hostnameoperator.controller;

import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Tells the watch events for our own writes from those for someone else's. A reconcile plans again after each write, so
 * the event of that write need not queue its hostname. An event may arrive before its response, and then waits for
 * that.
 */
@Component
final class OwnWrites {
    private static final Logger LOG = Logger.getLogger(OwnWrites.class.getName());

    /** Stands for the version in the key of a delete, whose event does not say which version it replaced. */
    private static final String DELETED = "";

    private final MonotonicClock clock;
    private final Duration ttl;

    /** The writes that have been answered, and whose events are to come. Oldest first. */
    private final Map<Key, Write> expected = new LinkedHashMap<>();

    /** For each object that is being written, the events that wait. */
    private final Map<Ref, List<Runnable>> inFlight = new HashMap<>();

    private record Key(String uid, String version) {
        static Key of(Meta object, boolean deleted) {
            return new Key(object.uid(), deleted ? DELETED : object.resourceVersion());
        }
    }

    private record Write(String hostname, Instant at) {}

    @Inject
    OwnWrites(MonotonicClock clock, Timings timings) {
        this.clock = clock;
        this.ttl = timings.informer().mutationTtl();
    }

    synchronized void begin(Ref target) {
        inFlight.putIfAbsent(target, new ArrayList<>(0));
    }

    /** Call it after each {@link #begin}. {@code stored} is null unless the write has succeeded. */
    void end(Ref target, String hostname, @Nullable Meta stored, boolean deleted) {
        List<Runnable> waiting;
        synchronized (this) {
            if (stored != null) {
                expect(Key.of(stored, deleted), hostname);
            }
            waiting = inFlight.remove(target);
        }
        for (Runnable event : waiting == null ? List.<Runnable>of() : waiting) {
            try {
                event.run();
            } catch (RuntimeException e) {
                LOG.log(Level.SEVERE, "Handling an event of " + target + " failed. Please report this bug.", e);
            }
        }
    }

    /** Gives the handler the hostname whose reconcile has caused this event, or nothing if none has. */
    void whenKnown(Meta changed, boolean deleted, Consumer<Optional<String>> handler) {
        Write write;
        synchronized (this) {
            List<Runnable> waiting = inFlight.get(changed.ref());
            if (waiting != null) {
                waiting.add(() -> whenKnown(changed, deleted, handler));
                return;
            }
            write = expected.remove(Key.of(changed, deleted));
        }
        handler.accept(Optional.ofNullable(write).map(Write::hostname));
    }

    /** Also drops the writes whose events were lost with a watch. */
    private void expect(Key key, String hostname) {
        Instant now = clock.now();
        var writes = expected.values().iterator();
        while (writes.hasNext() && writes.next().at.plus(ttl).isBefore(now)) {
            writes.remove();
        }
        expected.put(key, new Write(hostname, now));
    }
}
