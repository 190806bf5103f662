package hostnameoperator.controller.status;

import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Event;
import hostnameoperator.config.Settings;
import hostnameoperator.kube.EventWriter;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.logging.Logger;

/** Buffers Events and sends them one at a time. An Event is dropped if the buffer is full or the request fails. */
@Component
public final class EventRecorder {
    private static final Logger LOG = Logger.getLogger(EventRecorder.class.getName());

    /** Short, so that sending delays neither a shutdown nor a new backlog of routes. */
    private static final Duration FLUSH_TIME = Duration.ofSeconds(1);

    private final EventBuffer buffer;
    private final TenantReminders reminders;
    private final EventWriter writer;
    private final ClusterView cache;
    private final String instance;
    private final MonotonicClock clock;

    @Inject
    public EventRecorder(
            EventWriter writer, ClusterView cache, Settings.Instance instance, MonotonicClock clock, Timings timings) {
        this.reminders = new TenantReminders(timings.loop().eventRepeat());
        this.buffer = new EventBuffer(lease -> cache.hostnamesIn(lease).size());
        this.writer = writer;
        this.cache = cache;
        this.instance = instance.name();
        this.clock = clock;
    }

    public void record(String lease, Event event) {
        if (cache.capabilities().eventsObstacle().isEmpty()) {
            buffer.add(lease, event, clock.now())
                    .ifPresent(old ->
                            LOG.fine("Dropped an Event on " + old.subject() + ", because too many are waiting."));
        }
    }

    /** Sets the Events in a lease's namespace that are repeated for this hostname from now on. */
    void repeat(String hostname, List<Event> events) {
        reminders.set(hostname, events, clock.now());
    }

    void flush() {
        reminders.takeDue(clock.now()).forEach(event -> record(event.subject().namespace(), event));
        Instant deadline = clock.now().plus(FLUSH_TIME);
        buffer.resume(clock.now());
        while (clock.now().isBefore(deadline)) {
            Optional<Event> next = buffer.poll(clock.now());
            if (next.isEmpty()) {
                return;
            }
            send(next.get());
        }
    }

    private void send(Event event) {
        try {
            // An Event in a tenant's namespace does not reveal the name of the provider's pod.
            writer.write(event, event.subject().kind().equals(Kind.PROVIDER_HOST) ? instance : "");
        } catch (RequestFailedException e) {
            LOG.fine("Dropped an Event on " + event.subject() + ": " + e.getMessage());
        }
    }
}
