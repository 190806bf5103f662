package hostnameoperator.core;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.akash.Manifest;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.IndexKeys;
import hostnameoperator.cluster.Urgency;
import hostnameoperator.cluster.Watch;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The kinds that say which hostnames there are, and for which lease. */
public final class CoreKinds {

    private static final Watch<ProviderHost> PROVIDER_HOST = Watch.of(
                    Kind.PROVIDER_HOST,
                    ProviderHostDecoder::decode,
                    change -> named(change, host -> namedBy(host, change.cluster())))
            .indexedBy(IndexKeys::of)
            .withUrgency((change, hostname) -> Urgency.urgentIf(change.of(ProviderHost::revision)));

    private static final Watch<Manifest> MANIFEST = Watch.of(
                    Kind.MANIFEST,
                    ManifestDecoder::decode,
                    change -> change.cluster().hostnamesIn(change.meta().name()))
            .withUrgency(Urgency.URGENT);

    public static final Watch<HostnameBinding> BINDING = Watch.of(
                    Kind.BINDING,
                    BindingDecoder::decode,
                    change -> named(change, binding -> namedBy(binding, change.cluster())))
            .indexedBy(HostnameBinding::hostnames);

    public static final List<Watch<?>> ALL = List.of(PROVIDER_HOST, MANIFEST, BINDING);

    private CoreKinds() {}

    /**
     * The hostnames that either version names, and those whose bindings list them. A binding whose hostname was edited
     * waits until the route of its former hostname is deleted.
     */
    public static <T extends Resource> Set<String> named(Change<T> change, Function<T, Stream<String>> names) {
        ClusterView cluster = change.cluster();
        return change.versions()
                .flatMap(names)
                .flatMap(hostname -> Stream.concat(
                        Stream.of(hostname),
                        cluster.bindings(hostname).stream().map(binding -> Bindings.keyOf(binding, cluster))))
                .collect(toSet());
    }

    private static Stream<String> namedBy(ProviderHost host, ClusterView cluster) {
        String name = host.meta().name();
        return Stream.of(
                        Stream.of(name, host.key()),
                        cluster.binding(name).stream().flatMap(binding -> namedBy(binding, cluster)),
                        Stream.ofNullable(host.declaration()).flatMap(new Sites(cluster)::dependentsOf))
                .flatMap(names -> names);
    }

    private static Stream<String> namedBy(HostnameBinding binding, ClusterView cluster) {
        return Stream.concat(binding.hostnames().stream(), Stream.of(Bindings.keyOf(binding, cluster)));
    }
}
