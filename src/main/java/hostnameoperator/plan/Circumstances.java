package hostnameoperator.plan;

import hostnameoperator.model.Lookup;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a plan depends on beyond the cluster's objects.
 *
 * @param quietSince when the status of any route last changed
 * @param lookups the latest answer for a name, if there is one
 */
public record Circumstances(
        Instant now, Instant quietSince, Memory memory, Attempt attempt, Function<String, Optional<Lookup>> lookups) {

    /** Those of an operator that has just started. */
    public static Circumstances fresh(Instant now, Attempt attempt, Function<String, Optional<Lookup>> lookups) {
        return new Circumstances(now, now, Memory.NONE, attempt, lookups);
    }
}
