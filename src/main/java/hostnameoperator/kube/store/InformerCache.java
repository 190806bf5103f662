package hostnameoperator.kube.store;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Watch;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.ListOptions;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import io.kubernetes.client.informer.ResourceEventHandler;
import io.kubernetes.client.informer.SharedIndexInformer;
import io.kubernetes.client.informer.cache.Cache;
import io.kubernetes.client.informer.cache.DeltaFIFO;
import io.kubernetes.client.informer.impl.DefaultSharedIndexInformer;
import io.kubernetes.client.util.Threads;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The objects of one kind: an informer's cache, overlaid with our own writes and live reads. */
final class InformerCache<T extends Resource> {
    private static final Logger LOG = Logger.getLogger(InformerCache.class.getName());

    private final ResourceSource<T> source;
    private final Function<T, List<String>> index;
    private final MonotonicClock clock;
    private final Timings.Informer timings;
    private final IndexedCache<T> cache;
    private final MutationCache<T> mutations;

    /** A permit ends the pause before the next list. */
    private final Semaphore wakeUp = new Semaphore(0);

    private volatile @Nullable SharedIndexInformer<InformerEntry<T>> informer;
    private volatile Optional<Capabilities.Unavailability> unavailability = Optional.empty();
    private volatile boolean synced;

    /** The object that {@link #any} found last, so that it rarely has to search. */
    private volatile Optional<Ref> lastFound = Optional.empty();

    InformerCache(RestClient client, Watch<T> watch, String namespace, MonotonicClock clock, Timings.Informer timings) {
        this.source = new ResourceSource<>(client, watch, namespace, clock, timings);
        this.index = watch.index();
        this.clock = clock;
        this.timings = timings;
        this.mutations = new MutationCache<>(clock);
        this.cache = new IndexedCache<>(watch.kind(), index);
    }

    /** Fills the cache once, for a command that does not watch. */
    void load(List<ListOptions> parts) throws ClusterAccessException {
        for (int attempt = 1; !synced; attempt++) {
            try {
                for (ListOptions part : parts) {
                    source.list(part).entries().forEach(cache::add);
                }
                synced = true;
            } catch (RequestFailedException e) {
                Capabilities.Unavailability claimed =
                        source.unavailability(e).orElseThrow(() -> new ClusterAccessException(source.explain(e)));
                UnavailabilityCheck.Result result = source.verify(claimed);
                if (result == UnavailabilityCheck.Result.UNCONFIRMED && attempt > 1) {
                    throw new ClusterAccessException(source.explain(e));
                }
                if (result == UnavailabilityCheck.Result.CONFIRMED || attempt > 1) {
                    unavailability = Optional.of(claimed);
                    synced = true;
                }
            }
        }
    }

    void tryToLoad() {
        try {
            load(List.of(ListOptions.ALL));
        } catch (ClusterAccessException e) {
            unavailability = Optional.of(Capabilities.Unavailability.FAILING);
            synced = true;
        }
    }

    /** If the kind is no longer forbidden or missing, the cache counts as not synced, and it is listed at once. */
    void recheckUnavailability() {
        Optional<Capabilities.Unavailability> claimed = unavailability;
        if (claimed.filter(why -> why != Capabilities.Unavailability.FAILING)
                .filter(why -> source.verifyAgain(why) == UnavailabilityCheck.Result.UNCONFIRMED)
                .isPresent()) {
            synchronized (this) {
                synced = !unavailability.equals(claimed);
            }
            wakeUp.release();
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The informer needs a class, and InformerEntry is generic.
    void start(ClusterListener listener) {
        source.fallBackOn(this::get);
        var deltas = new DeltaFIFO(IndexedCache::key, cache);
        var handler = new Handler(listener, deltas);
        var started = new DefaultSharedIndexInformer<>(
                (Class<InformerEntry<T>>) (Class) InformerEntry.class,
                new PagingListerWatcher<>(source, handler, clock, timings),
                0,
                deltas,
                (Cache<InformerEntry<T>>) (Cache) cache,
                (type, error) -> logWatchError(error));
        started.addEventHandler(handler);
        informer = started;
        started.run();
    }

    private void logWatchError(Throwable error) {
        if (!(error instanceof RelistException) && informer != null) {
            LOG.log(Level.WARNING, "The watch on " + source.kind().resource() + " failed. Restarting it.", error);
        }
    }

    void listSoon() {
        wakeUp.release();
    }

    void stop() {
        SharedIndexInformer<InformerEntry<T>> running = informer;
        informer = null;
        if (running != null) {
            running.stop();
        }
    }

    /** Whether the first list has finished, or has shown that the kind is unavailable. */
    boolean hasSynced() {
        return synced;
    }

    Optional<Capabilities.Unavailability> unavailability() {
        return unavailability;
    }

    Optional<WatchHealth> health() {
        return Optional.of(source.health()).filter(unused -> unavailability.isEmpty());
    }

    Optional<T> get(Ref ref) {
        return mutations.overlay(ref, () -> cache.find(ref));
    }

    List<T> indexed(String value) {
        return mutations.overlay(() -> cache.indexed(value), keys -> keys.contains(value));
    }

    List<T> all() {
        return mutations.overlay(cache::all, keys -> true);
    }

    boolean any(Predicate<Resource> test) {
        Optional<T> found = lastFound
                .flatMap(this::get)
                .filter(test)
                .or(() -> all().stream().filter(test).findFirst());
        found.ifPresent(object -> lastFound = Optional.of(object.meta().ref()));
        return found.isPresent();
    }

    /** Records the API server's response to a write. */
    T recordWrite(JsonNode response) {
        T resource = source.decodeOnce(response);
        put(resource);
        return resource;
    }

    /** Replaces the listed object of this name. No watch may be running. */
    void assume(JsonNode object) {
        cache.add(new InformerEntry<>(source.decode(object)));
    }

    void recordDelete(Meta meta) {
        get(meta.ref()).filter(known -> known.meta().uid().equals(meta.uid())).ifPresent(mutations::markDeleted);
    }

    /** Reads one object from the API server. */
    void refresh(Ref ref) throws RequestFailedException {
        Optional<T> known = get(ref);
        source.get(ref).ifPresentOrElse(this::put, () -> known.ifPresent(mutations::markNotFound));
    }

    /** Reads new and changed objects from the API server. */
    void refreshAll() throws RequestFailedException {
        source.list().entries().forEach(entry -> put(entry.resource()));
    }

    private void put(T resource) {
        mutations.put(resource, index.apply(resource));
        // The watch event may have arrived before the response.
        cache.find(resource.meta().ref()).ifPresent(mutations::observed);
    }

    /** Drops the writes and live reads that were recorded before the given time. */
    void expireMutations(Instant before, ClusterListener listener) {
        mutations.expire(before).forEach(listener::onMutationExpired);
    }

    private final class Handler implements ResourceEventHandler<InformerEntry<T>>, PagingListerWatcher.Informer {
        private final ClusterListener listener;
        private final DeltaFIFO deltas;

        Handler(ClusterListener listener, DeltaFIFO deltas) {
            this.listener = listener;
            this.deltas = deltas;
        }

        @Override
        public void onAdd(InformerEntry<T> added) {
            mutations.observed(added.resource());
            listener.onChange(added.resource(), null);
        }

        @Override
        public void onUpdate(InformerEntry<T> before, InformerEntry<T> after) {
            mutations.observed(after.resource());
            if (!before.equals(after)) {
                listener.onChange(after.resource(), before.resource());
            }
        }

        @Override
        public void onDelete(InformerEntry<T> deleted, boolean finalStateUnknown) {
            mutations.markDeleted(deleted.resource());
            listener.onDelete(deleted.resource());
        }

        @Override
        public boolean hasPendingDeltas() {
            return !deltas.listKeys().isEmpty();
        }

        @Override
        public void sleep(Duration time) throws InterruptedException {
            if (wakeUp.tryAcquire(time.toMillis(), TimeUnit.MILLISECONDS)) {
                wakeUp.drainPermits();
            }
        }

        @Override
        public void inBackground(Runnable task) {
            Threads.threadFactory("version-check-%d").newThread(task).start();
        }

        @Override
        public void onListed(Optional<Capabilities.Unavailability> result) {
            expireMutations(clock.now(), listener);
            boolean changed;
            synchronized (InformerCache.this) {
                changed = !synced || !unavailability.equals(result);
                unavailability = result;
                synced = true;
            }
            if (changed) {
                listener.onAvailabilityChange();
            }
        }
    }
}
