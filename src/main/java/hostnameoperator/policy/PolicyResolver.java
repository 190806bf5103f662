package hostnameoperator.policy;

import static java.util.Comparator.comparing;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.akash.TenantSettings;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.PolicySpecs;
import hostnameoperator.api.Restrictions;
import hostnameoperator.api.Selector;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Claims;
import hostnameoperator.core.EffectivePolicy;
import hostnameoperator.core.PolicyField;
import hostnameoperator.core.PolicyRevision;
import hostnameoperator.core.Sourced;
import hostnameoperator.net.Cidr;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the HostnamePolicies of one hostname, and takes each value from the first that sets it. */
public final class PolicyResolver {
    private final ClusterView cluster;
    private final SiteSelectors site;
    private final List<Selector> selectors;

    /** In order of precedence. Of those that select only another hostname of its site, only restrictions count. */
    private final List<HostnamePolicy> matching;

    private final List<HostnamePolicy> own;
    private final List<Restrictions> recorded;
    private final Optional<String> unknown;

    private PolicyResolver(
            String hostname, ClusterView cluster, List<Restrictions> recorded, Optional<String> unknown) {
        List<Selector> direct = selectorsOf(hostname, cluster.patterns(), cluster);
        this.cluster = cluster;
        this.site = Optional.of(hostname)
                .filter(GeneratedHostnames::hasForm)
                .flatMap(name -> Claims.of(name, cluster).winner())
                .map(ProviderHost::declaration)
                .map(declared -> SiteSelectors.of(declared, recorded, cluster))
                .orElse(SiteSelectors.NONE);
        this.selectors = site.equals(SiteSelectors.NONE) ? direct : withSite(direct, site);
        this.own = selectedBy(direct, cluster);
        this.matching = selectors.equals(direct)
                ? own
                : selectedBy(selectors, cluster).stream()
                        .filter(policy -> policy.spec().restricts() || own.contains(policy))
                        .toList();
        this.recorded = recorded;
        this.unknown = unknown;
    }

    private static List<HostnamePolicy> selectedBy(List<Selector> selectors, ClusterView cluster) {
        // No pattern ranks above another.
        Map<Object, List<HostnamePolicy>> byRank = new LinkedHashMap<>();
        selectors.forEach(selector -> byRank.computeIfAbsent(
                        selector.type() == Selector.Type.PATTERN ? selector.type() : selector,
                        unused -> new ArrayList<>())
                .addAll(cluster.policies(selector)));
        return byRank.values().stream()
                .flatMap(policies -> policies.stream().sorted(comparing(HostnamePolicy::meta, Meta.OLDEST_FIRST)))
                .distinct()
                .toList();
    }

    /** For a generated hostname, what selects its site's domains ranks just below its own name. */
    private static List<Selector> withSite(List<Selector> direct, SiteSelectors site) {
        return Stream.concat(site.all(), direct.stream())
                .distinct()
                .sorted(comparing(Selector::type).thenComparing(selector -> !selector.equals(direct.get(0))))
                .toList();
    }

    public static EffectivePolicy resolve(String hostname, ClusterView cluster, String manifestNamespace) {
        List<Restrictions> recorded = cluster.bindings(hostname).stream()
                .filter(binding -> binding.spec().hostname().equals(hostname))
                .flatMap(binding -> Stream.ofNullable(binding.spec().restrictions()))
                .toList();
        Optional<String> unknown = whyUnknown(cluster, manifestNamespace);
        var resolver = new PolicyResolver(hostname, cluster, recorded, unknown);
        return resolver.matching.isEmpty() && recorded.isEmpty() && unknown.isEmpty()
                ? EffectivePolicy.NONE
                : resolver.resolve();
    }

    /** The selectors that match a hostname. Its owner is that of its ProviderHost, or else that of a route. */
    static List<Selector> selectorsOf(String hostname, List<Selector> patterns, ClusterView cluster) {
        Optional<String> owner = Claims.of(hostname, cluster)
                .winner()
                .map(ProviderHost::owner)
                .or(() -> cluster.routes(hostname).stream()
                        .filter(Document::hasLeaseLabels)
                        .flatMap(route -> new Route(route).lease().stream())
                        .map(LeaseId::owner)
                        .min(String::compareTo));
        return Selector.of(hostname, owner.orElse(null), patterns);
    }

    private static Optional<String> whyUnknown(ClusterView cluster, String manifestNamespace) {
        if (cluster.isTerminating(manifestNamespace)) {
            // Its policies may be deleted before its ProviderHosts are.
            return Optional.of("the manifest namespace is being deleted");
        }
        return cluster.capabilities().canRead(Kind.POLICY)
                ? Optional.empty()
                : cluster.capabilities().obstacle(Kind.POLICY);
    }

    private EffectivePolicy resolve() {
        Optional<Sourced<HostnamePolicy.Block>> block =
                Sourced.first(specs(matching), HostnamePolicy.Spec::block).or(this::recordedBlock);
        Optional<Sourced<List<String>>> allowFrom = allowFrom();
        Optional<Sourced<List<String>>> denyFrom = denyFrom();
        List<String> listedBy = Stream.concat(allowFrom.stream(), denyFrom.stream())
                .map(Sourced::policy)
                .toList();
        return new EffectivePolicy(
                matching.stream().map(PolicyRevision::of).toList(),
                Stream.concat(denyFrom.map(set -> set.map(PolicyResolver::denying)).stream(), specs(own).stream())
                        .toList(),
                block,
                allowFrom,
                unknown,
                restrictions(block, allowFrom, denyFrom),
                Stream.concat(block.stream().map(Sourced::policy), listedBy.stream())
                        .anyMatch(this::inDoubt),
                matching.stream().anyMatch(policy -> policy.spec().block() != null && selectsByName(policy)),
                matching.stream()
                        .anyMatch(policy -> listedBy.contains(policy.meta().name()) && selectsByName(policy)),
                TenantSettings.NONE);
    }

    /** A spec with that field alone, because its policy may select only another hostname of the site. */
    private static HostnamePolicy.Spec denying(List<String> cidrs) {
        return PolicySpecs.of(name -> name.equals(PolicyField.DENY_FROM.toString()) ? cidrs : null);
    }

    /** While the policy of the recorded list is in doubt, the list can only grow. */
    private Optional<Sourced<List<String>>> denyFrom() {
        Optional<Sourced<List<String>>> current = Sourced.first(specs(matching), HostnamePolicy.Spec::denyFrom);
        return recorded.stream()
                .flatMap(restrictions -> Stream.ofNullable(restrictions.denyFrom()))
                .filter(list -> inDoubt(list.policy()))
                .findFirst()
                .map(list -> new Sourced<>(
                        Stream.concat(
                                        canonical(list.cidrs()).stream(),
                                        current.stream().flatMap(set -> set.value().stream()))
                                .distinct()
                                .limit(HostnamePolicy.MAX_CIDRS)
                                .toList(),
                        list.policy()))
                .or(() -> current);
    }

    private boolean selectsByName(HostnamePolicy policy) {
        return policy.spec()
                .selectors()
                .anyMatch(selector ->
                        (selector.type() == Selector.Type.HOSTNAME || selector.type() == Selector.Type.OWNER)
                                && selectors.contains(selector));
    }

    private Optional<Restrictions> restrictions(
            Optional<Sourced<HostnamePolicy.Block>> block,
            Optional<Sourced<List<String>>> allowFrom,
            Optional<Sourced<List<String>>> denyFrom) {
        if (block.isEmpty() && allowFrom.isEmpty() && denyFrom.isEmpty()) {
            return Optional.empty();
        }
        List<String> inheritedFrom = Stream.of(block, allowFrom, denyFrom)
                .flatMap(Optional::stream)
                .flatMap(set -> cluster.policy(set.policy()).flatMap(site::domainSelectedBy).stream())
                .distinct()
                .toList();
        return Optional.of(new Restrictions(
                block.map(set -> new Restrictions.Blocked(
                                set.policy(),
                                created(set.policy()),
                                set.value().reason(),
                                set.value().by()))
                        .orElse(null),
                allowFrom.map(this::toRecord).orElse(null),
                denyFrom.map(this::toRecord).orElse(null),
                inheritedFrom.isEmpty() ? null : inheritedFrom));
    }

    private Restrictions.AllowList toRecord(Sourced<List<String>> list) {
        return new Restrictions.AllowList(list.policy(), created(list.policy()), list.value());
    }

    /** The policy is one that matches, or one that is recorded. */
    private Instant created(String name) {
        return Stream.concat(matching.stream(), cluster.policy(name).stream())
                .map(HostnamePolicy::meta)
                .filter(meta -> meta.name().equals(name))
                .map(Meta::created)
                .findFirst()
                .orElseGet(() -> recordsOf(name).findFirst().orElseThrow().created());
    }

    private Stream<Restrictions.Source> recordsOf(String name) {
        return recorded.stream()
                .flatMap(Restrictions::sources)
                .filter(source -> source.policy().equals(name));
    }

    private Optional<Sourced<HostnamePolicy.Block>> recordedBlock() {
        return recorded.stream()
                .flatMap(restrictions -> Stream.ofNullable(restrictions.block()))
                .filter(block -> inDoubt(block.policy()))
                .findFirst()
                .map(block -> new Sourced<>(
                        new HostnamePolicy.Block(line(block.reason()), block.by() == null ? null : line(block.by())),
                        block.policy()));
    }

    /** The recorded list stays while its policy, or the one that would replace it, is in doubt. */
    private Optional<Sourced<List<String>>> allowFrom() {
        Optional<Sourced<List<String>>> current = Sourced.first(specs(matching), HostnamePolicy.Spec::allowFrom);
        return recorded.stream()
                .flatMap(restrictions -> Stream.ofNullable(restrictions.allowFrom()))
                .filter(list ->
                        current.filter(winner -> inDoubt(winner.policy())).isPresent()
                                || (inDoubt(list.policy()) && !isOutranked(list.policy())))
                .filter(list -> current.filter(winner -> narrows(winner, list)).isEmpty())
                .findFirst()
                .map(list -> new Sourced<>(canonical(list.cidrs()), list.policy()))
                .or(() -> current);
    }

    /** Even an invalid policy may shut clients out, unless that would drop the record of another policy in doubt. */
    private boolean narrows(Sourced<List<String>> current, Restrictions.AllowList old) {
        List<Cidr> before =
                old.cidrs().stream().flatMap(text -> Cidr.parse(text).stream()).toList();
        return (current.policy().equals(old.policy()) || !inDoubt(old.policy()))
                && !current.value().isEmpty()
                && current.value().stream()
                        .flatMap(text -> Cidr.parse(text).stream())
                        .allMatch(range -> before.stream().anyMatch(wider -> wider.covers(range)));
    }

    /** Whether it still selects the hostname, and a policy of higher precedence has an allow-list. */
    private boolean isOutranked(String name) {
        return matching.stream().anyMatch(policy -> policy.meta().name().equals(name))
                && matching.stream()
                        .takeWhile(policy -> !policy.meta().name().equals(name))
                        .anyMatch(policy -> policy.spec().allowFrom() != null);
    }

    /** A binding may have been edited by hand, so its text and its CIDRs are checked again. */
    private static String line(String text) {
        return Text.line(text, HostnamePolicy.MAX_TEXT);
    }

    private static List<String> canonical(List<String> cidrs) {
        return cidrs.stream().flatMap(text -> Cidr.canonical(text).stream()).toList();
    }

    private boolean inDoubt(String name) {
        return unknown.isPresent()
                || cluster.policy(name)
                        .map(policy -> !policy.valid())
                        .orElseGet(() -> !recordsOf(name).allMatch(cluster::wasDeleted));
    }

    private static List<Sourced<HostnamePolicy.Spec>> specs(List<HostnamePolicy> policies) {
        return policies.stream()
                .map(policy -> new Sourced<>(policy.spec(), policy.meta().name()))
                .toList();
    }
}
