package hostnameoperator.kube.store;

import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import io.kubernetes.client.common.KubernetesObject;
import io.kubernetes.client.informer.cache.Cache;
import io.kubernetes.client.informer.cache.DeltaFIFO;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An informer's store. client-java's own keeps several copies of each key, and a hash set for each value of the index,
 * which is more than our records take. This overrides the methods that the informer and its queue call.
 */
final class IndexedCache<T extends Resource> extends Cache<KubernetesObject> {
    private final Kind kind;
    private final Function<T, List<String>> indexKeys;
    private final Map<Ref, T> objects = new HashMap<>();
    private final Map<String, List<T>> index = new HashMap<>();

    IndexedCache(Kind kind, Function<T, List<String>> indexKeys) {
        this.kind = kind;
        this.indexKeys = indexKeys;
    }

    static String key(KubernetesObject entry) {
        return key(unwrap(entry).meta().ref());
    }

    private static String key(Ref ref) {
        return ref.namespace() + "/" + ref.name();
    }

    /** Also accepts a tombstone, which the informer makes for an object that is missing from a new list. */
    private static Resource unwrap(KubernetesObject object) {
        KubernetesObject entry =
                object instanceof DeltaFIFO.DeletedFinalStateUnknown<?> tombstone ? tombstone.getObj() : object;
        return ((InformerEntry<?>) entry).resource();
    }

    synchronized Optional<T> find(Ref ref) {
        return Optional.ofNullable(objects.get(ref));
    }

    synchronized List<T> indexed(String key) {
        return List.copyOf(index.getOrDefault(key, List.of()));
    }

    synchronized List<T> all() {
        return List.copyOf(objects.values());
    }

    @Override
    public synchronized void add(KubernetesObject entry) {
        delete(entry);
        @SuppressWarnings("unchecked") // An informer has entries of one type.
        T object = (T) unwrap(entry);
        objects.put(object.meta().ref(), object);
        for (String key : Set.copyOf(indexKeys.apply(object))) {
            index.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(object);
        }
    }

    @Override
    public void update(KubernetesObject entry) {
        add(entry);
    }

    @Override
    public synchronized void delete(KubernetesObject entry) {
        Ref ref = unwrap(entry).meta().ref();
        T old = objects.remove(ref);
        for (String key : old == null ? List.<String>of() : indexKeys.apply(old)) {
            index.computeIfPresent(key, (unused, found) -> {
                found.removeIf(object -> object.meta().ref().equals(ref));
                return found.isEmpty() ? null : found;
            });
        }
    }

    @Override
    public @Nullable KubernetesObject get(KubernetesObject entry) {
        return getByKey(key(entry));
    }

    @Override
    public synchronized @Nullable KubernetesObject getByKey(String key) {
        int slash = key.indexOf('/');
        return find(new Ref(kind, key.substring(0, slash), key.substring(slash + 1)))
                .map(InformerEntry::new)
                .orElse(null);
    }

    @Override
    public synchronized List<String> listKeys() {
        return objects.keySet().stream().map(IndexedCache::key).toList();
    }

    @Override
    public synchronized List<KubernetesObject> list() {
        return all().stream().<KubernetesObject>map(InformerEntry::new).toList();
    }
}
