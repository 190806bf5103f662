package hostnameoperator.policy;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.HostnameSet;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.Restrictions;
import hostnameoperator.api.Selector;
import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Urgency;
import hostnameoperator.cluster.Watch;
import hostnameoperator.core.Bindings;
import hostnameoperator.core.Sites;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The kind with which staff change or restrict hostnames. */
public final class PolicyKinds {

    private static final Watch<HostnamePolicy> POLICY = Watch.of(
                    Kind.POLICY, PolicyDecoder::decode, change -> change.ofSpec() ? selectedBy(change) : Set.of())
            .indexedBy(HostnamePolicy::indexKeys)
            .withUrgency(Urgency.URGENT)
            .invalidIfHidden(PolicyKinds::invalid);

    public static final List<Watch<?>> ALL = List.of(POLICY);

    private PolicyKinds() {}

    private static Set<String> selectedBy(Change<HostnamePolicy> change) {
        ClusterView cluster = change.cluster();
        Set<Selector> selectors =
                change.versions().flatMap(version -> version.spec().selectors()).collect(toSet());
        List<Selector> patterns = Selector.patternsOf(change.versions().toList());
        boolean byNameOnly = selectors.stream().allMatch(each -> each.type() == Selector.Type.HOSTNAME);
        Stream<String> selected = byNameOnly
                ? selectors.stream().map(Selector::value)
                : cluster.hostnames().stream()
                        .filter(hostname -> PolicyResolver.selectorsOf(hostname, patterns, cluster).stream()
                                .anyMatch(selectors::contains));
        // An invalid policy may still restrict hostnames that it no longer selects.
        Stream<String> restricted = cluster.bindings().stream()
                .filter(binding -> binding.restrictedBy()
                        .map(Restrictions.Source::policy)
                        .anyMatch(change.meta().name()::equals))
                .map(binding -> Bindings.keyOf(binding, cluster));
        return Stream.concat(withGenerated(selected.toList(), cluster), restricted)
                .collect(toSet());
    }

    private static Stream<String> withGenerated(List<String> hostnames, ClusterView cluster) {
        HostnameSet undeclared = HostnameSet.of(hostnames.stream()
                .filter(hostname -> cluster.providerHosts(hostname).isEmpty())
                .toList());
        return Stream.of(
                        hostnames.stream(),
                        hostnames.stream()
                                .flatMap(hostname -> cluster.providerHosts(hostname).stream())
                                .flatMap(host -> Stream.ofNullable(host.declaration()))
                                .flatMap(new Sites(cluster)::generatedFor),
                        cluster.manifests().stream()
                                .filter(manifest -> manifest.listsAny(undeclared))
                                .flatMap(manifest ->
                                        cluster.hostnamesIn(manifest.meta().name()).stream()))
                .flatMap(names -> names);
    }

    private static HostnamePolicy invalid(HostnamePolicy policy, String hidden) {
        String problem = hidden + " cannot be read, because the CRD is from an earlier version";
        return new HostnamePolicy(
                policy.meta(),
                policy.spec(),
                Stream.concat(Stream.of(problem), policy.problems().stream()).toList(),
                policy.status());
    }
}
