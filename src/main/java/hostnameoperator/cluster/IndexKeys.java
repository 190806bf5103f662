package hostnameoperator.cluster;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.resource.Document;
import java.util.List;
import java.util.stream.Stream;

/** The index keys that the questions of {@link ClusterView} rely on. */
public final class IndexKeys {
    private IndexKeys() {}

    public static List<String> of(ProviderHost host) {
        Stream<String> lease = Stream.ofNullable(host.declaration())
                .flatMap(declared -> Stream.concat(
                        Stream.of(inNamespace(declared.lease().namespace())),
                        Stream.of(declared.hostname())
                                .filter(GeneratedHostnames::hasForm)
                                .map(name -> under(GeneratedHostnames.domainOf(name)))));
        return Stream.concat(Stream.of(host.meta().name(), host.key()), lease)
                .distinct()
                .toList();
    }

    public static List<String> of(Document document) {
        return Stream.concat(
                        Stream.of(
                                document.meta().name(),
                                inNamespace(document.meta().namespace())),
                        document.claims().stream().map(claim -> claimOn(claim.hostname())))
                .distinct()
                .toList();
    }

    static String under(String domain) {
        return "*." + domain;
    }

    static String claimOn(String hostname) {
        return "/" + hostname;
    }

    /** The index key for a namespace. It cannot collide with a name, because names contain no slash. */
    public static String inNamespace(String namespace) {
        return namespace + "/";
    }

    /** For what the installation with this manifest namespace keeps in a Gateway's namespace. */
    public static String placedBy(String manifestNamespace) {
        return ":placed by " + manifestNamespace;
    }
}
