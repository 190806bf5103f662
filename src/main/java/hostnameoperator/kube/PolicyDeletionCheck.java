package hostnameoperator.kube;

import static java.util.stream.Collectors.toUnmodifiableSet;

import hostnameoperator.api.Restrictions;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.store.ClusterCache;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.MonotonicClock;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells a HostnamePolicy that staff have deleted from one that has gone with its CRD. A watch reports both in the same
 * way, so the CRD is read after the policy has been missed. It is not thread-safe.
 */
public final class PolicyDeletionCheck {
    private final ClusterCache cache;
    private final MetadataReader reader;

    /** Those that have gone with their CRD. That cannot change, so they cost no further request. */
    private final Set<Restrictions.Source> lost = new HashSet<>();

    public PolicyDeletionCheck(RestClient client, ClusterCache cache, MonotonicClock clock) {
        this.cache = cache;
        this.reader = new MetadataReader(client, clock);
    }

    /** Tells the cache which of the policies that bindings name were deleted by staff, and returns the new ones. */
    public Set<Restrictions.Source> update() throws RequestFailedException {
        Set<Restrictions.Source> missing = cache.bindings().stream()
                .flatMap(binding -> Stream.ofNullable(binding.spec().restrictions()))
                .flatMap(Restrictions::sources)
                .filter(source -> cache.policy(source.policy()).isEmpty())
                .collect(toUnmodifiableSet());
        lost.retainAll(missing);
        cache.setDeletedPolicies(missing.stream().filter(cache::wasDeleted).collect(toUnmodifiableSet()));
        Set<Restrictions.Source> deleted = new HashSet<>(missing);
        deleted.removeIf(source -> lost.contains(source) || cache.wasDeleted(source));
        if (deleted.isEmpty() || !cache.capabilities().canRead(Kind.POLICY)) {
            return Set.of();
        }
        Optional<Instant> crdCreated = reader.crdCreated(Kind.POLICY);
        deleted.stream()
                .filter(source -> crdCreated.isEmpty() || crdCreated.get().isAfter(source.created()))
                .forEach(lost::add);
        deleted.removeAll(lost);
        cache.setDeletedPolicies(
                missing.stream().filter(source -> !lost.contains(source)).collect(toUnmodifiableSet()));
        return deleted;
    }
}
