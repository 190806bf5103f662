package hostnameoperator.kube.store;

import hostnameoperator.api.Restrictions;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The store of a real cluster, together with the owners of the decisions. It holds nothing itself. */
public final class LiveCluster implements ClusterView {
    private final ClusterStore store;
    private final Supplier<Capabilities> capabilities;
    private final Supplier<DeletionHolds> deletionHolds;
    private final Predicate<Restrictions.Source> wasDeleted;
    private final Function<String, Optional<Set<String>>> places;

    public LiveCluster(
            ClusterStore store,
            Supplier<Capabilities> capabilities,
            Supplier<DeletionHolds> deletionHolds,
            Predicate<Restrictions.Source> wasDeleted,
            Function<String, Optional<Set<String>>> places) {
        this.store = store;
        this.capabilities = capabilities;
        this.deletionHolds = deletionHolds;
        this.wasDeleted = wasDeleted;
        this.places = places;
    }

    /** For what needs a request, such as a live read. */
    public ClusterStore store() {
        return store;
    }

    @Override
    public String manifestNamespace() {
        return store.namespaceOf(Kind.Scope.MANIFEST_NAMESPACE);
    }

    @Override
    public List<Kind> kinds() {
        return store.kinds();
    }

    @Override
    public Optional<? extends Resource> get(Ref ref) {
        return store.get(ref);
    }

    @Override
    public List<? extends Resource> indexed(Kind kind, String key) {
        return store.indexed(kind, key);
    }

    @Override
    public List<? extends Resource> all(Kind kind) {
        return store.all(kind);
    }

    @Override
    public boolean any(Kind kind, Predicate<Resource> test) {
        return store.any(kind, test);
    }

    @Override
    public boolean hasSynced(Kind kind) {
        return store.hasSynced(kind);
    }

    @Override
    public Optional<Capabilities.Unavailability> unavailability(Kind kind) {
        return store.unavailability(kind);
    }

    @Override
    public Capabilities capabilities() {
        return capabilities.get();
    }

    @Override
    public DeletionHolds deletionHolds() {
        return deletionHolds.get();
    }

    @Override
    public boolean wasDeleted(Restrictions.Source policy) {
        return wasDeleted.test(policy);
    }

    @Override
    public Optional<Set<String>> placeOf(String hostname) {
        return places.apply(hostname);
    }
}
