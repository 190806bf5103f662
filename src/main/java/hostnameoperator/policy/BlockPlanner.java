package hostnameoperator.policy;

import static java.util.stream.Collectors.joining;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.RouteReason;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Ownership;
import hostnameoperator.core.PlanContext;
import hostnameoperator.core.Removal;
import hostnameoperator.core.Ruling;
import hostnameoperator.core.Snapshot;
import hostnameoperator.core.Sourced;
import hostnameoperator.core.Verdict;
import hostnameoperator.core.Verdicts;
import hostnameoperator.core.WriteGate;
import hostnameoperator.resource.Meta;
import hostnameoperator.route.RoutePruner;
import java.util.List;
import java.util.stream.Stream;

/** Plans a blocked hostname, in place of the steps that route one. It need not be resolved, or even declared. */
public final class BlockPlanner {
    private static final ConditionResult NO_ROUTE =
            ConditionResult.unknown(CommonReason.NOT_ROUTED, "The hostname is blocked, so it has no route.");

    private static final String IN_DOUBT =
            " A policy is invalid, missing or unreadable, so the binding keeps this block.";

    private final Snapshot snapshot;
    private final PlanContext context;
    private final WriteGate gate;
    private final List<Meta> ours;

    public BlockPlanner(Ownership ownership, PlanContext context, WriteGate gate) {
        this.snapshot = ownership.snapshot();
        this.context = context;
        this.gate = gate;
        this.ours = ownership.ours();
    }

    public Ruling plan(Sourced<HostnamePolicy.Block> block) {
        var effects = new Effects.Builder(context);
        String why = "HostnamePolicy " + block.policy() + " blocks its hostname";
        List<Meta> going = ours.stream()
                .filter(route -> snapshot.policy().blockedByName()
                        || effects.askGuard(
                                snapshot.route(route.ref()).orElseThrow(), snapshot, Removal.Type.POLICY, why))
                .toList();

        String obstacles = obstacles().collect(joining(" "));
        boolean enforced = obstacles.isEmpty() && going.size() == ours.size();
        ConditionResult routed = enforced
                ? ConditionResult.ofFalse(
                        RouteReason.BLOCKED,
                        describe(block) + (snapshot.policy().needsRecord() ? IN_DOUBT : ""))
                : ConditionResult.ofFalse(
                        RouteReason.POLICY_NOT_ENFORCED,
                        "HostnamePolicy %s blocks the hostname, but it may still be served. %s"
                                .formatted(block.policy(), obstacles)
                                .strip());
        effects.setCondition(Condition.ROUTED, routed);
        Stream.of(Condition.ADMITTED, Condition.OPTIONS_ENFORCED, Condition.DNS_READY, Condition.CERTIFICATE_READY)
                .forEach(type -> effects.setCondition(
                        type,
                        enforced
                                ? NO_ROUTE
                                : NO_ROUTE.withMessage("The hostname is blocked, so its route is not checked.")));
        if (enforced) {
            // Not even the policy's name is given, because staff often name it after the case.
            effects.adviseTenant(routed.withMessage("The provider has blocked " + snapshot.hostname()
                    + ", so it is not served. Contact the provider."));
        }
        return new Ruling(
                new Verdicts(going.stream()
                        .map(route -> new Verdicts.Entry(route.ref(), new Verdict.TakeDown(why)))
                        .toList()),
                effects.build());
    }

    private String describe(Sourced<HostnamePolicy.Block> block) {
        HostnamePolicy.Block given = block.value();
        return "HostnamePolicy %s blocks the hostname. Reason: \"%s\".%s"
                .formatted(block.policy(), given.reason(), given.by() == null ? "" : " Blocked by " + given.by() + ".");
    }

    /** One sentence for each route that stays, or may exist unseen. */
    private Stream<String> obstacles() {
        Stream<String> undeletable = ours.stream()
                .flatMap(route -> RoutePruner.obstacle(route, gate.takedown(route.ref()))
                        .map(why -> route.ref() + " still exists. " + why)
                        .stream());
        Stream<String> foreign = snapshot.routes().stream()
                .filter(route -> !ours.contains(route.meta()) && isInLease(route))
                .map(route -> route.ref() + " is not ours, so it is not deleted. Delete it by hand.");
        Stream<String> unseen = snapshot.bindings().values().stream()
                .flatMap(binding -> binding.spec().routes().stream())
                .map(HostnameBinding.RouteRecord::ref)
                .filter(route -> snapshot.capabilities().hidden(route.kind()))
                .flatMap(route -> snapshot
                        .capabilities()
                        .obstacle(route.kind())
                        .map(why -> route + " cannot be deleted, because " + why + ".")
                        .stream());
        return Stream.of(undeletable, foreign, unseen).flatMap(sentences -> sentences);
    }

    private boolean isInLease(Route route) {
        return snapshot.declaration()
                .filter(declared ->
                        declared.lease().namespace().equals(route.ref().namespace()))
                .isPresent();
    }
}
