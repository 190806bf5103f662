package hostnameoperator.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.Failure;
import hostnameoperator.plan.dns.DnsPlanner;
import hostnameoperator.plan.dns.StoredRefusal;
import hostnameoperator.plan.gateway.GatewayPlanner;
import hostnameoperator.plan.migration.MigrationPlanner;
import hostnameoperator.plan.policy.AllowList;
import hostnameoperator.plan.policy.AllowListPlanner;
import hostnameoperator.plan.policy.BlockPlanner;
import hostnameoperator.plan.policy.UnmaintainedRoutes;
import hostnameoperator.plan.record.RecordPlanner;
import hostnameoperator.plan.reserved.ReservationPlanner;
import hostnameoperator.plan.route.RoutePlan;
import hostnameoperator.plan.route.RoutePlanner;
import hostnameoperator.plan.route.RoutePruner;
import hostnameoperator.plan.route.RouteTarget;
import hostnameoperator.plan.route.RouteTargets;
import hostnameoperator.plan.route.ingress.IngressOptionsPlanner;
import hostnameoperator.plan.serving.ServingPlanner;
import hostnameoperator.plan.status.BindingPlanner;
import hostnameoperator.plan.status.HistoryPlanner;
import hostnameoperator.plan.status.HistoryState;
import hostnameoperator.plan.status.HostnameReport;
import hostnameoperator.plan.status.StatusAction;
import hostnameoperator.plan.status.StatusBuilder;
import hostnameoperator.plan.tls.TlsPlanner;
import hostnameoperator.plan.tls.TlsPruner;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The one function that decides what happens to a hostname. It does no I/O and reads no clock. The operator and all
 * commands call it, so they cannot disagree.
 */
public final class Planner {
    /** In this order, because a certificate waits for DNS, and the routes take edits from all the others. */
    static final List<SubPlanner> SUB_PLANNERS = List.of(
            new DnsPlanner(),
            new ReservationPlanner(),
            new TlsPlanner(),
            new IngressOptionsPlanner(),
            new GatewayPlanner(),
            new MigrationPlanner(),
            new AllowListPlanner(),
            new RoutePlanner());

    private static final List<Kind> WATCHED_KINDS = Stream.of(
                    Stream.of(Kind.PROVIDER_HOST, Kind.MANIFEST),
                    SUB_PLANNERS.stream().flatMap(planner -> planner.watchedKinds().stream()),
                    Stream.of(Kind.BINDING, Kind.OPERATOR, Kind.POLICY, Kind.RECORD))
            .flatMap(kinds -> kinds)
            .sorted(comparing(Kind::role))
            .toList();

    private static final Duration REREAD_AFTER = Duration.ofSeconds(30);

    private Planner() {}

    /** Every kind that planning reads or writes. */
    public static List<Kind> watchedKinds() {
        return WATCHED_KINDS;
    }

    public static Plan plan(Snapshot snapshot, PlanContext context) {
        var ownership = new Ownership(snapshot, context.state());
        // We back off from another writer, but never while that leaves a site open.
        RetryState attempt =
                AllowList.isViolated(ownership) ? context.attempt().without(Failure.Type.REVERTED) : context.attempt();
        var gate = new WriteGate(snapshot.config(), snapshot.capabilities(), attempt);
        List<Resolution> resolutions = snapshot.claims().stream()
                .map(host -> Resolution.of(host, snapshot))
                .toList();

        var draft = new PlanDraft();
        snapshot.unread().ifPresent(unused -> draft.recheckAt(context.now().plus(REREAD_AFTER)));
        Optional<Manifest.Expose> expose = resolutions.stream().findFirst().map(Resolution::expose);
        List<Meta> ours = ownership.ours();
        if (snapshot.policy().block().isPresent()) {
            new BlockPlanner(snapshot, gate, ours)
                    .plan(snapshot.policy().block().get(), draft);
        } else if (expose.isPresent()) {
            ProviderHost.Declaration declared = snapshot.declaration().orElseThrow();
            var routes = new RouteTargets(ownership, declared);
            var host = new ResolvedHostname(
                    snapshot, context, gate, declared, expose.get(), routes.existing(), routes.targets());
            SUB_PLANNERS.forEach(planner -> planner.plan(host, draft));
        } else {
            StoredRefusal.enforce(snapshot, draft);
        }
        new UnmaintainedRoutes(ownership, gate, draft).close();
        new TlsPruner(snapshot, context, gate, draft).plan();
        var pruner = new RoutePruner(ownership, context, gate, draft);

        ServingPlanner.plan(snapshot, context, resolutions, ours, draft);
        List<Meta> adopted = ours.stream()
                .filter(route ->
                        !AllowList.isUnexplained(snapshot.route(route.ref()).orElseThrow(), ownership))
                .toList();
        var bindings = new BindingPlanner(snapshot, gate, adopted, pruner.deletionsThatKeepBindings());
        List<Action> actions = actions(draft, pruner);
        HistoryPlanner.Result history = new HistoryPlanner(
                        snapshot, context.state().history(), ours, actions.isEmpty(), context.wallTime())
                .addTo(new StatusBuilder(snapshot, context, pruner, ours)
                        .reports(resolutions, draft, bindings.outlivingTheirHost()));
        List<HostnameReport> reports = history.reports();
        Optional<StatusAction.WriteRecord> record = new RecordPlanner(snapshot, context, draft).write();
        return new Plan(
                actions,
                bindingActions(bindings.actions(reports), record),
                pruner.deletions(),
                record.filter(write -> gate.failed(write.target()).isEmpty()),
                draft.removals(),
                reports,
                nextState(snapshot, adopted, pruner, draft, reports).with(history.state()),
                draft.dns().queries(),
                draft.order(),
                Stream.concat(
                                draft.rechecks().stream(),
                                pruner.deletions().stream().flatMap(deletion -> Stream.ofNullable(deletion.due())))
                        .min(Instant::compareTo));
    }

    /** Until the record is stored, a binding may be all that names the former owner. So only its status is written. */
    private static List<StatusAction> bindingActions(
            List<StatusAction> planned, Optional<StatusAction.WriteRecord> record) {
        return record.stream().allMatch(write -> write.spec().holders().isEmpty())
                ? planned
                : planned.stream()
                        .filter(StatusAction.PatchStatus.class::isInstance)
                        .toList();
    }

    /** Deletes go first: a route that is due for deletion may be what blocks a new one. */
    private static List<Action> actions(PlanDraft draft, RoutePruner pruner) {
        List<Action> actions = new ArrayList<>();
        pruner.deletions().stream()
                .filter(deletion -> deletion.obstacle() == null)
                .forEach(deletion -> actions.add(new Action.Delete(
                        deletion.route(),
                        deletion.why(),
                        draft.takenDown(deletion.route().ref()).isPresent(),
                        pruner.lostWith(deletion).orElse(null))));
        Set<Ref> deleted = actions.stream().map(Action::target).collect(toSet());
        draft.routePlans().stream()
                .filter(plan -> !deleted.contains(plan.ref()))
                .forEach(plan -> actions.addAll(plan.actions()));
        draft.actions().stream()
                .filter(action -> !deleted.contains(action.target()))
                .forEach(actions::add);
        return List.copyOf(actions);
    }

    private static ReconcileState nextState(
            Snapshot snapshot, List<Meta> ours, RoutePruner pruner, PlanDraft draft, List<HostnameReport> reports) {
        return new ReconcileState(
                snapshot.claims().stream()
                        .flatMap(host -> Stream.ofNullable(host.declaration()))
                        .map(declared -> declared.lease().namespace())
                        .collect(Collectors.toUnmodifiableSet()),
                ours.stream().map(Meta::uid).collect(Collectors.toUnmodifiableSet()),
                draft.routePlans().stream()
                        .filter(plan -> snapshot.policy().allowFrom().isPresent())
                        .map(RoutePlan::ref)
                        .collect(Collectors.toUnmodifiableSet()),
                Set.copyOf(draft.activeExtensionUids()),
                pruner.waitingSince(),
                Map.copyOf(draft.firstSeen()),
                draft.routePlans().stream()
                        .map(RoutePlan::target)
                        .filter(target -> target.inherited() != null)
                        .collect(Collectors.toUnmodifiableMap(RouteTarget::ref, RouteTarget::inheritedAnnotations)),
                reports.stream().collect(Collectors.toUnmodifiableMap(HostnameReport::name, HostnameReport::status)),
                HistoryState.NONE);
    }
}
