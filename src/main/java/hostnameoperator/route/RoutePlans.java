package hostnameoperator.route;

import hostnameoperator.core.Effects;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Map;

/** The plans for the routes of a resolved hostname. {@code enforcements} are by the kind of route. */
public record RoutePlans(List<RoutePlan> all, Map<Kind, Enforcement> enforcements, Effects effects) {
    public static final RoutePlans NONE = new RoutePlans(List.of(), Map.of(), Effects.NONE);

    /** The plans for the routes that the mode asks for. */
    public List<RoutePlan> wanted() {
        return wanted(all);
    }

    static List<RoutePlan> wanted(List<RoutePlan> all) {
        return all.stream().filter(plan -> !plan.target().outgoing()).toList();
    }

    public List<RouteTarget> targets() {
        return all.stream().map(RoutePlan::target).toList();
    }
}
