package hostnameoperator.kube.store;

import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.MonotonicClock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Our own writes and live reads. They override an informer's cache until its watch has caught up with them. */
final class MutationCache<T extends Resource> {
    /** {@code keys} are those of the index. */
    private record Mutation<V>(V value, List<String> keys, Instant at) {}

    private final MonotonicClock clock;

    /** It is linked because each read goes through it, and its table never shrinks after a backlog. */
    private final Map<Ref, Mutation<T>> written = new LinkedHashMap<>();

    /** By UID. It includes deletes seen by the watch, because the response to an earlier write can arrive after one. */
    private final Map<String, Mutation<T>> deleted = new HashMap<>();

    /** By UID, the objects that only a live read has found to be gone. Any later sight of one corrects that. */
    private final Map<String, Mutation<T>> notFound = new HashMap<>();

    MutationCache(MonotonicClock clock) {
        this.clock = clock;
    }

    synchronized void put(T resource, List<String> keys) {
        notFound.remove(resource.meta().uid());
        if (!isDeleted(resource)) {
            written.merge(
                    resource.meta().ref(),
                    new Mutation<>(resource, keys, clock.now()),
                    (a, b) -> newer(b.value, a.value) ? b : a);
        }
    }

    synchronized void markDeleted(T resource) {
        deleted.put(resource.meta().uid(), new Mutation<>(resource, List.of(), clock.now()));
        written.computeIfPresent(
                resource.meta().ref(), (ref, own) -> newer(own.value, resource) && !isDeleted(own.value) ? own : null);
    }

    synchronized void markNotFound(T resource) {
        notFound.put(resource.meta().uid(), new Mutation<>(resource, List.of(), clock.now()));
    }

    /** The informer's cache now holds this version. */
    synchronized void observed(T cached) {
        notFound.computeIfPresent(cached.meta().uid(), (uid, gone) -> newer(cached, gone.value) ? null : gone);
        written.computeIfPresent(cached.meta().ref(), (ref, own) -> newer(own.value, cached) ? own : null);
    }

    /**
     * The cached objects with the mutations applied. The cache is read under this object's lock. Otherwise it could
     * catch up between the two reads, and a write would be seen in neither place.
     */
    synchronized List<T> overlay(Supplier<List<T>> cached, Predicate<List<String>> hasKey) {
        List<T> found = new ArrayList<>();
        Set<Ref> newerInCache = new HashSet<>();
        for (T resource : cached.get()) {
            Mutation<T> own =
                    written.isEmpty() ? null : written.get(resource.meta().ref());
            if (own == null || !newer(own.value, resource)) {
                found.add(resource);
                if (own != null) {
                    newerInCache.add(resource.meta().ref());
                }
            }
        }
        for (Mutation<T> own : written.values()) {
            if (hasKey.test(own.keys) && !newerInCache.contains(own.value.meta().ref())) {
                found.add(own.value);
            }
        }
        if (!deleted.isEmpty() || !notFound.isEmpty()) {
            found.removeIf(this::isDeleted);
        }
        return Collections.unmodifiableList(found);
    }

    /** The same for one object. Most reads are of this kind, so it does not go through all the writes. */
    synchronized Optional<T> overlay(Ref ref, Supplier<Optional<T>> cached) {
        Optional<T> found = cached.get();
        Mutation<T> own = written.get(ref);
        if (own != null && (found.isEmpty() || newer(own.value, found.get()))) {
            found = Optional.of(own.value);
        }
        return found.filter(resource -> !isDeleted(resource));
    }

    /** Drops the mutations that were recorded before the given time, and returns their objects. */
    synchronized List<T> expire(Instant before) {
        List<T> expired = new ArrayList<>();
        for (Map<?, Mutation<T>> mutations : List.of(written, deleted, notFound)) {
            mutations.values().removeIf(mutation -> mutation.at.isBefore(before) && expired.add(mutation.value));
        }
        return expired;
    }

    private boolean isDeleted(T resource) {
        String uid = resource.meta().uid();
        return deleted.containsKey(uid) || notFound.containsKey(uid);
    }

    private static boolean newer(Resource a, Resource b) {
        return ResourceVersions.newer(a.meta().resourceVersion(), b.meta().resourceVersion());
    }
}
