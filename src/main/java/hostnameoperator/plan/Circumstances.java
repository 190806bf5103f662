package hostnameoperator.plan;

import java.time.Instant;

/**
 * What a plan depends on beyond the cluster's objects.
 *
 * @param quietSince when the status of any route last changed
 */
public record Circumstances(Instant now, Instant quietSince, Memory memory, Attempt attempt) {
    /** Those of an operator that has just started. */
    public static Circumstances fresh(Instant now, Attempt attempt) {
        return new Circumstances(now, now, Memory.NONE, attempt);
    }
}
