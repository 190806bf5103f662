package hostnameoperator.faults;

import hostnameoperator.faults.StandInResolver.Behaviour;
import hostnameoperator.sandbox.Lease;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** All that tenants, staff, DNS and admission tell the operator at one moment. */
final class World {
    /** The domain of enough leases and owners that closing it is a mass removal. */
    static final String FLEET = "fleet.test";

    /** The domain of the sites that change at random. They are too few for a mass removal. */
    static final String CHANGING = "changing.test";

    /** The HostnameOperators besides {@code default} are named after their domains. */
    static final List<String> OPERATORS = List.of("default", FLEET, CHANGING);

    static final String INGRESS_DOMAIN = "ingress.provider.test";

    final Map<String, Site> sites = new TreeMap<>();
    final Map<String, Policy> policies = new TreeMap<>();
    final Map<String, Config> operators = new TreeMap<>();

    /** The text of each domain's owner record. */
    final Map<String, String> records = new TreeMap<>();

    Behaviour resolver = Behaviour.HONEST;
    boolean webhookStrips;

    /** Whether staff have released the routes that the guard held. */
    boolean released;

    /**
     * A tenant's domain in its lease.
     *
     * @param hostnames the domain, and then the lease's generated hostname if it has one
     * @param listed whether the Manifest lists the domain
     * @param renamed whether the Manifest's service has another name than the ProviderHosts give
     */
    record Site(
            String domain,
            String owner,
            long dseq,
            String namespace,
            List<String> hostnames,
            boolean declared,
            boolean listed,
            boolean renamed) {

        static Site inNewLease(String domain, String owner) {
            Lease lease = Lease.aLease().of(owner);
            List<String> hostnames = List.of(domain, lease.namespace().substring(0, 26) + "." + INGRESS_DOMAIN);
            return new Site(
                    domain, owner, lease.id().dseq().longValue(), lease.namespace(), hostnames, true, true, false);
        }

        Site withoutGeneratedHostname() {
            return new Site(domain, owner, dseq, namespace, List.of(domain), declared, listed, renamed);
        }

        Site closed() {
            return new Site(domain, owner, dseq, namespace, hostnames, false, listed, renamed);
        }

        Site withManifest(boolean listsDomain, boolean renamesService) {
            return new Site(domain, owner, dseq, namespace, hostnames, declared, listsDomain, renamesService);
        }

        Lease lease() {
            return Lease.aLease().of(owner).numbered(dseq).withOptions("{next_cases: ['off']}");
        }

        String generated() {
            return hostnames.get(1);
        }

        boolean inFleet() {
            return domain.endsWith("." + FLEET);
        }
    }

    /** The lists of a policy, with the one that wins first. */
    enum Selector {
        HOSTNAMES,
        DOMAINS,
        OWNERS
    }

    /** A block if {@code allowFrom} is empty, and otherwise an allow-list of one range. */
    record Policy(Selector selector, String value, String allowFrom) {
        static final Policy BLOCK_OF_THE_FLEET = new Policy(Selector.DOMAINS, FLEET, "");

        String name() {
            return (blocks() ? "block-" : "allow-") + value;
        }

        boolean blocks() {
            return allowFrom.isEmpty();
        }

        /** Whatever selects a site's domain covers its generated hostname too. */
        boolean covers(Site site) {
            return switch (selector) {
                case HOSTNAMES -> site.domain.equals(value);
                case DOMAINS -> site.domain.endsWith("." + value);
                case OWNERS -> site.owner.equals(value);
            };
        }
    }

    enum Ownership {
        /** The HostnameOperator has neither {@code dns} nor {@code tls}. */
        NO_DNS,
        UNSET,
        OFF,
        IF_PRESENT,
        REQUIRED;

        boolean waitsForDns() {
            return this == IF_PRESENT || this == REQUIRED;
        }
    }

    enum Tls {
        ON,
        ABSENT,
        DISABLED
    }

    /** The spec of a HostnameOperator. */
    record Config(Ownership ownership, Tls tls) {
        static final Config EMPTY = new Config(Ownership.NO_DNS, Tls.ABSENT);

        /** The value of an annotation that shows on a route which spec it was last planned with. */
        String mark() {
            return equals(EMPTY) ? "" : ownership + "-" + tls;
        }
    }

    World copy() {
        var copy = new World();
        copy.sites.putAll(sites);
        copy.policies.putAll(policies);
        copy.operators.putAll(operators);
        copy.records.putAll(records);
        copy.resolver = resolver;
        copy.webhookStrips = webhookStrips;
        copy.released = released;
        return copy;
    }

    Config config(String domain) {
        return ownConfig(domain).orElse(defaultConfig());
    }

    Optional<Config> ownConfig(String domain) {
        return OPERATORS.stream()
                .filter(name -> domain.endsWith("." + name))
                .findFirst()
                .map(operators::get);
    }

    Config defaultConfig() {
        return operators.getOrDefault("default", Config.EMPTY);
    }

    List<Policy> blocks(Site site) {
        return policies.values().stream()
                .filter(policy -> policy.blocks() && policy.covers(site))
                .filter(policy -> released || !policy.equals(Policy.BLOCK_OF_THE_FLEET))
                .toList();
    }

    List<Policy> allowLists(Site site) {
        return policies.values().stream()
                .filter(policy -> !policy.blocks() && policy.covers(site))
                .toList();
    }

    /** Whether the guard must be holding this hostname's routes, if it has any. */
    boolean holds(Site site, String hostname) {
        return site.inFleet()
                && !released
                && (policies.containsValue(Policy.BLOCK_OF_THE_FLEET)
                        || (resolver == Behaviour.DROPS_TXT && hostname.equals(site.domain)));
    }
}
