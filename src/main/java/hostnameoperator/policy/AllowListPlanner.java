package hostnameoperator.policy;

import static java.util.Objects.requireNonNull;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.Action;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.Removal;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteEdits;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import hostnameoperator.core.WriteGate;
import hostnameoperator.net.Clients;
import hostnameoperator.proxy.spi.Answer;
import hostnameoperator.proxy.spi.Enforcement;
import hostnameoperator.proxy.spi.ProxyAnswers;
import hostnameoperator.proxy.spi.SiteSettings;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes {@code allowFrom} and {@code denyFrom} fail closed. The proxies have said where they are not in force. Such an
 * HTTPRoute becomes a placeholder that matches no request, and so keeps its policies and their status. Any other such
 * route is deleted.
 */
public final class AllowListPlanner {
    /**
     * How long a route that was open before stays open while its controller has yet to report. Closing it would reach
     * the proxy no sooner than the allow-list does, and would shut the allowed clients out as well.
     */
    private static final Duration REPORT_TIMEOUT = Duration.ofSeconds(10);

    /** How long the write that restricts a route may keep failing. A delete loses what staff added to it by hand. */
    private static final Duration WRITE_TIMEOUT = Duration.ofSeconds(30);

    static final String NOT_IN_FORCE = "its allow-list cannot be put in force";

    private final ResolvedHostname host;
    private final Ownership ownership;
    private final SiteSettings settings;
    private final Effects.Builder effects;
    private final Map<Kind, Enforcement> routes;
    private RouteEdits edits = RouteEdits.NONE;
    private Verdicts verdicts = Verdicts.NONE;

    private AllowListPlanner(SiteSettings settings, Map<Kind, Enforcement> routes) {
        this.host = settings.host();
        this.ownership = host.ownership();
        this.settings = settings;
        this.effects = new Effects.Builder(host.context());
        this.routes = new HashMap<>(routes);
    }

    public static AllowListPlan plan(SiteSettings settings, Map<Kind, Enforcement> routes) {
        var planner = new AllowListPlanner(settings, routes);
        RouteEdit record = RecordedPolicy.write(
                settings.host().policy(), AllowList.byStaff(planner.ownership).allow());
        for (RouteTarget target : settings.host().targets()) {
            planner.edit(target, record);
            if (!settings.wanted().hasList()) {
                planner.edit(target, AllowList.removeAnnotations());
            } else if (target.conflict() == null) {
                planner.enforce(target, settings.wanted());
            }
        }
        return new AllowListPlan(planner.edits, Map.copyOf(planner.routes), planner.verdicts, planner.effects.build());
    }

    /** An HTTPRoute that has had its list does not wait for the guard, because that would open what was closed. */
    static boolean mayRemove(Route route, Ownership ownership, Effects.Builder effects, Removal.Type type) {
        return ownership.snapshot().policy().allowedByName()
                || !route.hasBackend()
                || (route.ref().kind() == Kind.HTTP_ROUTE && AllowList.hasLapsed(route, ownership))
                || effects.askGuard(route, ownership.snapshot(), type, NOT_IN_FORCE);
    }

    private void enforce(RouteTarget target, Clients clients) {
        Ref ref = target.ref();
        if (clients.allowsNobody()) {
            report(ref, nobody());
        }
        Route route = target.current();
        boolean open = route != null && AllowList.isViolatedBy(route, ownership);
        if (route != null && open) {
            effects.since(openKey(route));
        }
        Optional<Failure> altered =
                host.context().attempt().failure(ref).filter(failure -> failure.type() == Failure.Type.ALTERED);
        altered.ifPresent(
                failure -> report(ref, Answer.cannot(failure.message()).keepingEarlierValue()));
        Answer fault = fields().flatMap(field -> enforcement(ref).answers().faultOf(field).stream())
                .findFirst()
                .orElse(null);
        if (fault == null) {
            edit(
                    target,
                    AllowList.annotate(
                            clients,
                            settings.parent(target)
                                    .flatMap(parent -> AllowList.controllerOf(parent, host.snapshot()))));
        } else if (route == null || !route.hasBackend() || !mayKeepServing(route, fault, open)) {
            close(target, fault);
        } else if (open) {
            flag(ref, describe(ref, fault) + " It should be in a moment.");
        }
        if (route != null) {
            overrideHold(route, open, altered.isPresent());
            flagIfUnexplained(route);
        }
    }

    private Answer nobody() {
        EffectivePolicy policy = host.policy();
        if (policy.tenant().clients().allowsNobody()) {
            return Answer.cannot("the tenant's list cannot be read");
        }
        return AllowList.byStaff(ownership).allowsNobody()
                ? SiteSettings.NO_VALID_CIDR
                : Answer.cannot("the tenant's list and the provider's have no address in common");
    }

    private void flagIfUnexplained(Route route) {
        if (AllowList.isUnexplained(route, ownership)) {
            flag(
                    route.ref(),
                    ("%s came with an allow-list that no HostnamePolicy sets, so it stays "
                                    + "restricted. Restore the policy. To open the site, "
                                    + "remove the route's annotation %s.")
                            .formatted(route.ref(), AllowList.KEY));
        }
    }

    /** Names the time for which this route has served clients outside the list. */
    private static String openKey(Route route) {
        return "allow-list " + route.meta().uid();
    }

    /** A route that serves nobody outside the list is left alone for as long as its proxy keeps to that. */
    private boolean mayKeepServing(Route route, Answer fault, boolean open) {
        if (!open && fault.earlierValueStays()) {
            return true;
        }
        // One whose list has lapsed is closed at once.
        return fault.isAwaited()
                && !AllowList.hasLapsed(route, ownership)
                && !effects.hasLasted(openKey(route), REPORT_TIMEOUT);
    }

    private void close(RouteTarget target, Answer fault) {
        Ref ref = target.ref();
        Route route = target.current();
        boolean placeholder = ref.kind() == Kind.HTTP_ROUTE && (route != null || fault.isAwaited());
        if (route != null
                && !mayRemove(route, ownership, effects, placeholder ? Removal.Type.CLOSURE : Removal.Type.POLICY)) {
            flag(ref, describe(ref, fault));
            return;
        }
        flag(ref, describe(ref, fault) + " So that route serves no one.");
        verdicts = verdicts.and(ref, placeholder ? AllowList.close() : new Verdict.TakeDown(NOT_IN_FORCE));
    }

    /**
     * A pause or a suspension holds back every other change. If this one fails, the route must go: at once if it was
     * closed before or a retry cannot help, and otherwise after a while.
     */
    private void overrideHold(Route route, boolean open, boolean altered) {
        Ref ref = route.ref();
        Optional<String> restricted = route.edited(verdicts.withClosure(
                ref,
                Stream.concat(enforcement(ref).restrictions().stream(), edits.on(ref.kind()).stream())
                        .toList()));
        Optional<WriteGate.Hold> refusal = host.gate().request(ref);
        if (restricted.isEmpty()) {
            return;
        }
        if (refusal.isEmpty()) {
            if (settings.isHeld(route)) {
                effects.write(new Action.Update(route.document(), restricted.get()));
            }
            return;
        }
        report(ref, Answer.cannot(refusal.get().why()));
        if (open) {
            flag(
                    ref,
                    "%s still serves clients outside allowFrom, because %s. If that lasts, the route is deleted."
                            .formatted(ref, refusal.get().why()));
            if ((altered || AllowList.hasLapsed(route, ownership) || effects.hasLasted(openKey(route), WRITE_TIMEOUT))
                    && mayRemove(route, ownership, effects, Removal.Type.POLICY)) {
                verdicts = verdicts.and(ref, new Verdict.TakeDown(NOT_IN_FORCE));
            }
        }
    }

    private void edit(RouteTarget target, RouteEdit edit) {
        edits = edits.and(target.ref().kind(), List.of(edit));
    }

    private void flag(Ref route, String message) {
        verdicts = verdicts.and(
                route, new Verdict.Flag(ConditionResult.ofFalse(RouteReason.POLICY_NOT_ENFORCED, message)));
    }

    private Enforcement enforcement(Ref route) {
        return requireNonNull(routes.get(route.kind()));
    }

    private void report(Ref route, Answer fault) {
        fields().forEach(field -> routes.put(route.kind(), enforcement(route).with(field, fault)));
    }

    private Stream<PolicyField> fields() {
        return Stream.of(PolicyField.values())
                .filter(PolicyField::restrictsClients)
                .filter(settings::asksFor);
    }

    private String describe(Ref route, Answer fault) {
        return ProxyAnswers.describe(fields().findFirst().orElseThrow(), route.kind(), fault);
    }
}
