package hostnameoperator.kube;

import static java.util.stream.Collectors.toUnmodifiableSet;

import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.Restrictions;
import hostnameoperator.core.CoreKinds;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.rbac.CapabilityProbe;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.MonotonicClock;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Tells a HostnamePolicy that staff have deleted from one that has gone with its CRD. A watch reports both in the same
 * way, so the CRD is read after the policy has been missed. One thread may update it.
 */
public final class PolicyDeletionCheck {
    private final ClusterStore store;
    private final CapabilityProbe probe;
    private final MetadataReader reader;

    /** Those that have gone with their CRD. That cannot change, so they cost no further request. */
    private final Set<Restrictions.Source> lost = new HashSet<>();

    private volatile Set<Restrictions.Source> byStaff = Set.of();

    public PolicyDeletionCheck(RestClient client, ClusterStore store, CapabilityProbe probe, MonotonicClock clock) {
        this.probe = probe;
        this.store = store;
        this.reader = new MetadataReader(client, clock);
    }

    public boolean wasDeleted(Restrictions.Source policy) {
        return byStaff.contains(policy);
    }

    /** Finds out which of the policies that bindings name were deleted by staff, and returns the new ones. */
    public Set<Restrictions.Source> update() throws RequestFailedException {
        String namespace = store.namespaceOf(Kind.POLICY.scope());
        Set<Restrictions.Source> missing = store.all(CoreKinds.BINDING).stream()
                .flatMap(HostnameBinding::restrictedBy)
                .filter(source -> store.get(new Ref(Kind.POLICY, namespace, source.policy()))
                        .isEmpty())
                .collect(toUnmodifiableSet());
        lost.retainAll(missing);
        byStaff = missing.stream().filter(this::wasDeleted).collect(toUnmodifiableSet());
        Set<Restrictions.Source> deleted = new HashSet<>(missing);
        deleted.removeIf(source -> lost.contains(source) || wasDeleted(source));
        if (deleted.isEmpty() || !probe.latest().canRead(Kind.POLICY)) {
            return Set.of();
        }
        Optional<Instant> crdCreated = reader.crdCreated(Kind.POLICY);
        deleted.stream()
                .filter(source -> crdCreated.isEmpty() || crdCreated.get().isAfter(source.created()))
                .forEach(lost::add);
        deleted.removeAll(lost);
        byStaff = missing.stream().filter(source -> !lost.contains(source)).collect(toUnmodifiableSet());
        return deleted;
    }
}
