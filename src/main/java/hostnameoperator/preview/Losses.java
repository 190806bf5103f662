package hostnameoperator.preview;

import static hostnameoperator.text.Text.quote;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Restrictions;
import hostnameoperator.api.Selector;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Action;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.ReconcileState;
import hostnameoperator.core.Snapshot;
import hostnameoperator.net.Clients;
import hostnameoperator.plan.Plan;
import hostnameoperator.plan.Snapshots;
import hostnameoperator.policy.AllowList;
import hostnameoperator.proxy.ingressnginx.PolicyAnnotations;
import hostnameoperator.tls.RouteTls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what a plan would take away: a route, HTTPS, a block, an allow-list, or an edit that staff made by hand. */
public final class Losses {
    private final List<HostnamePolicy> policiesBefore;
    private final Map<String, String> blockedBy = new HashMap<>();
    private final Set<String> allowListed = new HashSet<>();
    private final Map<String, ReconcileState> known = new HashMap<>();
    private final Set<String> declared = new HashSet<>();
    private final List<String> found = new ArrayList<>();

    /** Call it before any object is assumed to be applied or deleted. */
    public Losses(ClusterView cluster, Snapshots snapshots) {
        policiesBefore = cluster.restrictingPolicies();
        for (String hostname : policiesBefore.isEmpty() ? Set.<String>of() : cluster.hostnames()) {
            Snapshot snapshot = snapshots.of(hostname).snapshot();
            EffectivePolicy policy = snapshot.policy();
            if (policy.allowFrom().isPresent()) {
                known.put(
                        hostname,
                        ReconcileState.ofAllowListed(
                                snapshot.routes().stream().map(Route::ref).collect(toSet())));
            }
            policy.block().ifPresent(block -> blockedBy.put(hostname, block.policy()));
            policy.allowFrom().filter(list -> restricts(list.value())).ifPresent(list -> allowListed.add(hostname));
        }
    }

    /** What a running operator knows of a hostname before the change, even if no binding says so yet. */
    public ReconcileState knownBefore(String hostname) {
        return known.getOrDefault(hostname, ReconcileState.NONE);
    }

    public void add(Plan plan, Preview preview) {
        Snapshot snapshot = plan.snapshot();
        List<String> lost = new ArrayList<>();
        if (snapshot.declaration().isPresent()) {
            declared.add(snapshot.hostname());
            lostRestriction(plan).ifPresent(lost::add);
        }
        lostRoute(plan, preview).ifPresentOrElse(lost::add, () -> lost.addAll(lostFromRoutes(plan)));
        lost.stream().distinct().forEach(what -> found.add(snapshot.hostname() + " would lose " + what));
    }

    /** One sentence for each loss. {@code policies} are those that there would be afterwards. */
    public List<String> sentences(List<HostnamePolicy> policies) {
        return Stream.concat(
                        found.stream().map(text -> text.endsWith(".") ? text : text + "."),
                        policiesBefore.stream()
                                .flatMap(policy -> lapsed(policy, policies))
                                .sorted())
                .toList();
    }

    private Optional<String> lostRestriction(Plan plan) {
        Snapshot snapshot = plan.snapshot();
        if (snapshot.policy().block().isPresent()) {
            return Optional.empty();
        }
        Optional<String> block = Optional.ofNullable(blockedBy.get(snapshot.hostname()))
                .or(() -> snapshot.bindings().values().stream()
                        .flatMap(binding -> Stream.ofNullable(binding.spec().restrictions()))
                        .flatMap(recorded -> Stream.ofNullable(recorded.block()))
                        .map(Restrictions.Blocked::policy)
                        .findFirst());
        boolean hadList = allowListed.contains(snapshot.hostname())
                || snapshot.routes().stream()
                        .flatMap(route -> AllowList.of(route).stream())
                        .anyMatch(clients -> restricts(clients.allowed()));
        Clients wanted = AllowList.wanted(plan.ownership());
        boolean hasList = restricts(wanted.allowed());
        boolean hadDenyList = snapshot.routes().stream()
                .flatMap(route -> AllowList.of(route).stream())
                .anyMatch(clients -> !clients.deny().isEmpty());
        return block.map(policy -> "its block by HostnamePolicy " + policy)
                .or(() -> Optional.of("its allow-list, and "
                                + (snapshot.routes().stream().anyMatch(PolicyAnnotations::hasSavedAllowList)
                                        ? "return to the one that was set on its Ingress by hand"
                                        : "be open to everyone"))
                        .filter(unused -> hadList && !hasList))
                .or(() -> Optional.of("its deny-list")
                        .filter(unused -> hadDenyList && wanted.deny().isEmpty()));
    }

    private static boolean restricts(List<String> cidrs) {
        return !cidrs.contains("0.0.0.0/0");
    }

    /** The route of a lease that is closing is no loss, and neither is one that has a successor. */
    private static Optional<String> lostRoute(Plan plan, Preview preview) {
        Snapshot snapshot = plan.snapshot();
        List<Preview.Change> changes =
                preview.changes().stream().filter(Preview.Change::toRoute).toList();
        List<Preview.Change> deletes = changes.stream()
                .filter(change -> change.action().equals("delete"))
                .toList();
        boolean remains = changes.stream().anyMatch(change -> change.action().equals("create"))
                || deletes.size() < plan.ownership().ours().size();
        return deletes.stream()
                .filter(delete -> !remains && !snapshot.isTerminating(delete.namespace()))
                .findFirst()
                .map(delete -> "its route, because " + delete.why());
    }

    private static List<String> lostFromRoutes(Plan plan) {
        Snapshot snapshot = plan.snapshot();
        List<String> lost = new ArrayList<>();
        for (Action action : plan.actions()) {
            if (action instanceof Action.Delete delete && delete.lost() != null) {
                lost.add("what was added to its %s by hand: %s"
                        .formatted(action.target().kind(), delete.lost()));
            }
            if (action instanceof Action.Update update) {
                snapshot.route(update.target()).ifPresent(route -> lost.addAll(lostByUpdate(route, update.json())));
            }
        }
        if (!plan.actions().isEmpty()) {
            if (snapshot.config().tlsOff() && snapshot.routes().stream().anyMatch(RouteTls::isOn)) {
                lost.add("HTTPS");
            }
            HandEdits.inFilters(snapshot).stream()
                    .filter(directive ->
                            snapshot.policy().allowFrom().isEmpty() || !directive.matches("(allow|deny) .*"))
                    .forEach(directive -> lost.add("the directive " + quote(directive) + ", which was added by hand"));
        }
        return lost;
    }

    private static List<String> lostByUpdate(Route before, String json) {
        JsonNode after = JsonTrees.parse(json);
        List<String> lost = new ArrayList<>();
        if (RouteTls.isOn(before) && !RouteTls.isOn(after, before.ref().name())) {
            lost.add("HTTPS");
        }
        if (before.hasBackend() && !Route.hasBackend(after)) {
            lost.add("its route, which serves nobody until its allow-list is in force");
        } else {
            HandEdits.dropped(before, after).forEach(edit -> lost.add(edit + ", which was added by hand"));
        }
        return lost;
    }

    /** A restriction also covers hostnames that are declared later. */
    private Stream<String> lapsed(HostnamePolicy before, List<HostnamePolicy> policies) {

        Set<Selector> kept = policies.stream()
                .map(HostnamePolicy::spec)
                .filter(spec -> spec.block() != null
                        || spec.restriction().equals(before.spec().restriction()))
                .flatMap(HostnamePolicy.Spec::selectors)
                .collect(toSet());
        return before.spec()
                .selectors()
                .filter(selector -> selector.type() != Selector.Type.HOSTNAME || !declared.contains(selector.value()))
                .filter(selector -> selector.covering().stream().noneMatch(kept::contains))
                .map(selector -> "Later leases of %s would lose the %s of HostnamePolicy %s."
                        .formatted(
                                selector.value(),
                                before.spec().restriction().orElseThrow(),
                                before.meta().name()));
    }
}
