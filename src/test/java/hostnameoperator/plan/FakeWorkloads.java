package hostnameoperator.plan;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.EndpointSlice;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.Service;
import hostnameoperator.cluster.WorkloadView;
import hostnameoperator.core.Need;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.serving.PodList;
import hostnameoperator.serving.Probe;
import hostnameoperator.serving.ProbeResult;
import hostnameoperator.serving.ServingInputs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Services, endpoints and pods in memory. Each lease has a healthy service {@code web} until a test changes that. */
public final class FakeWorkloads implements WorkloadView {
    public final Map<String, List<Service>> services = new HashMap<>();
    public final Map<String, List<EndpointSlice>> endpointSlices = new HashMap<>();
    public final Map<String, Capabilities.Unavailability> unavailableByPlural = new HashMap<>();
    public final List<Pod> proxyPods = new ArrayList<>();
    public boolean synced = true;

    /** The answer to each query for pods, or null while there is none. */
    public PodList pods = new PodList(List.of(), null);

    public boolean probing;

    /** Null while there is no result. */
    public ProbeResult probed;

    ServingInputs inputs(ClusterView cluster) {
        return new ServingInputs(cluster, this, probing);
    }

    Optional<?> latest(Need<?> need) {
        return Optional.ofNullable(need instanceof Probe ? probed : pods);
    }

    @Override
    public boolean hasSynced(Kind kind) {
        return synced;
    }

    @Override
    public Optional<Capabilities.Unavailability> unavailability(Kind kind) {
        return Optional.ofNullable(unavailableByPlural.get(kind.plural()));
    }

    @Override
    public List<Service> services(String namespace) {
        var healthy = new Service(
                meta(Kind.SERVICE, namespace),
                Map.of("akash.network/manifest-service", "web"),
                List.of(new Service.Port("http", 80, 8080)),
                false,
                false);
        return services.getOrDefault(namespace, List.of(healthy));
    }

    @Override
    public List<EndpointSlice> endpointSlices(String namespace) {
        var healthy = new EndpointSlice(meta(Kind.ENDPOINT_SLICE, namespace), "web", true, Map.of("http", 8080));
        return endpointSlices.getOrDefault(namespace, List.of(healthy));
    }

    @Override
    public List<Pod> proxyPods() {
        return proxyPods;
    }

    private static Meta meta(Kind kind, String namespace) {
        return new Meta(new Ref(kind, namespace, "web"), "web", "1", 1, Instant.EPOCH, false);
    }
}
