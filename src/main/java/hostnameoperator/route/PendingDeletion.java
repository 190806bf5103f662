package hostnameoperator.route;

import static java.util.Objects.requireNonNullElse;

import hostnameoperator.resource.Meta;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A route that should be deleted.
 *
 * @param obstacle a sentence on what it is waiting for, or null if it is deleted now
 * @param due when that wait ends by itself, if it does
 * @param stuck whether someone must act before the route can go
 */
public record PendingDeletion(
        Meta route,
        String why,
        @Nullable String obstacle,
        @Nullable Instant due,
        boolean stuck) {

    PendingDeletion(Meta route, String why, @Nullable String obstacle, @Nullable Instant due) {
        this(route, why, obstacle, due, false);
    }

    static PendingDeletion now(Meta route, String why) {
        return new PendingDeletion(route, why, null, null);
    }

    public String describe() {
        return "%s will be deleted, because %s. %s"
                .formatted(route.ref(), why, requireNonNullElse(obstacle, ""))
                .strip();
    }
}
