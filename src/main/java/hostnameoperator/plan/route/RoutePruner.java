package hostnameoperator.plan.route;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.cluster.Failure;
import hostnameoperator.plan.Action;
import hostnameoperator.plan.Ownership;
import hostnameoperator.plan.PlanContext;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.Snapshot;
import hostnameoperator.plan.WriteGate;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.DeletionDelays;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
    private final PlanDraft draft;

    private final List<PendingDeletion> deletions = new ArrayList<>();
    private final List<PendingDeletion> withheld = new ArrayList<>();
    private final Set<Ref> asked = new HashSet<>();
    private final List<Meta> leftovers = new ArrayList<>();
    private final Map<String, Instant> waitingSince = new HashMap<>();

    public RoutePruner(Ownership ownership, PlanContext context, WriteGate gate, PlanDraft draft) {
        this.snapshot = ownership.snapshot();
        this.context = context;
        this.gate = gate;
        this.wanted = draft.wantedRoutePlans();
        this.draft = draft;
        var holds = new Holds(snapshot, gate, draft);
        for (Route route : snapshot.routes()) {
            Optional<String> takenDown = draft.takenDown(route.ref());
            if (takenDown.isPresent()) {
                deletions.add(
                        unlessHeld(PendingDeletion.now(route.meta(), takenDown.get()), gate.takedown(route.ref())));
            } else if (ownership.mayDelete(route) || holds.removalOf(route).isPresent()) {
                prune(route, ownership.mayDelete(route) ? deletionOf(route) : Optional.empty(), holds);
                holds.label(route);
            }
        }
    }

    /** A route that another lease or kind of route replaces is no loss, so the guard does not keep it. */
    private void prune(Route route, Optional<PendingDeletion> planned, Holds holds) {
        boolean replaced =
                planned.filter(deletion -> deletion.obstacle() == null).isPresent() && !asked.contains(route.ref());
        Optional<PendingDeletion> guarded = holds.of(route).filter(unused -> !replaced);
        guarded.ifPresent(withheld::add);
        boolean onlyCloses = !asked.contains(route.ref())
                && holds.removalOf(route)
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
        draft.askGuard(route, snapshot, type, why);
    }

    /** The removals that the deletion guard holds, or has yet to clear. */
    public List<PendingDeletion> withheld() {
        return List.copyOf(withheld);
    }

    public List<PendingDeletion> deletions() {
        return List.copyOf(deletions);
    }

    /** A finalizer for a held route would keep a deleted manifest namespace from going, and so from being restored. */
    public List<PendingDeletion> deletionsThatKeepBindings() {
        boolean terminating = snapshot.isTerminating(snapshot.flags().manifestNamespace());
        return deletions.stream()
                .filter(deletion -> !(terminating
                        && snapshot.route(deletion.route().ref())
                                .flatMap(route -> HoldLabel.cause(route, snapshot))
                                .isPresent()))
                .toList();
    }

    /** Routes of a kind that is not wanted. They stay, because the HostnameOperator does not set the mode. */
    public List<Meta> leftovers() {
        return leftovers;
    }

    /** Names the settings that staff have added to a route by hand, and that go with it. */
    public Optional<String> lostWith(PendingDeletion deletion) {
        Ref ref = deletion.route().ref();
        List<RouteTarget> remaining = draft.routePlans().stream()
                .map(RoutePlan::target)
                .filter(target ->
                        target.ref().kind() == ref.kind() && !target.ref().equals(ref))
                .toList();
        return snapshot.route(ref).flatMap(route -> StaffSettings.of(route).missingFrom(remaining));
    }

    public Map<String, Instant> waitingSince() {
        return Map.copyOf(waitingSince);
    }

    private PendingDeletion afterGrace(Route route) {
        Meta meta = route.meta();
        Duration grace = context.delays().grace();
        askGuard(route, Removal.Type.UNDECLARED, UNDECLARED);
        return at(
                since("undeclared " + meta.uid()).plus(grace),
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
        if (draft.refusal()
                .filter(refusal -> refusal.certain() || HoldLabel.isHeldOrReleased(route, snapshot))
                .isPresent()) {
            askGuard(route, Removal.Type.OWNERSHIP, REFUSED);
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
        List<RoutePlan> sameKind = (draft.migrationBlocked() ? draft.routePlans() : wanted)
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
        if (successors.stream().allMatch(successor -> successor.admitted().isTrue())) {
            return draft.drain(old.kind())
                    .filter(edit -> !sameKind.isEmpty() && !route.paused())
                    .map(edit -> afterDraining(route, edit, why))
                    .orElse(PendingDeletion.now(old, why));
        }
        Duration limit = context.delays().moveLimit();
        return at(
                since("moved to " + created).plus(limit),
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
            return at(since("drained " + old.uid()).plus(delays.quiet()), old, why, meanwhile);
        }
        Instant handover = since("succeeded " + old.uid()).plus(delays.handover());
        if (handover.isAfter(context.now())) {
            return at(handover, old, why, meanwhile);
        }
        // If the route cannot be changed, it is deleted in the end all the same.
        PendingDeletion deletion = at(handover.plus(delays.moveLimit()), old, why, meanwhile);
        if (deletion.obstacle() != null
                && !old.deleting()
                && gate.routeWrite(old.ref(), route).isEmpty()) {
            draft.addAction(new Action.Update(route.document(), drained.get()));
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
        Optional<String> until = draft.oldRouteNeededUntil()
                .or(() -> wanted.stream()
                                .allMatch(plan -> plan.serving()
                                        && snapshot.capabilities()
                                                .canRead(plan.ref().kind()))
                        ? Optional.empty()
                        : Optional.of("its replacement is admitted"));
        if (until.isPresent()) {
            return new PendingDeletion(old, why, "It stays until " + until.get() + ".", null);
        }
        DeletionDelays delays = context.delays();
        Instant replaced = since("replaced " + old.uid());
        Instant lastChange = Collections.max(List.of(context.quietSince(), replaced));
        Instant settled = Collections.min(List.of(lastChange.plus(delays.quiet()), replaced.plus(delays.quietLimit())));
        return at(settled, old, why, "It stays until the proxy has had time to load the new route.");
    }

    private PendingDeletion at(Instant due, Meta route, String why, String meanwhile) {
        return due.isAfter(context.now())
                ? new PendingDeletion(route, why, meanwhile, due)
                : PendingDeletion.now(route, why);
    }

    private Instant since(String wait) {
        return waitingSince.computeIfAbsent(
                wait, unused -> context.state().waitingSince().getOrDefault(wait, context.now()));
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
