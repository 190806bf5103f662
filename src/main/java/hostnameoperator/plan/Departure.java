package hostnameoperator.plan;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.model.Meta;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A route that should go.
 *
 * @param obstacle what it is waiting for, or null if it goes now
 * @param due when that wait ends by itself, if it does
 */
public record Departure(
        Meta route,
        String why,
        @Nullable String obstacle,
        @Nullable Instant due) {
    static Departure now(Meta route, String why) {
        return new Departure(route, why, null, null);
    }

    String describe() {
        return "%s is to go, because %s. %s"
                .formatted(route.ref(), why, requireNonNullElse(obstacle, ""))
                .strip();
    }
}
