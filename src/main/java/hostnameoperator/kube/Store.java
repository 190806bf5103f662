package hostnameoperator.kube;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.model.Access;
import hostnameoperator.model.Meta;
import hostnameoperator.model.Ref;
import hostnameoperator.model.Resource;
import io.kubernetes.client.common.KubernetesObject;
import io.kubernetes.client.informer.ResourceEventHandler;
import io.kubernetes.client.informer.SharedIndexInformer;
import io.kubernetes.client.informer.cache.Cache;
import io.kubernetes.client.informer.cache.DeltaFIFO;
import io.kubernetes.client.informer.impl.DefaultSharedIndexInformer;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of one kind: an informer's cache, corrected by our own writes. */
final class Store<T extends Resource> {
    private static final Logger LOG = Logger.getLogger(Store.class.getName());
    private static final String INDEX = "index";

    private final Source<T> source;
    private final Function<T, List<String>> index;
    private final Cache<Entry<T>> cache;
    private final OwnWrites<T> ownWrites = new OwnWrites<>();

    private volatile @Nullable SharedIndexInformer<Entry<T>> informer;
    private volatile Optional<Access.Lack> lack = Optional.empty();
    private volatile boolean settled;
    private final AtomicReference<WatchHealth> health =
            new AtomicReference<>(WatchHealth.open().broken());

    @SuppressWarnings({"unchecked", "rawtypes"}) // A function that is typed for entries would refuse a tombstone.
    Store(Source<T> source, Function<T, List<String>> index) {
        this.source = source;
        this.index = index;
        Function<KubernetesObject, String> ofAny = Store::key;
        Function<Entry<T>, String> key = (Function) ofAny;
        this.cache = new Cache<>(INDEX, entry -> index.apply(entry.resource()), key);
    }

    /** It also gets the informer's tombstones, for objects that a new list found gone. */
    private static String key(KubernetesObject object) {
        KubernetesObject entry =
                object instanceof DeltaFIFO.DeletedFinalStateUnknown<?> tombstone ? tombstone.getObj() : object;
        Meta meta = ((Entry<?>) entry).resource().meta();
        return meta.namespace() + "/" + meta.name();
    }

    /** Fills the cache once, for a command that does not watch. */
    void load() throws Unusable {
        try {
            source.list().entries().forEach(cache::add);
        } catch (RequestFailed e) {
            lack = Optional.of(source.lack(e).orElseThrow(() -> new Unusable(source.explain(e))));
        }
        settled = true;
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The informer is keyed by class, and Entry is generic.
    void watch(ClusterListener listener) {
        var backlog = new DeltaFIFO(Store::key, cache);
        var feed = new Feed<>(source, backlog, health, outcome -> {
            expire(Instant.now(), listener);
            boolean news = !settled || !lack.equals(outcome);
            lack = outcome;
            settled = true;
            if (news) {
                listener.accessChanged();
            }
        });
        BiConsumer<Class<Entry<T>>, Throwable> onError = (type, error) -> {
            if (!(error instanceof Feed.Relist) && informer != null) {
                LOG.log(Level.WARNING, "The watch on " + source.kind().resource() + " broke, and starts anew.", error);
            }
        };
        var started = new DefaultSharedIndexInformer<>(
                (Class<Entry<T>>) (Class) Entry.class, feed, 0, backlog, cache, onError);
        started.addEventHandler(new Handler(listener));
        informer = started;
        started.run();
    }

    void stop() {
        SharedIndexInformer<Entry<T>> running = informer;
        informer = null;
        if (running != null) {
            running.stop();
        }
    }

    /** Whether the first list has shown either the objects, or that there are none to be had. */
    boolean settled() {
        return settled;
    }

    Optional<Access.Lack> lack() {
        return lack;
    }

    Optional<WatchHealth> health() {
        return Optional.ofNullable(lack.isEmpty() ? health.get() : null);
    }

    Optional<T> get(Ref ref) {
        Supplier<Stream<T>> cached = () -> Stream.ofNullable(cache.getByKey(ref.namespace() + "/" + ref.name()))
                .map(Entry::resource);
        return ownWrites.over(cached, resource -> resource.meta().ref().equals(ref)).stream()
                .findFirst();
    }

    List<T> indexed(String value) {
        return ownWrites.over(
                () -> cache.byIndex(INDEX, value).stream().map(Entry::resource),
                resource -> index.apply(resource).contains(value));
    }

    List<T> all() {
        return ownWrites.over(() -> cache.list().stream().map(Entry::resource), resource -> true);
    }

    /** Takes in an object that the API server answered with. */
    T remember(JsonNode object) {
        T resource = source.decode(object);
        remember(resource);
        return resource;
    }

    private void remember(T resource) {
        ownWrites.remember(resource);
        // The watch may have been faster than the answer.
        Optional.ofNullable(cache.get(new Entry<>(resource)))
                .map(Entry::resource)
                .ifPresent(ownWrites::caughtUp);
    }

    void rememberGone(Meta meta) {
        get(meta.ref()).filter(known -> known.meta().uid().equals(meta.uid())).ifPresent(ownWrites::rememberGone);
    }

    /** Reads one object live. */
    void refresh(Ref ref) throws RequestFailed {
        Optional<T> known = get(ref);
        source.api()
                .find(source.api().url(ref))
                .ifPresentOrElse(this::remember, () -> known.ifPresent(ownWrites::rememberGone));
    }

    /** Reads live which objects are new or changed. */
    void refreshAll() throws RequestFailed {
        source.list().entries().forEach(entry -> remember(entry.resource()));
    }

    /** Goes back to trusting the cache on what was written before the given time. */
    void expire(Instant before, ClusterListener listener) {
        ownWrites.expire(before).forEach(listener::reverted);
    }

    private final class Handler implements ResourceEventHandler<Entry<T>> {
        private final ClusterListener listener;

        Handler(ClusterListener listener) {
            this.listener = listener;
        }

        @Override
        public void onAdd(Entry<T> added) {
            ownWrites.caughtUp(added.resource());
            listener.changed(added.resource(), null);
        }

        @Override
        public void onUpdate(Entry<T> before, Entry<T> after) {
            ownWrites.caughtUp(after.resource());
            if (!before.equals(after)) {
                listener.changed(after.resource(), before.resource());
            }
        }

        @Override
        public void onDelete(Entry<T> deleted, boolean finalStateUnknown) {
            ownWrites.rememberGone(deleted.resource());
            listener.deleted(deleted.resource());
        }
    }
}
