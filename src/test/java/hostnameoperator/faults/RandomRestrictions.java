package hostnameoperator.faults;

import hostnameoperator.faults.World.Config;
import hostnameoperator.faults.World.Ownership;
import hostnameoperator.faults.World.Policy;
import hostnameoperator.faults.World.Selector;
import hostnameoperator.faults.World.Site;
import hostnameoperator.faults.World.Tls;
import hostnameoperator.sandbox.Lease;
import java.util.List;
import java.util.Random;

/** Changes the policies, owner records, leases and HostnameOperator of a few sites at random. */
final class RandomRestrictions {
    private static final List<String> PARENTS = List.of("east." + World.CHANGING, "west." + World.CHANGING);
    private static final List<String> DOMAINS =
            List.of("a." + PARENTS.get(0), "b." + PARENTS.get(0), "c." + PARENTS.get(1));
    private static final List<String> OWNERS = Lease.MORE_OWNERS.subList(2, 4);
    private static final List<String> RANGES = List.of("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24");

    private final Actors actors;
    private final Random random;

    RandomRestrictions(Actors actors, Random random) {
        this.actors = actors;
        this.random = random;
        actors.configure(World.CHANGING, new Config(Ownership.IF_PRESENT, Tls.ON));
        DOMAINS.forEach(domain -> actors.deploy(Site.inNewLease(domain, any(OWNERS))));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    void change() {
        Site site = actors.now().sites.get(any(DOMAINS));
        switch (site.declared() ? random.nextInt(12) : 0) {
            case 0, 1 -> actors.deploy(Site.inNewLease(site.domain(), any(OWNERS)));
            case 2 -> actors.deploy(random.nextBoolean() ? site.closed() : site.withManifest(!site.listed(), false));
            case 3, 4, 5 -> actors.publish(site.domain(), any(List.of(site.owner(), any(OWNERS), "none", "")));
            case 6, 7 -> changeOperator();
            default -> changePolicy(List.of(Selector.values()));
        }
    }

    /** The guard never holds such a policy, so it must take effect even beside a mass removal. */
    void changePolicyThatNamesItsSites() {
        changePolicy(List.of(Selector.HOSTNAMES, Selector.OWNERS));
    }

    private void changePolicy(List<Selector> selectors) {
        List<Policy> existing = actors.now().policies.values().stream()
                .filter(policy -> selectors.contains(policy.selector())
                        && values(policy.selector()).contains(policy.value()))
                .toList();
        if (random.nextInt(4) < existing.size()) {
            actors.delete(any(existing));
        } else {
            Selector selector = any(selectors);
            actors.apply(new Policy(selector, any(values(selector)), random.nextInt(3) == 0 ? "" : any(RANGES)));
        }
    }

    private static List<String> values(Selector selector) {
        return switch (selector) {
            case HOSTNAMES -> DOMAINS;
            case DOMAINS -> PARENTS;
            case OWNERS -> OWNERS;
        };
    }

    private void changeOperator() {
        Ownership ownership = any(List.of(Ownership.values()));
        if (ownership == Ownership.NO_DNS) {
            actors.deleteOperator(World.CHANGING);
        } else {
            actors.configure(
                    World.CHANGING, new Config(ownership, any(List.of(Tls.ON, Tls.ON, Tls.ABSENT, Tls.DISABLED))));
        }
    }
}
