package hostnameoperator.route;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.core.Action;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.proxy.spi.OptionsReport;
import hostnameoperator.resource.Ref;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The writes that one route needs, and its conditions.
 *
 * @param takesOver whether it is admitted, and its Gateway reports nothing that would keep requests from it
 * @param options null while the route does not exist
 */
public record RoutePlan(
        RouteTarget target,
        List<Action> actions,
        ConditionResult routed,
        ConditionResult admitted,
        boolean takesOver,
        ConditionResult optionsEnforced,
        @Nullable OptionsReport options) {

    public Ref ref() {
        return target.ref();
    }

    /** Whether the route is as configured, and can replace another. */
    boolean serving() {
        return routed.isTrue() && takesOver && !target.pinned();
    }
}
