package hostnameoperator.kube.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.EndpointSlice;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.Service;
import hostnameoperator.cluster.WorkloadView;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The informers for Services, EndpointSlices and the proxies' pods. Tenants' pods are read only on request. */
public final class WorkloadCache implements WorkloadView {
    private final RestClient client;
    private final MonotonicClock clock;
    private final Timings.Informer timings;
    private final Map<Kind, InformerCache<?>> informers = new LinkedHashMap<>();
    private final InformerCache<Service> services;
    private final InformerCache<EndpointSlice> endpointSlices;
    private final List<InformerCache<Pod>> proxyPods;
    private final Set<Kind> failedToLoad = ConcurrentHashMap.newKeySet();

    /**
     * Makes no request yet.
     *
     * @param leaseNamespace the one namespace whose Services are needed, or empty for all
     * @param proxyPodKinds one for each label of a proxy, because a label selector cannot say "or"
     */
    public WorkloadCache(
            RestClient client, String leaseNamespace, List<Kind> proxyPodKinds, MonotonicClock clock, Timings timings) {
        this.client = client;
        this.clock = clock;
        this.timings = timings.informer();
        services = add(Kind.SERVICE, leaseNamespace, ServiceDecoder::service);
        endpointSlices = add(Kind.ENDPOINT_SLICE, leaseNamespace, ServiceDecoder::endpointSlice);
        proxyPods = proxyPodKinds.stream()
                .map(kind -> add(kind, "", PodDecoder::decode))
                .toList();
    }

    private <T extends Resource> InformerCache<T> add(
            Kind kind, String namespace, BiFunction<Meta, ObjectNode, T> decoder) {
        var source = new ResourceSource<>(client, kind, namespace, decoder, clock, timings);
        var informer =
                new InformerCache<T>(source, object -> List.of(object.meta().namespace()), clock, timings);
        informers.put(kind, informer);
        return informer;
    }

    /** Lists each kind once, for a command that does not watch. A list that fails makes its kind unavailable. */
    public void load() {
        informers.forEach((kind, informer) -> {
            try {
                informer.load();
            } catch (ClusterAccessException e) {
                failedToLoad.add(kind);
            }
        });
    }

    public void start(ClusterListener listener) {
        informers.values().forEach(informer -> informer.start(listener));
    }

    public void stop() {
        informers.values().forEach(InformerCache::stop);
    }

    /** Drops the records of deleted objects, which the watches have long caught up with. */
    public void expireMutations(ClusterListener listener) {
        Instant before = clock.now().minus(timings.mutationTtl());
        informers.values().forEach(informer -> informer.expireMutations(before, listener));
    }

    public List<Kind> unavailableKinds() {
        return informers.keySet().stream()
                .filter(kind -> unavailability(kind).isPresent())
                .toList();
    }

    /** Ends the pause before the next list of each kind that is unavailable. */
    public void listSoon() {
        unavailableKinds().forEach(kind -> requireNonNull(informers.get(kind)).listSoon());
    }

    /** Since when each watch that has worked is down. */
    public Stream<Instant> downSince() {
        return informers.values().stream()
                .filter(InformerCache::hasSynced)
                .flatMap(informer -> informer.health().flatMap(WatchHealth::downSince).stream());
    }

    @Override
    public boolean hasSynced(Kind kind) {
        return failedToLoad.contains(kind)
                || requireNonNull(informers.get(kind)).hasSynced();
    }

    @Override
    public Optional<Capabilities.Unavailability> unavailability(Kind kind) {
        return failedToLoad.contains(kind)
                ? Optional.of(Capabilities.Unavailability.FAILING)
                : Optional.ofNullable(informers.get(kind)).flatMap(InformerCache::unavailability);
    }

    @Override
    public List<Service> services(String leaseNamespace) {
        return services.indexed(leaseNamespace);
    }

    @Override
    public List<EndpointSlice> endpointSlices(String leaseNamespace) {
        return endpointSlices.indexed(leaseNamespace);
    }

    @Override
    public List<Pod> proxyPods() {
        return proxyPods.stream()
                .flatMap(informer -> informer.all().stream())
                .filter(pod -> !LeaseId.isNamespace(pod.meta().namespace()))
                .toList();
    }
}
