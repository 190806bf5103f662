package hostnameoperator.plan.policy;

import static java.util.Comparator.comparing;

import hostnameoperator.akash.HostnameSet;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Restrictions;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.plan.Sites;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.stream.Stream;

/**
 * The selectors through which a generated hostname gets the block or the allow-list of its site's domains.
 *
 * @param recorded what its binding has recorded
 */
record SiteSelectors(ClusterView cluster, ProviderHost.Declaration declared, List<Restrictions> recorded) {
    Stream<HostnamePolicy.Selector> all() {
        var sites = new Sites(cluster);
        if (!sites.followsItsDomains(declared)) {
            return Stream.empty();
        }
        List<String> domains = sites.domainsOf(declared);
        List<HostnameSet> listed = sites.listedFor(declared);
        boolean complete =
                domains.size() >= listed.stream().mapToInt(HostnameSet::size).sum();
        return Stream.concat(
                domains.stream().flatMap(domain -> HostnamePolicy.Selector.of(domain, null).stream()),
                complete ? Stream.empty() : ofUndeclared(listed));
    }

    /**
     * A domain that the Manifest lists counts while its ProviderHost is missing. Only hashes are kept of those names,
     * so a policy that selects by domain counts only if it already did.
     */
    private Stream<HostnamePolicy.Selector> ofUndeclared(List<HostnameSet> listed) {
        return cluster.restrictingPolicies().stream()
                .sorted(comparing(HostnamePolicy::meta, Meta.OLDEST_FIRST))
                .flatMap(policy -> policy.spec().selectors().filter(selector -> switch (selector.type()) {
                    case HOSTNAME -> listed.stream().anyMatch(hosts -> hosts.contains(selector.value()));
                    case DOMAIN -> isRecorded(policy);
                    case OWNER -> false;
                }));
    }

    private boolean isRecorded(HostnamePolicy policy) {
        return recorded.stream()
                .flatMap(Restrictions::sources)
                .anyMatch(source -> source.policy().equals(policy.meta().name()));
    }
}
