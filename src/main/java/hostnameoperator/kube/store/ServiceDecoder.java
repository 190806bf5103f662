package hostnameoperator.kube.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Interner;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.EndpointSlice;
import hostnameoperator.cluster.Service;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Decodes Services and EndpointSlices. Of those outside a lease's namespace, only the name is kept. */
public final class ServiceDecoder {
    private static final int MAX_SELECTOR_LABELS = 16;

    /** Most leases have the same ports. */
    private static final Interner<List<Service.Port>> SERVICE_PORTS = Interner.newWeakInterner();

    private static final Interner<Map<String, Integer>> SLICE_PORTS = Interner.newWeakInterner();

    private ServiceDecoder() {}

    public static Service service(Meta meta, ObjectNode object) {
        if (!LeaseId.isNamespace(meta.namespace())) {
            return new Service(meta, Map.of(), List.of(), true, false);
        }
        JsonNode spec = object.path("spec");
        boolean largeSelector = spec.path("selector").size() > MAX_SELECTOR_LABELS;
        return new Service(
                meta,
                largeSelector ? Map.of() : Decoders.labels(spec.path("selector")),
                SERVICE_PORTS.intern(Decoders.tcp(spec.path("ports"))
                        .limit(Service.MAX_PORTS)
                        .map(port -> new Service.Port(
                                Decoders.name(port.path("name")),
                                port.path("port").asInt(),
                                port.path(port.has("targetPort") ? "targetPort" : "port")
                                        .intValue()))
                        .toList()),
                largeSelector || spec.path("ports").size() > Service.MAX_PORTS,
                spec.path("type").asText().equals("ExternalName"));
    }

    public static EndpointSlice endpointSlice(Meta meta, ObjectNode object) {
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
}
