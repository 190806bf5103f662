package hostnameoperator.serving;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Interner;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Watch;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Whether an EndpointSlice has a ready endpoint, and on which ports. The addresses are not kept.
 *
 * @param ports the number of each TCP port by name, up to {@link Service#MAX_PORTS}
 */
public record EndpointSlice(Meta meta, String service, boolean ready, Map<String, Integer> ports) implements Resource {
    public static final Kind KIND = new Kind(
            "discovery.k8s.io/v1", "EndpointSlice", "endpointslices", Kind.Scope.ALL_NAMESPACES, Kind.Role.WORKLOAD);

    static final Watch<EndpointSlice> WATCH = Watch.of(KIND, EndpointSlice::decode, EndpointSlice::affected)
            .indexedByNamespace()
            .inBackground();

    private static final Interner<Map<String, Integer>> SLICE_PORTS = Interner.newWeakInterner();

    /** Outside a lease's namespace, only the name is kept. */
    public static EndpointSlice decode(Meta meta, ObjectNode object) {
        if (!LeaseId.isNamespace(meta.namespace())) {
            return new EndpointSlice(meta, "", false, Map.of());
        }
        return new EndpointSlice(
                meta,
                Decoders.name(object.at("/metadata/labels").path("kubernetes.io/service-name"))
                        .intern(),
                // The API says that an endpoint without this condition is ready.
                object.path("endpoints")
                        .valueStream()
                        .anyMatch(endpoint -> endpoint.at("/conditions/ready").asBoolean(true)),
                SLICE_PORTS.intern(Decoders.tcp(object.path("ports"))
                        .limit(Service.MAX_PORTS)
                        .collect(Collectors.toUnmodifiableMap(
                                port -> Decoders.name(port.path("name")),
                                port -> port.path("port").asInt(),
                                (first, second) -> first))));
    }

    /** Its generation shows that a pod was replaced or restarted, even if an endpoint is ready before and after. */
    private static Set<String> affected(Change<EndpointSlice> change) {
        return change.ofSpec() ? change.hostnamesInItsNamespace() : Set.of();
    }
}
