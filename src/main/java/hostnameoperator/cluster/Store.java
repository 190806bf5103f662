package hostnameoperator.cluster;

import hostnameoperator.resource.Document;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads the watched objects from memory. No method does I/O. */
public interface Store {
    Optional<? extends Resource> get(Ref ref);

    /** The objects for which {@link Watch#index} gives this key. */
    List<? extends Resource> indexed(Kind kind, String key);

    List<? extends Resource> all(Kind kind);

    /** Whether the kind has been listed once, or has been found to be unavailable. */
    boolean hasSynced(Kind kind);

    /** Empty also for a kind that is not watched. */
    Optional<Capabilities.Unavailability> unavailability(Kind kind);

    default boolean any(Kind kind, Predicate<Resource> test) {
        return all(kind).stream().anyMatch(test);
    }

    /** {@code namespace} is empty for a kind that has none. */
    default <T extends Resource> Optional<T> get(Watch<T> watch, String namespace, String name) {
        return get(new Ref(watch.kind(), namespace, name)).map(watch::cast);
    }

    @SuppressWarnings("unchecked") // See Watch.cast.
    default <T extends Resource> List<T> indexed(Watch<T> watch, String key) {
        return (List<T>) indexed(watch.kind(), key);
    }

    @SuppressWarnings("unchecked") // See Watch.cast.
    default <T extends Resource> List<T> all(Watch<T> watch) {
        return (List<T>) all(watch.kind());
    }

    /** For a kind that is kept as JSON: a route, a policy, a filter, a Certificate or a ListenerSet. */
    default List<Document> documents(Kind kind) {
        return all(kind).stream().map(Document.class::cast).toList();
    }

    default List<Document> documents(List<Kind> kinds, String key) {
        List<Document> documents = new ArrayList<>();
        for (Kind kind : kinds) {
            indexed(kind, key).forEach(found -> documents.add((Document) found));
        }
        return Collections.unmodifiableList(documents);
    }
}
