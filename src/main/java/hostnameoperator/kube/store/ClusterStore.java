package hostnameoperator.kube.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.DocumentDecoder;
import hostnameoperator.cluster.Store;
import hostnameoperator.cluster.Watch;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.ListOptions;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import io.kubernetes.client.util.Threads;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** An informer for each {@link Watch}. It holds only what the API server has said. */
public final class ClusterStore implements Store {
    private static final Logger LOG = Logger.getLogger(ClusterStore.class.getName());

    private final RestClient client;
    private final String manifestNamespace;
    private final MonotonicClock clock;
    private final Timings.Informer timings;
    private final List<Kind> kinds;
    private final Map<Kind, InformerCache<?>> informers = new LinkedHashMap<>();

    /** Makes no request yet. */
    public ClusterStore(
            RestClient client,
            String manifestNamespace,
            List<Watch<?>> watches,
            MonotonicClock clock,
            Timings timings) {
        this(client, manifestNamespace, watches, Map.of(), clock, timings);
    }

    /** {@code narrowed} has the one namespace in which a kind is read, if the caller needs no other. */
    public ClusterStore(
            RestClient client,
            String manifestNamespace,
            List<Watch<?>> watches,
            Map<Kind, String> narrowed,
            MonotonicClock clock,
            Timings timings) {
        this.client = client;
        this.manifestNamespace = manifestNamespace;
        this.clock = clock;
        this.timings = timings.informer();
        this.kinds = Watch.routingKinds(watches);
        for (Watch<?> watch : watches) {
            String namespace =
                    narrowed.getOrDefault(watch.kind(), namespaceOf(watch.kind().scope()));
            informers.put(watch.kind(), new InformerCache<>(client, watch, namespace, clock, this.timings));
        }
    }

    /** The namespace in which a kind of this scope is watched, or empty for all namespaces. */
    public String namespaceOf(Kind.Scope scope) {
        return scope == Kind.Scope.MANIFEST_NAMESPACE ? manifestNamespace : "";
    }

    /** The kinds that routing waits for. */
    public List<Kind> kinds() {
        return kinds;
    }

    @Override
    public Optional<? extends Resource> get(Ref ref) {
        return informer(ref.kind()).get(ref);
    }

    @Override
    public List<? extends Resource> indexed(Kind kind, String key) {
        return informer(kind).indexed(key);
    }

    @Override
    public List<? extends Resource> all(Kind kind) {
        return informer(kind).all();
    }

    @Override
    public boolean any(Kind kind, Predicate<Resource> test) {
        return informer(kind).any(test);
    }

    @Override
    public boolean hasSynced(Kind kind) {
        return informer(kind).hasSynced();
    }

    /** Whether each kind that routing waits for has synced. */
    public boolean hasSynced() {
        return kinds.stream().allMatch(this::hasSynced);
    }

    @Override
    public Optional<Capabilities.Unavailability> unavailability(Kind kind) {
        return Optional.ofNullable(informers.get(kind)).flatMap(InformerCache::unavailability);
    }

    /** Lists each kind that routing waits for once, for a command that does not watch. */
    public void load() throws ClusterAccessException {
        for (Kind kind : informers.keySet()) {
            if (kinds.contains(kind)) {
                informer(kind).load(List.of(ListOptions.ALL));
            }
        }
    }

    /** The same for some objects of each kind. The ProviderHosts come first, and then all other kinds at once. */
    public void load(Function<Kind, List<ListOptions>> parts) throws ClusterAccessException {
        informer(Kind.PROVIDER_HOST).load(parts.apply(Kind.PROVIDER_HOST));
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Future<?>> loads = new ArrayList<>();
            kinds.forEach(kind -> loads.add(threads.submit(() -> {
                informer(kind).load(parts.apply(kind));
                return kind;
            })));
            for (Future<?> load : loads) {
                load.get();
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof ClusterAccessException cause) {
                throw cause;
            }
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClusterAccessException("Interrupted while reading the cluster.");
        } finally {
            threads.shutdown();
        }
    }

    /** The same for the kinds in the background. A list that fails makes its kind unavailable. */
    public void loadBackground() {
        informers.keySet().stream()
                .filter(kind -> !kinds.contains(kind))
                .forEach(kind -> informer(kind).tryToLoad());
    }

    /** Starts the informers. client-java has only one setting for their threads, so it applies to the whole JVM. */
    public void start(ClusterListener routing, ClusterListener background, ThreadFactory threads) {
        Threads.setDefaultThreadFactory(threads);
        informers.forEach((kind, informer) -> informer.start(kinds.contains(kind) ? routing : background));
    }

    public void stop() {
        client.cancelAll();
        informers.values().forEach(InformerCache::stop);
    }

    /** A permission or a CRD may have arrived while other kinds were syncing. Such a kind must sync as well. */
    public void recheckUnavailableKinds() {
        kinds.forEach(kind -> informer(kind).recheckUnavailability());
    }

    public List<Kind> unavailableKinds() {
        return informers.keySet().stream()
                .filter(kind -> unavailability(kind).isPresent())
                .toList();
    }

    /** Ends the pause before the next list of a kind that is unavailable. */
    public void listSoon(Kind kind) {
        informer(kind).listSoon();
    }

    /** Empty if the kind is unavailable. */
    public Optional<WatchHealth> health(Kind kind) {
        return informer(kind).health();
    }

    /** Since when each watch is down. One in the background counts only if it has worked. */
    public Stream<Instant> downSince() {
        return informers.keySet().stream()
                .filter(kind -> kinds.contains(kind) || hasSynced(kind))
                .flatMap(kind -> health(kind).flatMap(WatchHealth::downSince).stream());
    }

    /** Reads one object from the API server, and updates the store with it. */
    public void refresh(Ref ref) throws RequestFailedException {
        informer(ref.kind()).refresh(ref);
    }

    /** Finds the objects that the watch has missed. */
    public void refreshAll(Kind kind) throws RequestFailedException {
        informer(kind).refreshAll();
    }

    /** Reads all of an object that is stored in part, without storing it. Empty if it is gone or the request fails. */
    public Optional<Document> readWhole(Ref ref) {
        try {
            return client.find(client.url(ref))
                    .map(object -> DocumentDecoder.whole(Decoders.meta(ref.kind(), object), (ObjectNode) object));
        } catch (RequestFailedException e) {
            LOG.warning("Reading " + ref + " failed: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** Makes the response to a write visible before the watch reports it. */
    public Meta recordWrite(Kind kind, JsonNode response) {
        return informer(kind).recordWrite(response).meta();
    }

    /** Adds an object that is not in the cluster, for a command that previews it. */
    public void assume(Kind kind, JsonNode object) {
        informer(kind).assume(object);
    }

    public void recordDelete(Meta meta) {
        informer(meta.kind()).recordDelete(meta);
    }

    /** Drops the recorded writes that the watches should have reported long ago. */
    public void expireMutations(ClusterListener routing, ClusterListener background) {
        Instant before = clock.now().minus(timings.mutationTtl());
        informers.forEach(
                (kind, informer) -> informer.expireMutations(before, kinds.contains(kind) ? routing : background));
    }

    private InformerCache<?> informer(Kind kind) {
        return requireNonNull(informers.get(kind));
    }
}
