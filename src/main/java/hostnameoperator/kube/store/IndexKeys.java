package hostnameoperator.kube.store;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.akash.ProviderHost;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.resource.Document;
import java.util.List;
import java.util.stream.Stream;

/** The keys under which the informers index an object. */
final class IndexKeys {
    private IndexKeys() {}

    static List<String> of(ProviderHost host) {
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

    static List<String> of(Document document) {
        return Stream.concat(
                        Stream.of(
                                document.meta().name(),
                                inNamespace(document.meta().namespace())),
                        document.claims().stream().map(claim -> claimOn(claim.hostname())))
                .distinct()
                .toList();
    }

    static List<String> of(HostnameRecord record) {
        return record.spec().holders().stream()
                .limit(1)
                .map(HostnameRecord.Holder::owner)
                .toList();
    }

    static String under(String domain) {
        return "*." + domain;
    }

    static String claimOn(String hostname) {
        return "/" + hostname;
    }

    /** The index key for a namespace. It cannot collide with a name, because names contain no slash. */
    static String inNamespace(String namespace) {
        return namespace + "/";
    }
}
