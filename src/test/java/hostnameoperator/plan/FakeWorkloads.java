package hostnameoperator.plan;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.Store;
import hostnameoperator.core.Need;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import hostnameoperator.serving.EndpointSlice;
import hostnameoperator.serving.PodList;
import hostnameoperator.serving.Probe;
import hostnameoperator.serving.ProbeResult;
import hostnameoperator.serving.Probing;
import hostnameoperator.serving.Service;
import hostnameoperator.serving.ServingInputs;
import hostnameoperator.serving.ServingKinds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Services, endpoints and pods in memory. Each lease has a healthy service {@code web} until a test changes that. */
public final class FakeWorkloads implements Store {
    public final Map<String, List<Service>> services = new HashMap<>();
    public final Map<String, List<EndpointSlice>> endpointSlices = new HashMap<>();
    public final Map<String, Capabilities.Unavailability> unavailableByPlural = new HashMap<>();
    public final List<Pod> proxyPods = new ArrayList<>();
    public boolean synced = true;
    public long endpointsGeneration = 1;

    /** The answer to each query for pods, or null while there is none. */
    public PodList pods = new PodList(List.of(), null);

    public final List<Pod> controllerPods = new ArrayList<>();
    public Probing probing = Probing.Mode.OFF;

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
    public Optional<? extends Resource> get(Ref ref) {
        return indexed(ref.kind(), ref.namespace()).stream()
                .filter(object -> object.meta().ref().equals(ref))
                .findFirst();
    }

    @Override
    public List<? extends Resource> indexed(Kind kind, String namespace) {
        return kind == Service.KIND ? services(namespace) : endpointSlices(namespace);
    }

    /** One of the watches for proxies stands for all. */
    @Override
    public List<? extends Resource> all(Kind kind) {
        return kind == ServingKinds.PROXY_PODS.get(0).kind()
                ? proxyPods
                : kind.labelSelector().startsWith("control-plane") ? controllerPods : List.of();
    }

    public List<Service> services(String namespace) {
        var healthy = new Service(
                meta(Service.KIND, namespace),
                Map.of("akash.network/manifest-service", "web"),
                List.of(new Service.Port("http", 80, 8080, "")),
                false,
                false);
        return services.getOrDefault(
                namespace, namespace.equals(Service.OUTSIDE_LEASES) ? List.of() : List.of(healthy));
    }

    public List<EndpointSlice> endpointSlices(String namespace) {
        var healthy = new EndpointSlice(meta(EndpointSlice.KIND, namespace), "web", true, Map.of("http", 8080));
        return endpointSlices.getOrDefault(namespace, List.of(healthy));
    }

    private Meta meta(Kind kind, String namespace) {
        return new Meta(new Ref(kind, namespace, "web"), "web", "1", endpointsGeneration, Instant.EPOCH, false);
    }
}
