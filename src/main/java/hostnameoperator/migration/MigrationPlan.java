package hostnameoperator.migration;

import hostnameoperator.core.Verdicts;
import java.util.Optional;

/**
 * How far a change of mode may go.
 *
 * @param blocked whether it waits for staff, because it would lose something
 * @param oldRouteNeededUntil keeps the route of the former mode. It completes the sentence "It stays until ...".
 */
public record MigrationPlan(boolean blocked, Optional<String> oldRouteNeededUntil, Verdicts verdicts) {
    public static final MigrationPlan NONE = new MigrationPlan(false, Optional.empty(), Verdicts.NONE);
}
