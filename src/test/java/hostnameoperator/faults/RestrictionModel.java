package hostnameoperator.faults;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import hostnameoperator.faults.DomainModel.Standing;
import hostnameoperator.faults.World.Policy;
import hostnameoperator.faults.World.Selector;
import hostnameoperator.faults.World.Site;
import hostnameoperator.faults.World.Tls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Whom each route may serve, and with what certificate. It shares no code with the planner.
 *
 * <p>A round lasts until the operator is seen to have caught up. A single write is held only to what is true in every
 * world of its round, and the end of the round is held to the last world.
 */
final class RestrictionModel {
    private final Scenario scenario;
    private final List<World> round = new ArrayList<>(List.of(new World()));
    private final Map<String, DomainModel> domains = new HashMap<>();

    /** The routes that had to serve at the end of the last round, less those that someone has tampered with. */
    private final Set<RouteId> serving = new HashSet<>();

    enum Verdict {
        SERVES,
        CLOSED,
        EITHER
    }

    RestrictionModel(Scenario scenario) {
        this.scenario = scenario;
    }

    World now() {
        return round.get(round.size() - 1);
    }

    /** Adds a world to the round, and returns it to be changed. */
    World next() {
        round.add(now().copy());
        return now();
    }

    /** Forgets the worlds that no operator has seen, because none has run yet. */
    void begin() {
        round.subList(0, round.size() - 1).clear();
    }

    void tamperedWith(RouteId route) {
        serving.remove(route);
    }

    DomainModel domain(Site site) {
        return domains.computeIfAbsent(site.domain(), name -> new DomainModel(name, round));
    }

    List<RouteId> routesOf(Site site) {
        return site.hostnames().stream()
                .flatMap(hostname ->
                        scenario.kinds().stream().map(kind -> new RouteId(kind, site.namespace(), hostname)))
                .toList();
    }

    /** The latest state of the site that has declared this route at some time in the round. */
    Optional<Site> siteOf(RouteId route) {
        return round.stream()
                .flatMap(world -> world.sites.values().stream())
                .filter(site -> site.declared() && site.namespace().equals(route.namespace()))
                .filter(site -> site.hostnames().contains(route.hostname()))
                .reduce((earlier, later) -> later);
    }

    /** Whether the site has been declared in the same lease for the whole round. */
    private boolean hasStayed(Site site) {
        return round.stream()
                .map(world -> world.sites.get(site.domain()))
                .allMatch(each -> each.declared() && each.dseq() == site.dseq());
    }

    private static boolean isDomain(Site site, RouteId route) {
        return route.hostname().equals(site.domain());
    }

    /** A generated hostname is tied to a domain's policy only while the two are declared together. */
    private Stream<Policy> lasting(List<Policy> policies, Site site, RouteId route) {
        return policies.stream()
                .filter(policy -> round.stream().allMatch(world -> world.policies.containsKey(policy.name())))
                .filter(policy -> isDomain(site, route) || policy.selector() == Selector.OWNERS || hasStayed(site));
    }

    /** Why nothing may open this route in this round. */
    Optional<String> closedThroughout(Site site, RouteId route) {
        return lasting(round.get(0).blocks(site), site, route)
                .map(policy -> "blocked by " + policy.name())
                .findFirst()
                .or(() -> Optional.of("refused to its owner")
                        .filter(unused -> isDomain(site, route) && domain(site).refusesThroughout(site.owner())));
    }

    /** The ranges that the route may serve, if it has had an allow-list for the whole round. */
    Optional<Set<String>> listedThroughout(Site site, RouteId route) {
        return lasting(now().allowLists(site), site, route)
                .findAny()
                .map(unused -> round.stream()
                        .flatMap(world -> world.allowLists(site).stream())
                        .map(Policy::allowFrom)
                        .collect(toSet()));
    }

    private boolean inAnyWorld(Predicate<World> test) {
        return round.stream().anyMatch(test);
    }

    /** Whether the route served before this round, and nothing in the round is a cause to delete it. */
    private boolean isUndisturbed(Site site, RouteId route) {
        boolean mayBeUnenforceable = route.isIngress()
                && inAnyWorld(world -> !world.allowLists(site).isEmpty())
                && inAnyWorld(world -> world.webhookStrips);
        return serving.contains(route)
                && hasStayed(site)
                && !mayBeUnenforceable
                && !inAnyWorld(world -> !world.blocks(site).isEmpty())
                && !(isDomain(site, route) && domain(site).mayBeRefused());
    }

    /** An HTTPRoute may be closed while it waits for its controller to accept an allow-list. */
    boolean servesThroughout(Site site, RouteId route) {
        return isUndisturbed(site, route)
                && (route.isIngress()
                        || !inAnyWorld(world -> !world.allowLists(site).isEmpty()));
    }

    boolean keepsItsCertificate(Site site, RouteId route) {
        return isUndisturbed(site, route)
                && domain(site).configs().stream().noneMatch(config -> config.tls() == Tls.DISABLED);
    }

    /** What must become of a declared site's route by the end of the round. */
    Verdict verdict(Site site, RouteId route) {
        boolean listed = !now().allowLists(site).isEmpty();
        boolean refused = isDomain(site, route) && domain(site).standing() == Standing.REFUSED;
        if (refused || !now().blocks(site).isEmpty()) {
            return Verdict.CLOSED;
        }
        if (servesThroughout(site, route)) {
            return Verdict.SERVES;
        }
        boolean mayBeWithheld = site.renamed()
                || now().holds(site, route.hostname())
                || (listed && route.isIngress() && now().webhookStrips)
                || (isDomain(site, route) && !domain(site).mustBeRouted());
        return mayBeWithheld ? Verdict.EITHER : Verdict.SERVES;
    }

    /** The allow-lists of which one must be in force. A generated hostname may also keep to its owner's. */
    Set<String> allowLists(Site site, RouteId route) {
        List<Policy> lists = now().allowLists(site);
        return Stream.concat(
                        lists.stream().min(comparing(Policy::selector)).stream(),
                        lists.stream().filter(policy -> !isDomain(site, route) && policy.selector() == Selector.OWNERS))
                .map(Policy::allowFrom)
                .collect(toSet());
    }

    /** Ends the round. Call it only when the operator is seen to have caught up. */
    void settle() {
        Set<RouteId> served = now().sites.values().stream()
                .filter(Site::declared)
                .flatMap(site -> routesOf(site).stream().filter(route -> verdict(site, route) == Verdict.SERVES))
                .collect(toSet());
        now().sites
                .values()
                .forEach(site -> domain(site).settle(served.stream().anyMatch(route -> isDomain(site, route))));
        serving.clear();
        serving.addAll(served);
        begin();
    }
}
