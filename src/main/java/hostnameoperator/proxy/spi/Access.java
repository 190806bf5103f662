package hostnameoperator.proxy.spi;

import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import java.util.List;
import java.util.Optional;

/**
 * Who may reach a hostname, as far as earlier steps have decided.
 *
 * @param allowFrom the allow-list as CIDRs, if there is one. An empty list means that nobody is served.
 */
public record Access(Optional<List<String>> allowFrom, Verdicts verdicts) {
    /** Whether nothing but its allow-list may be written to this route. */
    public boolean isHeld(ResolvedHostname host, Route route) {
        return host.config().suspended()
                || host.gate().paused(route).isPresent()
                || verdicts.strictest(route.ref()) instanceof Verdict.Refuse;
    }

    /** The class or Gateway that will serve the route. A route that is not written stays on the one that it has. */
    public Optional<ParentRef> parent(ResolvedHostname host, RouteTarget target) {
        Route current = target.current();
        return current != null && isHeld(host, current) ? current.parentRef() : Optional.ofNullable(target.parent());
    }
}
