package hostnameoperator.plan.policy;

import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.plan.Action;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.ResolvedHostname;
import hostnameoperator.plan.route.Route;
import hostnameoperator.plan.route.RouteEdit;
import hostnameoperator.plan.route.RouteTarget;
import hostnameoperator.resource.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the HostnamePolicies ask of one route's proxy, apart from options, and where that proxy's planner answers. A
 * field counts as in force unless the planner says that it is not.
 */
public record PolicyEnforcement(ResolvedHostname host, Kind route, PlanDraft draft) {
    /** How long a browser may keep the answer to a preflight request. The proxies' own defaults differ widely. */
    public static final Duration CORS_MAX_AGE = Duration.ofMinutes(10);

    /** The clients to serve, as CIDRs. An empty list is not given, because proxies take that for no restriction. */
    public Optional<List<String>> allowFrom() {
        return AllowList.wanted(host.ownership()).filter(cidrs -> !cidrs.isEmpty());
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
        draft.editRoute(route, edit);
    }

    /** Adds the edit that puts the allow-list on the route. It is written even while the route is paused. */
    public void restrictRoute(RouteEdit edit) {
        draft.restrictRoute(route, edit);
    }

    /** Whether a state has lasted this long since a plan first asked. If not, the hostname is planned again then. */
    public boolean hasLasted(String state, Duration time) {
        Instant due = since(state).plus(time);
        boolean passed = !host.context().now().isBefore(due);
        if (!passed) {
            draft.recheckAt(due);
        }
        return passed;
    }

    Instant since(String state) {
        return draft.firstSeen(host.context().state(), state, host.context().now());
    }

    public void write(Action action) {
        draft.addAction(action);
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

    /** The class or Gateway that will serve the route. A route that is not written stays on the one that it has. */
    public Optional<ParentRef> parent(RouteTarget target) {
        Route current = target.current();
        return current != null && isHeld(current) ? current.parentRef() : Optional.ofNullable(target.parent());
    }

    /** Whether nothing but its allow-list may be written to this route. */
    boolean isHeld(Route current) {
        return host.config().suspended()
                || host.gate().paused(current).isPresent()
                || draft.refusal().isPresent();
    }

    /** Why a field is not in force, if a planner has said so. */
    Optional<UnenforcedField> unenforced(PolicyField field) {
        return draft.unenforcedFields().stream()
                .filter(each -> each.field() == field && each.route() == route)
                .findFirst();
    }

    private void report(UnenforcedField unenforced) {
        boolean set = switch (unenforced.field()) {
            case ALLOW_FROM -> AllowList.wanted(host.ownership()).isPresent();
            case CORS -> cors().isPresent();
            case BACKEND_PROTOCOL -> h2c();
        };
        if (set && unenforced(unenforced.field()).isEmpty()) {
            draft.policyNotEnforced(unenforced);
        }
    }
}
