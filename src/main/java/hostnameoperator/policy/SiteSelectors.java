package hostnameoperator.policy;

import static java.util.Comparator.comparing;

import hostnameoperator.akash.HostnameSet;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Restrictions;
import hostnameoperator.api.Selector;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.core.Sites;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The selectors through which a generated hostname gets the block or the allow-list of its site's domains. */
record SiteSelectors(List<String> domains, List<Selector> undeclared, List<Selector> patterns) {
    static final SiteSelectors NONE = new SiteSelectors(List.of(), List.of(), List.of());

    /**
     * A domain that the Manifest lists counts while its ProviderHost is missing. Only hashes are kept of those names,
     * so it must be one that a policy names, or that the binding has {@code recorded}.
     */
    static SiteSelectors of(ProviderHost.Declaration declared, List<Restrictions> recorded, ClusterView cluster) {
        var sites = new Sites(cluster);
        if (!sites.followsItsDomains(declared)) {
            return NONE;
        }
        List<String> domains = sites.domainsOf(declared);
        HostnameSet listed = sites.listedFor(declared);
        if (domains.stream().filter(listed::contains).count() >= listed.size()) {
            return new SiteSelectors(domains, List.of(), cluster.patterns());
        }
        Stream<String> remembered = recorded.stream()
                .flatMap(restrictions -> Stream.ofNullable(restrictions.inheritedFrom()))
                .flatMap(List::stream)
                .filter(listed::contains);
        return new SiteSelectors(
                Stream.concat(domains.stream(), remembered).distinct().sorted().toList(),
                cluster.restrictingPolicies().stream()
                        .sorted(comparing(HostnamePolicy::meta, Meta.OLDEST_FIRST))
                        .flatMap(policy -> policy.spec().selectors())
                        .filter(selector ->
                                selector.type() == Selector.Type.HOSTNAME && listed.contains(selector.value()))
                        .toList(),
                cluster.patterns());
    }

    Stream<Selector> all() {
        return Stream.concat(
                domains.stream().flatMap(domain -> Selector.of(domain, null, patterns).stream()), undeclared.stream());
    }

    Optional<String> domainSelectedBy(HostnamePolicy policy) {
        return domains.stream()
                .filter(domain -> policy.spec().selectors().anyMatch(Selector.of(domain, null, patterns)::contains))
                .findFirst();
    }
}
