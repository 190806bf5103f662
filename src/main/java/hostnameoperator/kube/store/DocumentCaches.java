package hostnameoperator.kube.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;

/** The informers of the kinds that are cached as JSON: routes, policies, filters, Certificates and ListenerSets. */
final class DocumentCaches {
    private final Map<Kind, InformerCache<Document>> byKind = new HashMap<>();
    private final List<Kind> extensionKinds = new ArrayList<>();

    /** For each kind, the route that {@link #hasLeaseRoutes} found last, so that it rarely has to search. */
    private final Map<Kind, Ref> lastLeaseRoute = new ConcurrentHashMap<>();

    void put(Kind kind, InformerCache<Document> informer) {
        byKind.put(kind, informer);
        if (kind.role() == Kind.Role.EXTENSION) {
            extensionKinds.add(kind);
        }
    }

    InformerCache<Document> of(Kind kind) {
        return requireNonNull(byKind.get(kind));
    }

    List<Document> indexed(List<Kind> kinds, String value) {
        return kinds.stream().flatMap(kind -> of(kind).indexed(value).stream()).toList();
    }

    List<Document> extensions(String value) {
        return indexed(extensionKinds, value);
    }

    boolean hasLeaseRoutes(Kind kind) {
        InformerCache<Document> routes = of(kind);
        Optional<Document> found = Optional.ofNullable(lastLeaseRoute.get(kind))
                .flatMap(routes::get)
                .filter(Document::hasLeaseLabels)
                .or(() -> routes.all().stream().filter(Document::hasLeaseLabels).findFirst());
        found.ifPresent(route -> lastLeaseRoute.put(kind, route.meta().ref()));
        return found.isPresent();
    }

    static Optional<Document> readWhole(RestClient client, Ref ref) {
        try {
            return client.find(client.url(ref))
                    .map(object -> DocumentDecoder.whole(Decoders.meta(ref.kind(), object), (ObjectNode) object));
        } catch (RequestFailedException e) {
            Logger.getLogger(ClusterCache.class.getName()).warning("Reading " + ref + " failed: " + e.getMessage());
            return Optional.empty();
        }
    }
}
