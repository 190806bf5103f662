package hostnameoperator.proxy;

import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Loss;
import hostnameoperator.core.RouteEdits;
import hostnameoperator.core.Verdicts;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the proxies need in order to enforce a hostname's settings.
 *
 * @param routes by the kind of route
 * @param drain the edit to the former lease's HTTPRoute before that is deleted, so that it receives no more requests
 * @param activeExtensionUids see {@link ReconcileState#activeExtensionUids}
 */
public record ProxyPlan(
        Map<Kind, Enforcement> routes,
        Optional<RouteEdit> drain,
        List<Loss> losses,
        Set<String> activeExtensionUids,
        Verdicts verdicts,
        Effects effects) {
    public static final ProxyPlan NONE =
            new ProxyPlan(Map.of(), Optional.empty(), List.of(), Set.of(), Verdicts.NONE, Effects.NONE);

    public RouteEdits edits() {
        RouteEdits edits = RouteEdits.NONE;
        for (Map.Entry<Kind, Enforcement> route : routes.entrySet()) {
            edits = edits.and(route.getKey(), route.getValue().edits());
        }
        return edits;
    }
}
