package hostnameoperator.plan.safety;

import static hostnameoperator.sandbox.Lease.aLease;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.Manifest;
import hostnameoperator.api.Mode;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.FakeZone;
import hostnameoperator.sandbox.Lease;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Random things that tenants, staff, name servers and other writers do, and what each site is then entitled to. */
final class RandomProvider {
    private static final List<String> OWNERS = List.of(Lease.OWNER, Lease.OTHER_OWNER, Lease.MORE_OWNERS.get(0));
    private static final String STRANGER = Lease.MORE_OWNERS.get(1);

    final World world = new World();
    final List<Site> sites = new ArrayList<>();
    final List<String> log = new ArrayList<>();

    boolean tlsOff;

    private final FakeCluster cluster = world.cluster;
    private final Random random;
    private final Map<String, Policy> policies = new TreeMap<>();
    private String ownership = "";
    private boolean checksDns;

    record Policy(String selector, String value, boolean blocks) {
        boolean selects(Site site) {
            return site.domain.equals(value) || site.lease.id().owner().equals(value) || value.equals("example");
        }
    }

    static final class Site {
        final String domain;
        Lease lease;
        boolean resolved = true;

        /** The owner that its TXT record lists, or empty if it has none. */
        String txt = "";

        /** The rule under which its owner was refused and lost the route, or empty. */
        String refusedUnder = "";

        Site(String domain) {
            this.domain = domain;
        }

        List<String> hostnames() {
            return List.of(domain, lease.generatedHost());
        }
    }

    RandomProvider(long seed, int size) {
        random = new Random(seed);
        cluster.controller = any(Arrays.asList(null, FakeCluster.ENVOY, FakeCluster.NGINX));
        cluster.flagMode = cluster.controller == null ? Mode.INGRESS : Mode.GATEWAY_API;
        for (int i = 0; i < size; i++) {
            var site = new Site("site" + i + ".example");
            sites.add(site);
            deploy(site, OWNERS.get(i % OWNERS.size()));
            cluster.zone.set(site.domain, "A 203.0.113.5");
            publish(site, site.lease.id().owner());
        }
        configure(any(List.of("required", "ifPresent", "")), "tls: {issuerRef: {name: le}}");
    }

    void mutate() {

        Site site = any(sites);
        int event = random.nextInt(18);
        log.add(event + " " + site.domain);
        switch (event) {
            case 0, 1 -> publish(site, any(List.of("", site.lease.id().owner(), STRANGER)));
            case 2, 3 -> cluster.zone.resolver = any(List.of(FakeZone.Resolver.values()));
            case 4 -> cluster.zone.resolver = FakeZone.Resolver.HEALTHY;
            case 5 ->
                configure(
                        any(List.of("required", "ifPresent", "off", "")),
                        any(List.of("tls: {issuerRef: {name: le}}", "", "tls: {enabled: false}")));
            case 6 -> deleteOperators();
            case 7 -> addPolicy(site);
            case 8 -> cluster.policies.keySet().removeIf(name -> random.nextBoolean() && policies.remove(name) != null);
            case 9 -> deploy(site, random.nextBoolean() ? site.lease.id().owner() : any(OWNERS));
            case 10, 11, 12 -> editManifest(site);
            case 13 -> world.webhookStrips = !world.webhookStrips;
            case 14 ->
                List.copyOf(cluster.documents.keySet()).stream()
                        .filter(ref -> ref.name().startsWith(site.domain))
                        .forEach(ref -> cluster.edit(ref, World::strip));
            case 15 -> cluster.documents.keySet().removeIf(ref -> ref.name().equals(site.domain + "-policy"));
            default -> world.restart();
        }
        sites.stream().filter(this::isAllowed).forEach(each -> each.refusedUnder = "");
    }

    private void deploy(Site site, String owner) {
        if (site.lease != null) {
            cluster.hosts.remove(site.lease.generatedHost());
            site.refusedUnder = owner.equals(site.lease.id().owner()) ? site.refusedUnder : "";
        }
        site.lease = cluster.deployListing(aLease().of(owner).withHost(site.domain));
        site.resolved = true;
        cluster.declareGenerated(site.lease);
        world.hostnames.addAll(site.hostnames());
    }

    /** Renames the service, or restores it without the domain. */
    private void editManifest(Site site) {
        site.resolved = !site.resolved;
        cluster.sendManifest(
                site.lease,
                new Manifest.Service(
                        site.resolved ? "web" : "renamed",
                        true,
                        List.of(new Manifest.Expose(80, 8080, Set.of(), HttpOptions.DEFAULTS))));
    }

    private void publish(Site site, String owner) {
        site.txt = owner;
        cluster.zone.set(
                "_akash-owner." + site.domain, owner.isEmpty() ? new String[0] : new String[] {"TXT " + owner});
    }

    private void configure(String mode, String tls) {
        ownership = mode;
        checksDns = true;
        tlsOff = tls.contains("false");
        cluster.applyOperator(
                "default",
                "dns: {expect: [203.0.113.5]%s}, %s",
                mode.isEmpty() ? "" : ", ownership: '" + mode + "'",
                tls);
    }

    private void deleteOperators() {
        cluster.operators.clear();
        ownership = "";
        checksDns = false;
        tlsOff = false;
    }

    private void addPolicy(Site site) {
        Policy policy = any(List.of(
                new Policy("hostnames", site.domain, random.nextInt(3) == 0),
                new Policy("owners", site.lease.id().owner(), random.nextInt(3) == 0),
                new Policy("domains", "example", random.nextInt(3) == 0)));
        String name = "policy-" + random.nextInt(3);
        policies.put(name, policy);
        cluster.applyPolicy(
                name,
                "{%s: [%s], %s}",
                policy.selector,
                policy.value,
                policy.blocks ? "block: {reason: abuse}" : "allowFrom: [198.51.100.0/24]");
    }

    Stream<Policy> policiesOf(Site site) {
        return policies.values().stream().filter(policy -> policy.selects(site));
    }

    /** The rule that applies to a site, or empty if none does. */
    String ruleOf(Site site) {
        return Stream.of(ownership, site.refusedUnder, checksDns ? "ifPresent" : "")
                .filter(rule -> !rule.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** Whether staff or a true answer say that its owner may use the domain. */
    private boolean isAllowed(Site site) {
        boolean answers = cluster.zone.resolver == FakeZone.Resolver.HEALTHY;
        return ownership.equals("off")
                || (answers && site.resolved && policiesOf(site).noneMatch(Policy::blocks) && !isDenied(site));
    }

    /** Whether a true answer says that its owner may not. */
    boolean isRefused(Site site) {
        return cluster.zone.resolver == FakeZone.Resolver.HEALTHY
                && site.resolved
                && policiesOf(site).noneMatch(Policy::blocks)
                && ruleOf(site).matches("required|ifPresent")
                && isDenied(site);
    }

    private boolean isDenied(Site site) {
        return site.txt.isEmpty()
                ? ruleOf(site).equals("required")
                : !site.txt.equals(site.lease.id().owner());
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
