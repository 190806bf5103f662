package hostnameoperator.proxy;

import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.DocumentDecoder;
import hostnameoperator.cluster.IndexKeys;
import hostnameoperator.cluster.Watch;
import hostnameoperator.core.DocumentChanges;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The policies and filters of every Gateway implementation. */
public final class ProxyKinds {

    public static final List<Watch<?>> ALL = GatewayImplementations.all().stream()
            .flatMap(each -> Stream.concat(each.kinds().stream(), each.policyKinds().stream()))
            .<Watch<?>>map(ProxyKinds::watch)
            .toList();

    private ProxyKinds() {}

    private static Watch<Document> watch(Kind kind) {
        return Watch.of(kind, DocumentDecoder::forCache, ProxyKinds::affected)
                .indexedBy(IndexKeys::of)
                .withUrgency(DocumentChanges::urgencyBesideRoute);
    }

    /** A policy in a Gateway's namespace may apply to every route. */
    private static Set<String> affected(Change<Document> change) {
        boolean atGateway = change.cluster().gateways().stream()
                .anyMatch(gateway ->
                        gateway.meta().namespace().equals(change.meta().namespace()));
        return atGateway && change.ofSpec() ? change.cluster().hostnames() : DocumentChanges.attachedTo(change);
    }
}
