package hostnameoperator.plan.policy;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Reason;
import hostnameoperator.cluster.Failure;
import hostnameoperator.plan.Action;
import hostnameoperator.plan.Ownership;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.ResolvedHostname;
import hostnameoperator.plan.Snapshot;
import hostnameoperator.plan.SubPlanner;
import hostnameoperator.plan.WriteGate;
import hostnameoperator.plan.route.Removal;
import hostnameoperator.plan.route.Route;
import hostnameoperator.plan.route.RouteTarget;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Makes {@code allowFrom} fail closed. The proxies' planners have said where it is not in force. Such an HTTPRoute
 * becomes a placeholder that matches no request, and so keeps its policies and their status. Any other such route is
 * deleted.
 */
public final class AllowListPlanner implements SubPlanner {
    /**
     * How long a route that was open before stays open while its controller has yet to report. Closing it would reach
     * the proxy no sooner than the allow-list does, and would shut the allowed clients out as well.
     */
    private static final Duration REPORT_TIMEOUT = Duration.ofSeconds(10);

    /** How long the write that restricts a route may keep failing. A delete loses what staff added to it by hand. */
    private static final Duration WRITE_TIMEOUT = Duration.ofSeconds(30);

    static final String NOT_IN_FORCE = "its allow-list cannot be put in force";

    /** An HTTPRoute that has had its list does not wait for the guard, because that would open what was closed. */
    static boolean mayRemove(Route route, Ownership ownership, PlanDraft draft, Removal.Type type) {
        return ownership.snapshot().policy().allowedByName()
                || !route.hasBackend()
                || (route.ref().kind() == Kind.HTTP_ROUTE && AllowList.hasLapsed(route, ownership))
                || draft.askGuard(route, ownership.snapshot(), type, NOT_IN_FORCE);
    }

    @Override
    public List<Kind> watchedKinds() {
        return List.of();
    }

    @Override
    public void plan(ResolvedHostname host, PlanDraft draft) {
        Optional<List<String>> wanted = AllowList.wanted(host.ownership());
        for (RouteTarget target : host.targets()) {
            if (wanted.isEmpty()) {
                draft.editRoute(target.ref().kind(), AllowList.removeAnnotations());
            } else if (target.conflict() == null) {
                enforce(new PolicyEnforcement(host, target.ref().kind(), draft), target, wanted.get());
            }
        }
    }

    private static void enforce(PolicyEnforcement policy, RouteTarget target, List<String> cidrs) {
        if (cidrs.isEmpty()) {
            policy.cannotEnforce(PolicyField.ALLOW_FROM, "it has no valid CIDR");
        }
        Route route = target.current();
        Snapshot snapshot = policy.host().snapshot();
        boolean open =
                route != null && AllowList.isViolatedBy(route, policy.host().ownership());
        if (route != null && open) {
            policy.since(openKey(route));
        }
        Optional<Failure> altered = policy.host()
                .context()
                .attempt()
                .failure(target.ref())
                .filter(failure -> failure.type() == Failure.Type.ALTERED);
        altered.ifPresent(failure -> policy.outOfDate(PolicyField.ALLOW_FROM, failure.message(), false));
        UnenforcedField unenforced = policy.unenforced(PolicyField.ALLOW_FROM).orElse(null);
        if (unenforced == null) {
            policy.restrictRoute(AllowList.annotate(
                    cidrs, policy.parent(target).flatMap(parent -> AllowList.controllerOf(parent, snapshot))));
        } else if (route == null || !route.hasBackend() || !mayKeepServing(policy, route, unenforced, open)) {
            close(policy, target, unenforced);
        } else if (open) {
            policy.draft().setNotRouted(policy.route(), notEnforced(unenforced, "It should be in a moment."));
        }
        if (route != null) {
            overrideHold(policy, route, open, altered.isPresent());
            reportIfUnexplained(policy, route);
        }
    }

    private static void reportIfUnexplained(PolicyEnforcement policy, Route route) {
        if (AllowList.isUnexplained(route, policy.host().ownership())) {
            policy.draft()
                    .setNotRouted(
                            policy.route(),
                            ConditionResult.ofFalse(
                                    Reason.POLICY_NOT_ENFORCED,
                                    ("%s came with an allow-list that no HostnamePolicy sets, so it stays "
                                                    + "restricted. Restore the policy. To open the site, "
                                                    + "remove the route's annotation %s.")
                                            .formatted(route.ref(), AllowList.KEY)));
        }
    }

    /** Names the time for which this route has served clients outside the list. */
    private static String openKey(Route route) {
        return "allow-list " + route.meta().uid();
    }

    /** A route that serves nobody outside the list is left alone for as long as its proxy keeps to that. */
    private static boolean mayKeepServing(
            PolicyEnforcement policy, Route route, UnenforcedField unenforced, boolean open) {
        if (!open && unenforced.earlierValueStays()) {
            return true;
        }
        // One whose list has lapsed is closed at once.
        return unenforced.awaiting()
                && !AllowList.hasLapsed(route, policy.host().ownership())
                && !policy.hasLasted(openKey(route), REPORT_TIMEOUT);
    }

    private static void close(PolicyEnforcement policy, RouteTarget target, UnenforcedField unenforced) {
        Ref ref = target.ref();
        Route route = target.current();
        boolean placeholder = ref.kind() == Kind.HTTP_ROUTE && (route != null || unenforced.awaiting());
        if (route != null
                && !mayRemove(
                        route,
                        policy.host().ownership(),
                        policy.draft(),
                        placeholder ? Removal.Type.CLOSURE : Removal.Type.POLICY)) {
            policy.draft().setNotRouted(ref.kind(), notEnforced(unenforced, ""));
            return;
        }
        ConditionResult why = notEnforced(unenforced, "So that route serves no one.");
        policy.draft().setNotRouted(ref.kind(), why);
        if (placeholder) {
            AllowList.close().forEach(policy::restrictRoute);
        } else {
            policy.draft().withholdRoute(ref.kind(), why);
            policy.draft().takeDown(ref, NOT_IN_FORCE);
        }
    }

    /**
     * A pause or a suspension holds back every other change. If this one fails, the route must go: at once if it was
     * closed before or a retry cannot help, and otherwise after a while.
     */
    private static void overrideHold(PolicyEnforcement policy, Route route, boolean open, boolean altered) {
        Optional<String> restricted = route.edited(policy.draft().restrictions(policy.route()));
        Optional<WriteGate.Hold> refusal = policy.host().gate().request(route.ref());
        if (restricted.isEmpty()) {
            return;
        }
        if (refusal.isEmpty()) {
            if (policy.isHeld(route)) {
                policy.write(new Action.Update(route.document(), restricted.get()));
            }
            return;
        }
        policy.cannotEnforce(PolicyField.ALLOW_FROM, refusal.get().why());
        if (open) {
            policy.draft()
                    .setNotRouted(
                            policy.route(),
                            ConditionResult.ofFalse(
                                    Reason.POLICY_NOT_ENFORCED,
                                    ("%s still serves clients outside allowFrom, because %s. "
                                                    + "If that lasts, the route is deleted.")
                                            .formatted(
                                                    route.ref(), refusal.get().why())));
            Ownership ownership = policy.host().ownership();
            if ((altered || AllowList.hasLapsed(route, ownership) || policy.hasLasted(openKey(route), WRITE_TIMEOUT))
                    && mayRemove(route, ownership, policy.draft(), Removal.Type.POLICY)) {
                policy.draft().takeDown(route.ref(), NOT_IN_FORCE);
            }
        }
    }

    private static ConditionResult notEnforced(UnenforcedField field, String consequence) {
        return ConditionResult.ofFalse(Reason.POLICY_NOT_ENFORCED, (field.describe() + " " + consequence).strip());
    }
}
