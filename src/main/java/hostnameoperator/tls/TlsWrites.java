package hostnameoperator.tls;

import hostnameoperator.core.Action;
import hostnameoperator.core.Dependent;
import hostnameoperator.core.Effects;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.WriteGate;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Adds writes to Certificates and ListenerSets to the effects of a step, unless the {@link WriteGate} holds them back.
 */
record TlsWrites(PlanContext context, WriteGate gate, Effects.Builder effects) {

    boolean allows(Ref target) {
        return gate.tls().isEmpty() && gate.request(target).isEmpty();
    }

    /** Creates the object, or brings it up to date. */
    void put(Ref ref, Optional<TlsResource> existing, Dependent.Shape shape) {
        existing.ifPresentOrElse(found -> update(found, shape), () -> add(Dependent.create(ref, shape, null)));
    }

    void update(TlsResource object, Dependent.Shape shape) {
        Dependent.update(object, shape).ifPresent(this::add);
    }

    void delete(TlsResource object, String why) {
        Dependent.delete(object, why).ifPresent(this::add);
    }

    void add(Action action) {
        if (allows(action.target())) {
            effects.write(action);
        }
    }

    /** Whether a time on the wall clock has come. If not, the hostname is planned again then. */
    boolean isDue(Instant wallTime) {
        recheckAt(wallTime);
        return !wallTime.isAfter(context.wallTime());
    }

    void recheckAt(Instant wallTime) {
        Duration left = Duration.between(context.wallTime(), wallTime);
        // A time that someone wrote by hand may be too far away for a timer.
        if (wallTime.isAfter(context.wallTime())) {
            effects.recheckAt(context.now().plus(Collections.min(List.of(left, Duration.ofDays(365)))));
        }
    }
}
