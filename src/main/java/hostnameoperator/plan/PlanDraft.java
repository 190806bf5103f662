package hostnameoperator.plan;

import static java.util.Objects.requireNonNull;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.plan.dns.DnsPlan;
import hostnameoperator.plan.migration.Loss;
import hostnameoperator.plan.options.OptionsPlan;
import hostnameoperator.plan.policy.UnenforcedField;
import hostnameoperator.plan.route.HoldLabel;
import hostnameoperator.plan.route.Removal;
import hostnameoperator.plan.route.Route;
import hostnameoperator.plan.route.RouteEdit;
import hostnameoperator.plan.route.RoutePlan;
import hostnameoperator.plan.route.RouteRefusal;
import hostnameoperator.plan.serving.ServingReport;
import hostnameoperator.plan.tls.OrderReport;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects what each {@link SubPlanner} contributes to one plan. */
public final class PlanDraft {
    private final Map<Kind, List<RouteEdit>> routeEdits = new HashMap<>();
    private final Map<Kind, List<RouteEdit>> restrictions = new HashMap<>();
    private final Map<Kind, ConditionResult> notRouted = new HashMap<>();

    private final Map<Kind, OptionsPlan> options = new HashMap<>();
    private final Map<Kind, RouteEdit> drains = new HashMap<>();
    private final List<RoutePlan> routePlans = new ArrayList<>();
    private final List<Action> actions = new ArrayList<>();
    private final Map<String, ConditionResult> conditions = new LinkedHashMap<>();
    private final List<ConditionResult> tenantAdvice = new ArrayList<>();
    private final List<Instant> rechecks = new ArrayList<>();
    private final Map<String, Instant> firstSeen = new HashMap<>();
    private final Set<String> activeExtensionUids = new HashSet<>();
    private final List<Loss> losses = new ArrayList<>();
    private final Map<Kind, ConditionResult> withheld = new HashMap<>();
    private Optional<Instant> certificateExpiry = Optional.empty();
    private final List<UnenforcedField> unenforced = new ArrayList<>();
    private final Map<Ref, String> takenDown = new HashMap<>();
    private final Map<Ref, Removal> removals = new LinkedHashMap<>();
    private Consent consent = Consent.NOT_ASKED;
    private OrderReport order = OrderReport.NONE;
    private boolean migrationBlocked;
    private ServingReport serving = ServingReport.NONE;
    private final DnsPlan dns = new DnsPlan();
    private @Nullable RouteRefusal refusal;
    private @Nullable String oldRouteNeededUntil;

    /** Whether a domain that another owner has had may get HTTPS. */
    public enum Consent {
        NOT_ASKED,
        MISSING,
        GIVEN
    }

    public void setConsent(Consent found) {
        consent = found;
    }

    public Consent consent() {
        return consent;
    }

    /** Tells the deletion guard of a removal, and returns whether it may go ahead. */
    public boolean askGuard(Route route, Snapshot snapshot, Removal.Type type, String why) {
        if (!HoldLabel.isGuarded(route, snapshot)) {
            return true;
        }
        removals.putIfAbsent(route.ref(), new Removal(route.ref(), type, why));
        return HoldLabel.cause(route, snapshot).isEmpty()
                && snapshot.deletionHolds().cleared().contains(route.ref());
    }

    public List<Removal> removals() {
        return List.copyOf(removals.values());
    }

    /** Asks for a change to the route of this kind. It becomes part of the one write to that route. */
    public void editRoute(Kind kind, RouteEdit edit) {
        routeEdits.computeIfAbsent(kind, unused -> new ArrayList<>()).add(edit);
    }

    public List<RouteEdit> routeEdits(Kind kind) {
        return routeEdits.getOrDefault(kind, List.of());
    }

    /** The same, for a change that keeps clients out. It is written even while the route is paused or suspended. */
    public void restrictRoute(Kind kind, RouteEdit edit) {
        editRoute(kind, edit);
        restrictions.computeIfAbsent(kind, unused -> new ArrayList<>()).add(edit);
    }

    public List<RouteEdit> restrictions(Kind kind) {
        return restrictions.getOrDefault(kind, List.of());
    }

    /** Gives the {@code Routed} condition of a route that does not serve as it should, whatever is written to it. */
    public void setNotRouted(Kind kind, ConditionResult why) {
        notRouted.put(kind, why);
    }

    public Optional<ConditionResult> notRouted(Kind kind) {
        return Optional.ofNullable(notRouted.get(kind));
    }

    public void setOptions(Kind route, OptionsPlan plan) {
        options.put(route, plan);
        plan.routeEdits().forEach(edit -> editRoute(route, edit));
    }

    public OptionsPlan options(Kind route) {
        return requireNonNull(options.get(route));
    }

    /** Asks for this edit to the former lease's route before that is deleted, so that it receives no more requests. */
    public void setDrain(Kind route, RouteEdit edit) {
        drains.put(route, edit);
    }

    public Optional<RouteEdit> drain(Kind route) {
        return Optional.ofNullable(drains.get(route));
    }

    public void addRoutePlan(RoutePlan plan) {
        routePlans.add(plan);
    }

    public List<RoutePlan> routePlans() {
        return routePlans;
    }

    /** The plans for the routes that the mode asks for. It is empty unless the hostname is resolved. */
    public List<RoutePlan> wantedRoutePlans() {
        return routePlans.stream().filter(plan -> !plan.target().outgoing()).toList();
    }

    /** Adds a write that follows the writes to routes. */
    public void addAction(Action action) {
        actions.add(action);
    }

    public List<Action> actions() {
        return actions;
    }

    public void setCondition(String type, ConditionResult result) {
        conditions.put(type, result);
    }

    public Optional<ConditionResult> condition(String type) {
        return Optional.ofNullable(conditions.get(type));
    }

    /** Adds a problem that the tenant can fix. It becomes an Event in the lease's namespace. */
    public void adviseTenant(ConditionResult advice) {
        tenantAdvice.add(advice);
    }

    public List<ConditionResult> tenantAdvice() {
        return tenantAdvice;
    }

    /** Asks for another reconcile at this time, even if nothing changes. */
    public void recheckAt(Instant time) {
        rechecks.add(time);
    }

    List<Instant> rechecks() {
        return rechecks;
    }

    /** See {@link ReconcileState#activeExtensionUids}. */
    public void rememberActiveExtension(String uid) {
        activeExtensionUids.add(uid);
    }

    Map<String, Instant> firstSeen() {
        return firstSeen;
    }

    /** When an earlier plan first asked with this key, or else {@code ifNew}. See {@link ReconcileState#firstSeen}. */
    public Instant firstSeen(ReconcileState earlier, String key, Instant ifNew) {
        Instant seen = earlier.firstSeen().getOrDefault(key, ifNew);
        firstSeen.put(key, seen);
        return seen;
    }

    Set<String> activeExtensionUids() {
        return activeExtensionUids;
    }

    public DnsPlan dns() {
        return dns;
    }

    public void setServing(ServingReport report) {
        serving = report;
    }

    public ServingReport serving() {
        return serving;
    }

    public void setCertificateExpiry(Instant expiry) {
        certificateExpiry = Optional.of(expiry);
    }

    /** When the certificate that the hostname serves, or is about to serve, expires. */
    public Optional<Instant> certificateExpiry() {
        return certificateExpiry;
    }

    public void setOrder(OrderReport report) {
        order = report;
    }

    public OrderReport order() {
        return order;
    }

    public void addLoss(Loss loss) {
        losses.add(loss);
    }

    public List<Loss> losses() {
        return losses;
    }

    /** Stops a route from being created, with this as the {@code Routed} condition. */
    public void withholdRoute(Kind kind, ConditionResult why) {
        withheld.put(kind, why);
    }

    public Optional<ConditionResult> withheld(Kind kind) {
        return Optional.ofNullable(withheld.get(kind));
    }

    /** Reports a field in {@code OptionsEnforced}, and in the {@code Enforced} condition of the policy that set it. */
    public void policyNotEnforced(UnenforcedField field) {
        unenforced.add(field);
    }

    public List<UnenforcedField> unenforcedFields() {
        return unenforced;
    }

    /** Stops all writes to the hostname's routes, whether they exist or not. */
    public void refuseRoutes(RouteRefusal why) {
        refusal = why;
    }

    public Optional<RouteRefusal> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** Has one of our routes deleted at once, even if it is paused or suspended. {@code why} follows "because". */
    public void takeDown(Ref route, String why) {
        takenDown.put(route, why);
    }

    public Optional<String> takenDown(Ref route) {
        return Optional.ofNullable(takenDown.get(route));
    }

    public void blockMigration() {
        migrationBlocked = true;
    }

    public boolean migrationBlocked() {
        return migrationBlocked;
    }

    /** Keeps the route of the former mode. {@code event} completes the sentence "It stays until ...". */
    public void keepOldRouteUntil(String event) {
        oldRouteNeededUntil = event;
    }

    public Optional<String> oldRouteNeededUntil() {
        return Optional.ofNullable(oldRouteNeededUntil);
    }
}
