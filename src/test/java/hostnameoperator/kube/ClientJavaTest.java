package hostnameoperator.kube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kubernetes.client.informer.cache.Cache;
import io.kubernetes.client.informer.cache.Caches;
import io.kubernetes.client.informer.cache.DeltaFIFO;
import io.kubernetes.client.openapi.JSON;
import io.kubernetes.client.openapi.models.V1Ingress;
import io.kubernetes.client.openapi.models.V1ObjectMeta;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Faults of client-java that we work around. When one of these fails after an upgrade, the workaround can go. */
class ClientJavaTest {
    @Test
    void itsModelsThrowOnAFieldThatTheyDoNotKnow() {
        assertThatThrownBy(() -> JSON.deserialize("{\"spec\": {\"fromTheFuture\": 1}}", V1Ingress.class))
                .hasMessageContaining("fromTheFuture");
    }

    @Test
    void aNewListDoesNotDeleteAnObjectThatIsStillInTheBacklog() throws InterruptedException {
        var backlog = new DeltaFIFO(Caches::deletionHandlingMetaNamespaceKeyFunc, new Cache<>());
        backlog.add(new V1Ingress().metadata(new V1ObjectMeta().name("gone").resourceVersion("1")));

        backlog.replace(List.of(), "2");

        assertThat(backlog.pop(deltas -> {}).getLast().getLeft()).isEqualTo(DeltaFIFO.DeltaType.Added);
    }
}
