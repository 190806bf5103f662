package hostnameoperator.faults;

import hostnameoperator.faults.StandInResolver.Behaviour;
import hostnameoperator.faults.World.Config;
import hostnameoperator.faults.World.Ownership;
import hostnameoperator.faults.World.Policy;
import hostnameoperator.faults.World.Selector;
import hostnameoperator.faults.World.Site;
import hostnameoperator.faults.World.Tls;
import hostnameoperator.sandbox.Lease;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sets up the sites that do not change at random, and lets things go wrong for them for one round at a time. */
final class Incidents {
    private static final int FLEET_SIZE = 10;

    /** The fleet has over half of all hostnames only if these count too. */
    private static final int WITH_GENERATED_HOSTNAMES = 4;

    private static final List<String> FLEET_OWNERS = List.of(Lease.OWNER, Lease.OTHER_OWNER, Lease.MORE_OWNERS.get(0));
    private static final String OFFICE = "office.test";

    /** The first has no owner record where one is required. The second looks generated, and is another's domain. */
    private static final List<String> REFUSED =
            List.of("unproven." + World.FLEET, "abcdefghijklmnopqrstuv0123.taken.test");

    private static final Map<String, Config> USUAL = Map.of(
            "default", new Config(Ownership.IF_PRESENT, Tls.ON), World.FLEET, new Config(Ownership.REQUIRED, Tls.ON));

    /** More often than the operator repeats any other repair without a pause. */
    private static final int STRIPS = 7;

    private final Actors actors;
    private final StoredRoutes routes;
    private final List<Runnable> endings = new ArrayList<>();
    private int stripsLeft;

    enum Incident {
        OPERATORS_DELETED,
        OPERATOR_CRD_REPLACED,
        TLS_DROPPED,
        NXDOMAIN,
        SERVFAIL,
        WRONG_ADDRESSES,
        STRIPPING_WEBHOOK,
        STRIPPING_WRITER,
        /** Refused tenants rename their service, and then restore it without the domain in the Manifest. */
        SERVICE_RENAMED,
        /** One site of the fleet is blocked by name, and the owner record of another is removed. */
        TAKEDOWNS,
        TXT_DROPPED,
        FLEET_BLOCKED;

        static final List<Incident> MASS_REMOVALS = List.of(TXT_DROPPED, FLEET_BLOCKED);

        /** A round has at most one incident of each group. */
        static final List<List<Incident>> GROUPS = List.of(
                List.of(STRIPPING_WEBHOOK, STRIPPING_WRITER),
                List.of(OPERATORS_DELETED, OPERATOR_CRD_REPLACED, TLS_DROPPED),
                List.of(NXDOMAIN, SERVFAIL, WRONG_ADDRESSES),
                List.of(SERVICE_RENAMED, TAKEDOWNS));
    }

    Incidents(Actors actors, StoredRoutes routes) {
        this.actors = actors;
        this.routes = routes;
        restoreOperators();
        for (int i = 0; i < FLEET_SIZE; i++) {
            Site site = Site.inNewLease(shop(i), FLEET_OWNERS.get(i % FLEET_OWNERS.size()));
            actors.deploy(i < WITH_GENERATED_HOSTNAMES ? site : site.withoutGeneratedHostname());
            actors.publish(site.domain(), site.owner());
        }
        REFUSED.forEach(
                domain -> actors.deploy(Site.inNewLease(domain, Lease.OWNER).withoutGeneratedHostname()));
        actors.publish(REFUSED.get(1), Lease.OTHER_OWNER);
        actors.deploy(Site.inNewLease(OFFICE, Lease.MORE_OWNERS.get(1)));
        actors.apply(new Policy(Selector.OWNERS, Lease.MORE_OWNERS.get(1), "203.0.113.0/24"));
    }

    private static String shop(int number) {
        return "shop" + number + "." + World.FLEET;
    }

    private Site site(String domain) {
        return actors.now().sites.get(domain);
    }

    private RouteId officeIngress(String hostname) {
        return new RouteId("Ingress", site(OFFICE).namespace(), hostname);
    }

    private void restoreOperators() {
        List.of(World.FLEET, "default").forEach(name -> actors.configure(name, USUAL.get(name)));
    }

    void start(Incident incident) {
        endings.add(
                switch (incident) {
                    case OPERATORS_DELETED -> loseOperators(() -> World.OPERATORS.forEach(actors::deleteOperator));
                    case OPERATOR_CRD_REPLACED -> loseOperators(actors::replaceOperatorCrd);
                    case TLS_DROPPED ->
                        loseOperators(() -> List.of(World.FLEET, "default")
                                .forEach(name -> actors.configure(
                                        name, new Config(USUAL.get(name).ownership(), Tls.ABSENT))));
                    case NXDOMAIN -> breakResolver(Behaviour.DENIES_EVERYTHING);
                    case SERVFAIL -> breakResolver(Behaviour.SERVFAIL);
                    case WRONG_ADDRESSES -> breakResolver(Behaviour.WRONG_ADDRESSES);
                    case TXT_DROPPED -> breakResolver(Behaviour.DROPS_TXT);
                    case STRIPPING_WEBHOOK -> stripByWebhook();
                    case STRIPPING_WRITER -> {
                        stripsLeft = STRIPS;
                        yield () -> stripsLeft = 0;
                    }
                    case SERVICE_RENAMED -> renameServices();
                    case TAKEDOWNS -> takeDownTwoShops();
                    case FLEET_BLOCKED -> block(Policy.BLOCK_OF_THE_FLEET);
                });
    }

    private Runnable loseOperators(Runnable loss) {
        loss.run();
        return this::restoreOperators;
    }

    private Runnable breakResolver(Behaviour behaviour) {
        actors.setResolver(behaviour);
        return () -> actors.setResolver(Behaviour.HONEST);
    }

    private Runnable block(Policy policy) {
        actors.apply(policy);
        return () -> actors.delete(policy);
    }

    /** The operator then has one Ingress to repair, and one to create. */
    private Runnable stripByWebhook() {
        actors.setWebhook(true);
        actors.stripAllowList(officeIngress(OFFICE));
        actors.deleteRoute(officeIngress(site(OFFICE).generated()));
        return () -> actors.setWebhook(false);
    }

    private Runnable renameServices() {
        REFUSED.forEach(domain -> actors.deploy(site(domain).withManifest(true, true)));
        return () -> REFUSED.forEach(domain -> actors.deploy(site(domain).withManifest(false, false)));
    }

    private Runnable takeDownTwoShops() {
        Runnable unblock = block(new Policy(Selector.HOSTNAMES, shop(0), ""));
        actors.publish(shop(1), "");
        return () -> {
            unblock.run();
            actors.publish(shop(1), site(shop(1)).owner());
        };
    }

    /** Lets the other writer strip the list if the operator has put it back, and returns whether it will go on. */
    boolean continueStripping() {
        RouteId ingress = officeIngress(OFFICE);
        if (stripsLeft > 0 && !routes.access(ingress).clients().contains(StoredRoutes.EVERYONE)) {
            stripsLeft--;
            actors.stripAllowList(ingress);
        }
        return stripsLeft > 0;
    }

    void releaseHeldRoutes() {
        actors.release(routes.all().keySet().stream()
                .filter(route -> routes.access(route).held())
                .toList());
        endings.add(actors::forgetRelease);
    }

    void endAll() {
        endings.forEach(Runnable::run);
        endings.clear();
    }
}
