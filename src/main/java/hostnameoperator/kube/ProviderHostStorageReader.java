package hostnameoperator.kube;

import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.ProviderHostStorage;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Permission;
import hostnameoperator.runtime.MonotonicClock;
import java.time.Instant;
import java.util.Optional;

/** Finds out whether ProviderHosts have vanished with their CRD or their namespace. It is not thread-safe. */
public final class ProviderHostStorageReader {
    private static final Permission GET_NAMESPACE = Permission.on(Kind.NAMESPACE, "", "get");

    private final MetadataReader reader;
    private final ClusterView cache;
    private final String namespace;

    public ProviderHostStorageReader(RestClient client, ClusterView cache, MonotonicClock clock) {
        this.reader = new MetadataReader(client, clock);
        this.cache = cache;
        this.namespace = cache.manifestNamespace();
    }

    public ProviderHostStorage read() throws RequestFailedException {
        Optional<Instant> created = reader.crdCreated(Kind.PROVIDER_HOST);
        boolean namespaceDeleted = cache.capabilities().canRead(Kind.NAMESPACE)
                ? watchShowsNamespaceDeleted()
                : reader.metadata(GET_NAMESPACE, Kind.NAMESPACE.apiPath(), namespace)
                        .filter(MetadataReader::isDeleted)
                        .isPresent();
        return new ProviderHostStorage(created.isEmpty(), created.orElse(Instant.EPOCH), namespaceDeleted);
    }

    /** Makes no request. */
    public boolean watchShowsNamespaceDeleted() {
        return cache.capabilities().canRead(Kind.NAMESPACE)
                && (cache.namespace(namespace).isEmpty() || cache.isTerminating(namespace));
    }
}
