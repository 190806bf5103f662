package hostnameoperator.plan;

import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Watch;
import hostnameoperator.core.CoreKinds;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.Resolution;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RetryState;
import hostnameoperator.core.RouteEdits;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Verdicts;
import hostnameoperator.core.WriteGate;
import hostnameoperator.dns.DnsPlanner;
import hostnameoperator.dns.StoredRefusal;
import hostnameoperator.migration.MigrationKinds;
import hostnameoperator.migration.MigrationPlanner;
import hostnameoperator.operator.OperatorKinds;
import hostnameoperator.policy.AllowList;
import hostnameoperator.policy.AllowListPlanner;
import hostnameoperator.policy.BlockPlanner;
import hostnameoperator.policy.PolicyKinds;
import hostnameoperator.policy.UnmaintainedRoutes;
import hostnameoperator.proxy.ProxyKinds;
import hostnameoperator.proxy.ProxyPlanner;
import hostnameoperator.proxy.spi.SiteSettings;
import hostnameoperator.record.FormerHolders;
import hostnameoperator.record.RecordKinds;
import hostnameoperator.record.RecordPlanner;
import hostnameoperator.record.RecordWrite;
import hostnameoperator.reservation.ReservationPlanner;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.route.Pruning;
import hostnameoperator.route.RouteKinds;
import hostnameoperator.route.RoutePlanner;
import hostnameoperator.route.RoutePruner;
import hostnameoperator.route.RouteTargets;
import hostnameoperator.route.Succession;
import hostnameoperator.serving.ServingKinds;
import hostnameoperator.tls.Ledger;
import hostnameoperator.tls.OrderGate;
import hostnameoperator.tls.TlsKinds;
import hostnameoperator.tls.TlsPlan;
import hostnameoperator.tls.TlsPlanner;
import hostnameoperator.tls.TlsPruner;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The one function that decides what happens to a hostname. It does no I/O and reads no clock. The operator and all
 * commands call it, so they cannot disagree.
 */
public final class Planner {
    /**
     * A command lists the kinds in this order, so that a running operator's writes cannot mislead it: bindings before
     * the HostnamePolicies that they name, routes after what declares and restricts them, and their policies and
     * filters last.
     */
    private static final List<Watch<?>> WATCHES = Stream.of(
                    CoreKinds.ALL,
                    OperatorKinds.ALL,
                    PolicyKinds.ALL,
                    RecordKinds.ALL,
                    MigrationKinds.ALL,
                    TlsKinds.ALL,
                    RouteKinds.all(AllowList::isMarked),
                    ProxyKinds.ALL,
                    ServingKinds.ALL)
            .flatMap(List::stream)
            .toList();

    private static final List<Kind> WATCHED_KINDS = Watch.routingKinds(WATCHES);
    private static final Duration REREAD_AFTER = Duration.ofSeconds(30);

    private final Inputs inputs;
    private final Snapshot snapshot;
    private final PlanContext context;
    private final Ownership ownership;
    private final WriteGate gate;

    private Planner(Inputs inputs, PlanContext context) {
        this.inputs = inputs;
        this.snapshot = inputs.snapshot();
        this.context = context;
        this.ownership = new Ownership(snapshot, context.state());
        // We back off from another writer, but never while that leaves a site open.
        RetryState attempt =
                AllowList.isViolated(ownership) ? context.attempt().without(Failure.Type.REVERTED) : context.attempt();
        this.gate = new WriteGate(snapshot.config(), snapshot.capabilities(), attempt);
    }

    /** Every kind that planning reads or writes. The informers and the RBAC rules follow from these. */
    public static List<Kind> watchedKinds() {
        return WATCHED_KINDS;
    }

    /** Those, and the kinds that are watched in the background. */
    public static List<Watch<?>> watches() {
        return WATCHES;
    }

    public static Plan plan(Inputs inputs, PlanContext context) {
        return new Planner(inputs, context).plan();
    }

    private Plan plan() {
        List<Resolution> resolutions = snapshot.claims().stream()
                .map(host -> Resolution.of(host, snapshot))
                .toList();
        List<HostnameRecord.Holder> holders = new FormerHolders(
                        ownership,
                        context.wallTime(),
                        inputs.tls()
                                .ownersAtGateways(snapshot.flags().manifestNamespace())
                                .toList(),
                        inputs.recordCounts())
                .all();
        Steps steps = snapshot.policy()
                .block()
                .map(block -> Steps.NONE.and(new BlockPlanner(ownership, context, gate).plan(block)))
                .or(() -> resolutions.stream()
                        .findFirst()
                        .map(Resolution::expose)
                        .map(expose -> route(resolved(expose), !holders.isEmpty())))
                .orElseGet(() -> Steps.NONE.and(StoredRefusal.enforce(snapshot)));
        return cleanUp(resolutions, steps, holders);
    }

    private ResolvedHostname resolved(Manifest.Expose expose) {
        ProviderHost.Declaration declared = snapshot.declaration().orElseThrow();
        var routes = new RouteTargets(ownership, declared);
        return new ResolvedHostname(
                snapshot,
                context,
                gate,
                declared,
                expose,
                snapshot.policy().applyTo(expose.options()),
                routes.existing(),
                routes.targets());
    }

    /** The steps for a hostname that should have routes. Each one's parameters say which others it follows. */
    private Steps route(ResolvedHostname host, boolean hadOtherOwner) {
        var dns = DnsPlanner.plan(host, inputs.tls().offersDelegation(host));
        var reservation = ReservationPlanner.plan(host, inputs.reservationInForce());
        var tls = TlsPlanner.plan(
                host,
                inputs.tls(),
                new OrderGate(dns.ready(), dns.delegation(), dns.orderObstacle().or(reservation::orderObstacle)),
                hadOtherOwner);
        var settings = new SiteSettings(
                host, AllowList.wanted(ownership), dns.mayBeProxied(), tls.withHttps(), dns.verdicts());
        var proxy = ProxyPlanner.plan(settings);
        var migration = MigrationPlanner.plan(
                host,
                inputs.migration(),
                Stream.concat(tls.losses().stream(), proxy.losses().stream()).toList());
        var allowList = AllowListPlanner.plan(settings, proxy.routes());
        var verdicts = Verdicts.merge(
                proxy.verdicts(), dns.verdicts(), reservation.verdicts(), migration.verdicts(), allowList.verdicts());
        var routes = RoutePlanner.plan(
                host, verdicts, RouteEdits.merge(tls.edits(), proxy.edits(), allowList.edits()), allowList.routes());
        return new Steps(
                dns,
                tls,
                proxy,
                migration,
                routes,
                verdicts,
                Effects.merge(
                        dns.effects(),
                        reservation.effects(),
                        tls.effects(),
                        proxy.effects(),
                        allowList.effects(),
                        routes.effects()));
    }

    /** The steps for every hostname. They see to the objects that no other step has planned. */
    private Plan cleanUp(List<Resolution> resolutions, Steps planned, List<HostnameRecord.Holder> holders) {
        List<RouteTarget> targets = planned.routes().targets();
        Steps steps = planned.and(new UnmaintainedRoutes(ownership, context, gate).judge(targets, planned.verdicts()));
        steps = steps.and(RoutePlanner.closeOthers(snapshot, context, targets, steps.verdicts()));
        var certificates = new TlsPruner(snapshot, inputs.tls(), context, gate, targets).prune(steps.tls());
        var succession = new Succession(
                steps.routes(),
                steps.migration().blocked(),
                steps.migration().oldRouteNeededUntil().or(steps.tls()::oldRouteNeededUntil),
                steps.proxy().drain());
        Pruning pruning = RoutePruner.prune(ownership, context, gate, succession, steps.verdicts(), steps.effects());
        steps = steps.and(Effects.merge(certificates.effects(), pruning.effects(), reread()));
        Optional<RecordWrite> record = new RecordPlanner(
                        snapshot,
                        context.attempt(),
                        targets,
                        inputs.reservation(),
                        inputs.restrictedBy(),
                        Ledger.updated(snapshot, inputs.tls(), context.wallTime()))
                .write(
                        steps.tls().consent() == TlsPlan.Consent.GIVEN ? List.of() : holders,
                        steps.dns().refusal());
        return new Plan(
                inputs, context, gate, resolutions, steps, pruning, record, certificates.order(), nextState(steps));
    }

    private Effects reread() {
        var effects = new Effects.Builder(context);
        snapshot.unread().ifPresent(unused -> effects.recheckAt(context.now().plus(REREAD_AFTER)));
        return effects.build();
    }

    private ReconcileState nextState(Steps steps) {
        List<RouteTarget> targets = steps.routes().targets();
        return new ReconcileState(
                snapshot.claims().stream()
                        .flatMap(host -> Stream.ofNullable(host.declaration()))
                        .map(declared -> declared.lease().namespace())
                        .collect(Collectors.toUnmodifiableSet()),
                AllowList.adopted(ownership).stream().map(Meta::uid).collect(Collectors.toUnmodifiableSet()),
                targets.stream()
                        .filter(target -> snapshot.policy().allowFrom().isPresent())
                        .map(RouteTarget::ref)
                        .collect(Collectors.toUnmodifiableSet()),
                steps.proxy().activeExtensionUids(),
                steps.effects().firstSeen(),
                targets.stream()
                        .filter(target -> target.inherited() != null)
                        .collect(Collectors.toUnmodifiableMap(RouteTarget::ref, RouteTarget::inheritedAnnotations)),
                context.state().reported());
    }
}
