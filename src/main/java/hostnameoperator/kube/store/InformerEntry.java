package hostnameoperator.kube.store;

import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import io.kubernetes.client.common.KubernetesListObject;
import io.kubernetes.client.common.KubernetesObject;
import io.kubernetes.client.openapi.models.V1ListMeta;
import io.kubernetes.client.openapi.models.V1ObjectMeta;
import java.util.List;

/** Adapts one of our records to the interface that client-java's informer requires. */
record InformerEntry<T extends Resource>(T resource) implements KubernetesObject {
    @Override
    public V1ObjectMeta getMetadata() {
        Meta meta = resource.meta();
        return new V1ObjectMeta().namespace(meta.namespace()).name(meta.name()).resourceVersion(meta.resourceVersion());
    }

    @Override
    public String getApiVersion() {
        return resource.meta().kind().apiVersion();
    }

    @Override
    public String getKind() {
        return resource.meta().kind().toString();
    }

    /** The result of a list. */
    record All<T extends Resource>(Kind kind, List<InformerEntry<T>> entries, String resourceVersion)
            implements KubernetesListObject {
        @Override
        public V1ListMeta getMetadata() {
            return new V1ListMeta().resourceVersion(resourceVersion);
        }

        @Override
        public String getApiVersion() {
            return kind.apiVersion();
        }

        @Override
        public String getKind() {
            return kind + "List";
        }

        @Override
        public List<InformerEntry<T>> getItems() {
            return entries;
        }
    }
}
