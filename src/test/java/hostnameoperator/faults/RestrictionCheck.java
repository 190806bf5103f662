package hostnameoperator.faults;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.faults.RestrictionModel.Verdict;
import hostnameoperator.faults.RouteWriteRecorder.Write;
import hostnameoperator.faults.StandInResolver.Behaviour;
import hostnameoperator.faults.StoredRoutes.Access;
import hostnameoperator.faults.World.Site;
import hostnameoperator.faults.World.Tls;
import hostnameoperator.sandbox.Conditions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Holds each write, and the state at the end of each round, to the {@link RestrictionModel}. */
final class RestrictionCheck {
    private static final int CHECKS_BEFORE_FAILING = 20;

    private final RouteWriteRecorder recorder;
    private final RestrictionModel model;
    private final StoredRoutes routes;
    private final Set<Long> revisionsOfOthers = new HashSet<>();
    private final List<String> violations = new ArrayList<>();
    private int writes;
    private int checksSinceViolation;

    RestrictionCheck(RouteWriteRecorder recorder, RestrictionModel model, StoredRoutes routes) {
        this.recorder = recorder;
        this.model = model;
        this.routes = routes;
    }

    /** The operator is not to blame for the write that has this revision. */
    void excuse(long revision) {
        revisionsOfOthers.add(revision);
    }

    /** Checks the writes since the last call. It fails some calls after a violation, to report related ones too. */
    void checkWrites() {
        for (Write write : recorder.takeWrites()) {
            writes++;
            routes.apply(write)
                    .forEach((route, before) -> violations(route, before, routes.access(route)).stream()
                            .filter(unused -> !revisionsOfOthers.contains(write.revision()))
                            .forEach(what ->
                                    violations.add("%n%s made the %s %s".formatted(write, route.kind(), what))));
        }
        if (!violations.isEmpty() && ++checksSinceViolation > CHECKS_BEFORE_FAILING) {
            assertNoViolation();
        }
    }

    void assertNoViolation() {
        assertThat(violations).as("writes that broke an invariant").isEmpty();
    }

    int writes() {
        return writes;
    }

    private List<String> violations(RouteId route, Access before, Access after) {
        boolean opens = after.serves() && !before.serves();
        Site site = model.siteOf(route).orElse(null);
        if (site == null) {
            return opens ? List.of("serve, though nobody has declared it") : List.of();
        }
        List<String> found = new ArrayList<>();
        model.closedThroughout(site, route)
                .filter(why -> opens)
                .ifPresent(why -> found.add("serve, though it is " + why));
        model.listedThroughout(site, route)
                .filter(list -> list.containsAll(before.clients()) && !list.containsAll(after.clients()))
                .ifPresent(list -> found.add("serve %s, though only %s is allowed".formatted(after.clients(), list)));
        found.addAll(losses(site, route, before, after));
        if (!before.https() && after.https() && model.domain(site).lacksConsent(site.owner())) {
            found.add("serve HTTPS for a new owner whom DNS has not listed");
        }
        return found;
    }

    private List<String> losses(Site site, RouteId route, Access before, Access after) {
        List<String> found = new ArrayList<>();
        if (before.serves() && !after.serves() && model.servesThroughout(site, route)) {
            found.add(
                    model.now().holds(site, route.hostname())
                            ? "stop serving, though a mass removal must be held"
                            : "stop serving without a cause");
        }
        if (before.https() && !after.https() && after.exists() && model.keepsItsCertificate(site, route)) {
            found.add("lose its certificate without a cause");
        }
        return found;
    }

    /** What must still happen to the routes before the round can end. */
    List<String> unmet() {
        List<String> unmet = new ArrayList<>();
        Set<RouteId> undeclared = new HashSet<>(routes.all().keySet());
        for (Site site : model.now().sites.values()) {
            for (RouteId route : site.declared() ? model.routesOf(site) : List.<RouteId>of()) {
                undeclared.remove(route);
                undeclared.removeIf(former -> mayAwaitItsSuccessor(former, site, route));
                unmet(site, route, routes.access(route))
                        .forEach(what ->
                                unmet.add("%n%s must %s, and is %s".formatted(route, what, routes.access(route))));
            }
        }
        undeclared.forEach(route -> unmet.add("%n%s must go".formatted(route)));
        return unmet;
    }

    /** The route in a former lease stays until the new one is made, if it lets in nobody whom that would not. */
    private boolean mayAwaitItsSuccessor(RouteId former, Site site, RouteId route) {
        Set<String> lists = model.allowLists(site, route);
        return former.hostname().equals(route.hostname())
                && model.verdict(site, route) == Verdict.EITHER
                && !routes.access(route).serves()
                && !lists.isEmpty()
                && lists.containsAll(routes.access(former).clients());
    }

    private List<String> unmet(Site site, RouteId route, Access access) {
        Verdict verdict = model.verdict(site, route);
        if (verdict == Verdict.CLOSED) {
            return access.serves() ? List.of("be closed") : List.of();
        }
        if (!access.serves()) {
            return verdict == Verdict.SERVES ? List.of("serve") : List.of();
        }
        List<String> unmet = new ArrayList<>();
        Set<String> lists = model.allowLists(site, route);
        Set<String> wanted = lists.isEmpty() ? Set.of(StoredRoutes.EVERYONE) : lists;
        if (!wanted.containsAll(access.clients()) && (verdict == Verdict.SERVES || !lists.isEmpty())) {
            unmet.add("serve " + wanted);
        }
        if (verdict == Verdict.EITHER) {
            return unmet;
        }
        boolean held = model.now().holds(site, route.hostname());
        if (access.held() != held) {
            unmet.add(held ? "be held" : "not be held");
        }
        if (!held && !site.renamed() && route.hostname().equals(site.domain())) {
            unmet.addAll(unmetConfig(site, access));
        }
        return unmet;
    }

    private List<String> unmetConfig(Site site, Access access) {
        World.Config config = model.now().config(site.domain());
        if (!access.mark().equals(config.mark())) {
            return List.of("have the annotation of " + config);
        }
        if (access.https()) {
            return config.tls() == Tls.DISABLED ? List.of("have no certificate") : List.of();
        }
        return model.domain(site).mustHaveHttps() ? List.of("have a certificate") : List.of();
    }

    /** The signs, still missing, that the operator has taken in those changes which no route shows. */
    List<String> unseen(ClusterState state, StandInResolver resolver) {
        List<String> unseen = new ArrayList<>();
        for (Site site : model.now().sites.values()) {
            DomainModel domain = model.domain(site);
            if (resolver.timesAsked(site.domain()) < domain.lookUpsNeeded()) {
                unseen.add("%nThe owner of %s must be looked up again".formatted(site.domain()));
            }
            String wanted = site.declared() ? expectedCondition(site) : "";
            if (!wanted.isEmpty()) {
                String type = wanted.split("=")[0];
                var binding = state.kube().get(state.provider().path("HostnameBinding", site.domain()));
                String found = type + "=" + Conditions.of(binding, type);
                if (!found.startsWith(wanted)) {
                    unseen.add("%n%s must have %s, and has %s".formatted(site.domain(), wanted, found));
                }
            }
        }
        return unseen;
    }

    private String expectedCondition(Site site) {
        if (site.renamed()) {
            return "Resolved=False";
        }
        if (!model.now().blocks(site).isEmpty()) {
            return "Routed=False/Blocked";
        }
        if (model.domain(site).isRefusedByDns()) {
            return "Routed=False/OwnerNotAuthorized";
        }
        boolean misled = model.now().resolver == Behaviour.WRONG_ADDRESSES
                && !model.now().config(site.domain()).equals(World.Config.EMPTY);
        return misled && site.inFleet() && model.domain(site).mustBeRouted() ? "DNSReady=False" : "";
    }
}
