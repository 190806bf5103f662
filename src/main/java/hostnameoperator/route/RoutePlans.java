package hostnameoperator.route;

import hostnameoperator.core.Effects;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.proxy.spi.UnenforcedField;
import java.util.List;

/** The plans for the routes of a resolved hostname. {@code unenforced} has the policy fields that are not in force. */
public record RoutePlans(List<RoutePlan> all, List<UnenforcedField> unenforced, Effects effects) {
    public static final RoutePlans NONE = new RoutePlans(List.of(), List.of(), Effects.NONE);

    /** The plans for the routes that the mode asks for. */
    public List<RoutePlan> wanted() {
        return all.stream().filter(plan -> !plan.target().outgoing()).toList();
    }

    public List<RouteTarget> targets() {
        return all.stream().map(RoutePlan::target).toList();
    }
}
