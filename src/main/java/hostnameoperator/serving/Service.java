package hostnameoperator.serving;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Interner;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Watch;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Map;

/**
 * The parts of a Service that decide where a request goes.
 *
 * @param ports the TCP ports, up to {@link #MAX_PORTS}
 * @param truncated whether ports or the selector were left out, because they exceed a limit
 * @param externalName whether it is an alias for a DNS name, and so has no endpoints
 */
public record Service(
        Meta meta, Map<String, String> selector, List<Port> ports, boolean truncated, boolean externalName)
        implements Resource {
    public static final Kind KIND =
            new Kind("v1", "Service", "services", Kind.Scope.ALL_NAMESPACES, Kind.Role.WORKLOAD);

    static final Watch<Service> WATCH = Watch.of(KIND, Service::decode, Change::hostnamesInItsNamespace)
            .indexedByNamespace()
            .inBackground();

    public static final int MAX_PORTS = 64;
    private static final int MAX_SELECTOR_LABELS = 16;

    /** Most leases have the same ports. */
    private static final Interner<List<Port>> SERVICE_PORTS = Interner.newWeakInterner();

    /** {@code target} is 0 if the target port is given by name. */
    public record Port(String name, int number, int target) {}

    /** Outside a lease's namespace, only the name is kept. */
    public static Service decode(Meta meta, ObjectNode object) {
        if (!LeaseId.isNamespace(meta.namespace())) {
            return new Service(meta, Map.of(), List.of(), true, false);
        }
        JsonNode spec = object.path("spec");
        boolean largeSelector = spec.path("selector").size() > MAX_SELECTOR_LABELS;
        return new Service(
                meta,
                largeSelector ? Map.of() : Decoders.labels(spec.path("selector")),
                SERVICE_PORTS.intern(Decoders.tcp(spec.path("ports"))
                        .limit(MAX_PORTS)
                        .map(port -> new Port(
                                Decoders.name(port.path("name")),
                                port.path("port").asInt(),
                                port.path(port.has("targetPort") ? "targetPort" : "port")
                                        .intValue()))
                        .toList()),
                largeSelector || spec.path("ports").size() > MAX_PORTS,
                spec.path("type").asText().equals("ExternalName"));
    }
}
