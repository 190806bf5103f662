package hostnameoperator.serving;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Interner;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Labels;
import hostnameoperator.cluster.Pod;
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

    /** The key in the index for all Services that are not a lease's. Any other is under its namespace. */
    public static final String OUTSIDE_LEASES = "";

    static final Watch<Service> WATCH = Watch.of(KIND, Service::decode, Change::hostnamesInItsNamespace)
            .indexedBy(service -> List.of(service.isLeases() ? service.meta.namespace() : OUTSIDE_LEASES))
            .concerningAllIf(change -> change.versions().anyMatch(ProxyPods::mayBeSelectedBy)
                    && change.of(service -> List.of(service.selector, service.ports)))
            .inBackground();

    public static final int MAX_PORTS = 64;
    private static final int MAX_SELECTOR_LABELS = 16;

    /** Most leases have the same ports. */
    private static final Interner<List<Port>> SERVICE_PORTS = Interner.newWeakInterner();

    /** {@code target} is 0 if the target port is given by name. */
    public record Port(String name, int number, int target, String targetName) {}

    public static Service decode(Meta meta, ObjectNode object) {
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
                                        .intValue(),
                                port.path("targetPort").isTextual() ? Decoders.name(port.path("targetPort")) : ""))
                        .toList()),
                largeSelector || spec.path("ports").size() > MAX_PORTS,
                spec.path("type").asText().equals("ExternalName"));
    }

    boolean isLeases() {
        return LeaseId.isNamespace(meta.namespace());
    }

    boolean selects(Pod pod) {
        return !selector.isEmpty()
                && meta.namespace().equals(pod.meta().namespace())
                && pod.labels().known().entrySet().containsAll(selector.entrySet());
    }

    /** What a pod that it selects is known to be like. */
    Pod selectedPod() {
        return new Pod(
                meta,
                new Labels(selector, false),
                Pod.Network.UNKNOWN,
                new Pod.Status(Pod.State.NOT_RUNNING, "", meta.created()),
                "");
    }
}
