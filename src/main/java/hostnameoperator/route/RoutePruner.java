package hostnameoperator.route;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteEdit;
import hostnameoperator.core.Action;
import hostnameoperator.core.Effects;
import hostnameoperator.core.HoldLabel;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.Removal;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import hostnameoperator.core.WriteGate;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.DeletionDelays;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides which routes to delete, and when. */
public final class RoutePruner {
    private static final String UNDECLARED = "no ProviderHost asks for it";

    private static final String REFUSED = "its owner may not use the domain";

    private final Snapshot snapshot;
    private final PlanContext context;
    private final WriteGate gate;
    private final List<RoutePlan> wanted;
    private final Succession succession;
    private final Verdicts verdicts;
    private final Effects.Builder effects;

    private final List<PendingDeletion> deletions = new ArrayList<>();
    private final List<PendingDeletion> withheld = new ArrayList<>();
    private final Set<Ref> asked = new HashSet<>();
    private final List<Meta> leftovers = new ArrayList<>();

    private RoutePruner(
            Snapshot snapshot, PlanContext context, WriteGate gate, Succession succession, Verdicts verdicts) {
        this.snapshot = snapshot;
        this.context = context;
        this.gate = gate;
        this.wanted = succession.routes().wanted();
        this.succession = succession;
        this.verdicts = verdicts;
        this.effects = new Effects.Builder(context);
    }

    /** {@code earlier} has the removals that other steps have put to the deletion guard, and their writes. */
    public static Pruning prune(
            Ownership ownership,
            PlanContext context,
            WriteGate gate,
            Succession succession,
            Verdicts verdicts,
            Effects earlier) {
        var pruner = new RoutePruner(ownership.snapshot(), context, gate, succession, verdicts);
        ownership.snapshot().routes().forEach(route -> pruner.judge(route, ownership.mayDelete(route), earlier));
        return pruner.result();
    }

    private void judge(Route route, boolean mayDelete, Effects earlier) {
        Ref ref = route.ref();
        if (verdicts.strictest(ref) instanceof Verdict.TakeDown takeDown) {
            deletions.add(unlessHeld(PendingDeletion.now(route.meta(), takeDown.why()), gate.takedown(ref)));
        } else if (mayDelete || earlier.removalOf(ref).isPresent()) {
            Optional<PendingDeletion> planned = mayDelete ? deletionOf(route) : Optional.empty();
            Effects soFar = Effects.merge(earlier, effects.build());
            var guardedRoute = new GuardedRoute(snapshot, route, soFar.removalOf(ref));
            prune(route, planned, guardedRoute);
            // The label waits for other writes to the route.
            if (succession.routes().all().stream()
                            .allMatch(plan -> plan.actions().isEmpty())
                    && soFar.writes().stream()
                            .noneMatch(action -> action.target().equals(ref))) {
                guardedRoute.relabel(gate, verdicts.strictest(ref)).ifPresent(effects::write);
            }
        }
    }

    private Pruning result() {
        deletions.stream()
                .flatMap(deletion -> Stream.ofNullable(deletion.due()))
                .forEach(effects::recheckAt);
        List<Action> deletes = deletions.stream()
                .filter(deletion -> deletion.obstacle() == null)
                .<Action>map(deletion -> new Action.Delete(
                        deletion.route(),
                        deletion.why(),
                        verdicts.strictest(deletion.route().ref()) instanceof Verdict.TakeDown,
                        lostWith(deletion).orElse(null)))
                .toList();
        return new Pruning(
                List.copyOf(deletions), deletes, List.copyOf(withheld), List.copyOf(leftovers), effects.build());
    }

    /** A route that another lease or kind of route replaces is no loss, so the guard does not keep it. */
    private void prune(Route route, Optional<PendingDeletion> planned, GuardedRoute guardedRoute) {
        boolean replaced =
                planned.filter(deletion -> deletion.obstacle() == null).isPresent() && !asked.contains(route.ref());
        Optional<PendingDeletion> guarded = guardedRoute.pending().filter(unused -> !replaced);
        guarded.ifPresent(withheld::add);
        boolean onlyCloses = !asked.contains(route.ref())
                && guardedRoute
                        .removal()
                        .filter(removal -> removal.type() == Removal.Type.CLOSURE)
                        .isPresent();
        // While the guard has yet to decide, a wait that ends by itself says more.
        guarded.filter(waiting -> !onlyCloses
                        && (waiting.stuck() || planned.map(PendingDeletion::due).isEmpty()))
                .or(() -> planned)
                .map(deletion -> deletion.stuck() ? deletion : unlessHeld(deletion, gate.routeDelete(route.ref())))
                .ifPresent(deletions::add);
    }

    private void askGuard(Route route, Removal.Type type, String why) {
        asked.add(route.ref());
        effects.askGuard(route, snapshot, type, why);
    }

    /** Names the settings that staff have added to a route by hand, and that go with it. */
    private Optional<String> lostWith(PendingDeletion deletion) {
        Ref ref = deletion.route().ref();
        List<RouteTarget> remaining = succession.routes().targets().stream()
                .filter(target ->
                        target.ref().kind() == ref.kind() && !target.ref().equals(ref))
                .toList();
        return snapshot.route(ref).flatMap(route -> StaffSettings.of(route).missingFrom(remaining));
    }

    private PendingDeletion afterGrace(Route route) {
        Meta meta = route.meta();
        Duration grace = context.delays().grace();
        askGuard(route, Removal.Type.UNDECLARED, UNDECLARED);
        return at(
                effects.since("undeclared " + meta.uid()).plus(grace),
                meta,
                UNDECLARED,
                "It stays for " + grace.toSeconds() + " s, in case one is created again.");
    }

    private Optional<PendingDeletion> deletionOf(Route route) {
        Meta meta = route.meta();
        LeaseId lease = route.lease().orElseThrow();
        if (snapshot.winner()
                .map(ProviderHost::owner)
                .filter(owner -> !owner.equals(lease.owner()))
                .isPresent()) {
            return Optional.of(PendingDeletion.now(meta, "its hostname now belongs to another owner"));
        }
        // A hold outlasts a restart, while the answer that caused it is being looked up again.
        if (verdicts.strictest(route.ref()) instanceof Verdict.Refuse refuse
                && (refuse.certain() || HoldLabel.isHeldOrReleased(route, snapshot))) {
            askGuard(route, refuse.byRecord() ? Removal.Type.OWNER_RECORD : Removal.Type.OWNERSHIP, REFUSED);
            return Optional.of(PendingDeletion.now(meta, REFUSED));
        }
        if (snapshot.hasInvalidClaim()) {
            return Optional.empty();
        }
        Optional<ProviderHost.Declaration> declared = snapshot.declaration();
        if (declared.isEmpty()) {
            return Optional.of(afterGrace(route));
        }
        if (!declared.get().lease().equals(lease)) {
            return Optional.of(afterMove(route));
        }
        if (wanted.isEmpty() || wanted.stream().anyMatch(plan -> plan.ref().equals(meta.ref()))) {
            return Optional.empty();
        }
        if (!snapshot.config().deletesOtherKinds()) {
            leftovers.add(meta);
            return Optional.empty();
        }
        return Optional.of(afterModeChange(meta));
    }

    private PendingDeletion afterMove(Route route) {
        Meta old = route.meta();
        String why = "its hostname has moved to another lease";
        List<RoutePlan> sameKind = (succession.blocked() ? succession.routes().all() : wanted)
                .stream().filter(plan -> plan.ref().kind() == old.kind()).toList();
        List<RoutePlan> successors = sameKind.isEmpty() ? wanted : sameKind;
        if (successors.stream().anyMatch(successor -> blocks(old, successor))) {
            return PendingDeletion.now(old, why + ", and a webhook refuses the new route while this one exists");
        }
        List<String> created = successors.stream()
                .flatMap(successor -> Stream.ofNullable(successor.target().current()))
                .filter(Route::hasBackend)
                .map(current -> current.meta().uid())
                .toList();
        if (created.isEmpty() || created.size() < successors.size()) {
            return new PendingDeletion(old, why, "It stays until the new route is created.", null);
        }
        if (successors.stream().allMatch(RoutePlan::takesOver)) {
            return succession
                    .drain()
                    .filter(edit -> old.kind() == Kind.HTTP_ROUTE && !sameKind.isEmpty() && !route.paused())
                    .map(edit -> afterDraining(route, edit, why))
                    .orElse(PendingDeletion.now(old, why));
        }
        Duration limit = context.delays().moveLimit();
        return at(
                effects.since("moved to " + created).plus(limit),
                old,
                why,
                "It stays until the new route is admitted, for at most " + limit.toSeconds() + " s.");
    }

    /** A controller reports a route before its proxy has loaded it. So there is a wait before each of the two steps. */
    private PendingDeletion afterDraining(Route route, RouteEdit drain, String why) {
        Meta old = route.meta();
        DeletionDelays delays = context.delays();
        String meanwhile = "It stays until the proxy sends all requests to the new route.";
        Optional<String> drained = route.edited(List.of(drain));
        if (drained.isEmpty()) {
            return at(effects.since("drained " + old.uid()).plus(delays.quiet()), old, why, meanwhile);
        }
        Instant handover = effects.since("succeeded " + old.uid()).plus(delays.handover());
        if (handover.isAfter(context.now())) {
            return at(handover, old, why, meanwhile);
        }
        // If the route cannot be changed, it is deleted in the end all the same.
        PendingDeletion deletion = at(handover.plus(delays.moveLimit()), old, why, meanwhile);
        if (deletion.obstacle() != null
                && !old.deleting()
                && gate.routeWrite(old.ref(), route).isEmpty()) {
            effects.write(new Action.Update(route.document(), drained.get()));
        }
        return deletion;
    }

    /** Whether a webhook has named the old route as the reason for refusing the new one. */
    private boolean blocks(Meta old, RoutePlan successor) {
        Pattern named = Pattern.compile(Pattern.quote(old.namespace() + "/" + old.name()) + "(?![-.]*[a-z0-9])");
        return successor.ref().kind() == old.kind()
                && context.attempt()
                        .failure(successor.ref())
                        .filter(failure -> failure.type() == Failure.Type.DUPLICATE_HOST)
                        .filter(failure -> named.matcher(failure.message()).find())
                        .isPresent();
    }

    private PendingDeletion afterModeChange(Meta old) {
        String why = "the mode is " + snapshot.config().mode();
        Optional<String> until = succession
                .oldRouteNeededUntil()
                .or(() -> wanted.stream()
                                .allMatch(plan -> plan.serving()
                                        && snapshot.capabilities()
                                                .canRead(plan.ref().kind()))
                        ? Optional.empty()
                        : Optional.of(whatIsAwaited()));
        if (until.isPresent()) {
            return new PendingDeletion(old, why, "It stays until " + until.get() + ".", null);
        }
        DeletionDelays delays = context.delays();
        Instant replaced = effects.since("replaced " + old.uid());
        Instant lastChange = Collections.max(List.of(context.quietSince(), replaced));
        Instant settled = Collections.min(List.of(lastChange.plus(delays.quiet()), replaced.plus(delays.quietLimit())));
        return at(settled, old, why, "It stays until the proxy has had time to load the new route.");
    }

    private String whatIsAwaited() {
        return wanted.stream().anyMatch(plan -> plan.admitted().isTrue() && !plan.takesOver())
                ? "the Gateway is programmed, and has a listener that works"
                : "its replacement is admitted";
    }

    private PendingDeletion at(Instant due, Meta route, String why, String meanwhile) {
        return due.isAfter(context.now())
                ? new PendingDeletion(route, why, meanwhile, due)
                : PendingDeletion.now(route, why);
    }

    private static PendingDeletion unlessHeld(PendingDeletion deletion, Optional<WriteGate.Hold> hold) {
        return obstacle(deletion.route(), hold)
                .map(why -> new PendingDeletion(deletion.route(), deletion.why(), why, null, true))
                .orElse(deletion);
    }

    /** A sentence on why a route cannot be deleted now. */
    public static Optional<String> obstacle(Meta route, Optional<WriteGate.Hold> held) {
        return route.deleting()
                ? Optional.of("It has been deleted, and waits for its own finalizers.")
                : held.map(hold -> hold instanceof WriteGate.Failed failed
                        ? "Deleting it failed: " + failed.failure().message()
                        : "It cannot be deleted, because " + hold.why() + ".");
    }
}
