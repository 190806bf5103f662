package hostnameoperator.proxy.spi;

import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.Action;
import hostnameoperator.core.Effects;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Sourced;
import hostnameoperator.resource.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the HostnamePolicies ask of one route's proxy, apart from options, and where that proxy's planner answers. A
 * field counts as in force unless the planner says that it is not.
 */
public final class PolicyEnforcement {
    /** How long a browser may keep the answer to a preflight request. The proxies' own defaults differ widely. */
    public static final Duration CORS_MAX_AGE = Duration.ofMinutes(10);

    private final ResolvedHostname host;
    private final Kind route;
    private final Access access;
    private final Effects.Builder effects;
    private final List<RouteEdit> edits = new ArrayList<>();
    private final List<RouteEdit> restrictions = new ArrayList<>();
    private final List<UnenforcedField> unenforced = new ArrayList<>();

    public PolicyEnforcement(ResolvedHostname host, Kind route, Access access, Effects.Builder effects) {
        this.host = host;
        this.route = route;
        this.access = access;
        this.effects = effects;
    }

    public ResolvedHostname host() {
        return host;
    }

    public List<RouteEdit> edits() {
        return edits;
    }

    public List<RouteEdit> restrictions() {
        return restrictions;
    }

    public List<UnenforcedField> unenforced() {
        return unenforced;
    }

    /** The clients to serve, as CIDRs. An empty list is not given, because proxies take that for no restriction. */
    public Optional<List<String>> allowFrom() {
        return access.allowFrom().filter(cidrs -> !cidrs.isEmpty());
    }

    public Optional<HostnamePolicy.Cors> cors() {
        return host.policy().cors().map(Sourced::value);
    }

    public boolean h2c() {
        return host.policy().h2c();
    }

    /** Whether the policies cannot be read, so that {@code cors} and {@code backendProtocol} must not be removed. */
    public boolean unknown() {
        return host.policy().unknown().isPresent();
    }

    public void editRoute(RouteEdit edit) {
        edits.add(edit);
    }

    /** Adds the edit that puts the allow-list on the route. It is written even while the route is paused. */
    public void restrictRoute(RouteEdit edit) {
        edits.add(edit);
        restrictions.add(edit);
    }

    public boolean hasLasted(String state, Duration time) {
        return effects.hasLasted(state, time);
    }

    public void write(Action action) {
        effects.write(action);
    }

    /** This field will not be in force unless someone acts. Nothing is reported if no policy sets it. */
    public void cannotEnforce(PolicyField field, String why) {
        report(new UnenforcedField(field, route, why, false, false));
    }

    /** This field should be in force once the proxy's controller has caught up. */
    public void awaiting(PolicyField field, String why) {
        report(new UnenforcedField(field, route, why, true, false));
    }

    /** A change to this field is not in force, and the proxy keeps the value from before. */
    public void outOfDate(PolicyField field, String why, boolean awaiting) {
        report(new UnenforcedField(field, route, why, awaiting, true));
    }

    public Optional<ParentRef> parent(RouteTarget target) {
        return access.parent(host, target);
    }

    private void report(UnenforcedField found) {
        boolean set = switch (found.field()) {
            case ALLOW_FROM -> access.allowFrom().isPresent();
            case CORS -> cors().isPresent();
            case BACKEND_PROTOCOL -> h2c();
        };
        if (set && unenforced.stream().noneMatch(each -> each.field() == found.field())) {
            unenforced.add(found);
        }
    }
}
