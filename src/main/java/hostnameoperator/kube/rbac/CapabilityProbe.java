package hostnameoperator.kube.rbac;

import static java.util.stream.Collectors.toSet;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.CrdFields;
import hostnameoperator.cluster.Failure;
import hostnameoperator.kube.client.AccessReviews;
import hostnameoperator.kube.client.Discovery;
import hostnameoperator.kube.client.OwnCrds;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Permission;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.Component;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds out which CRDs are installed and which RBAC permissions the operator has. A permission that was granted is not
 * checked again until a write is forbidden.
 */
@Component
public final class CapabilityProbe {
    private final RestClient client;
    private final ClusterStore store;
    private final Set<Permission> granted = ConcurrentHashMap.newKeySet();

    private final CrdSchemas schemas;
    private final OwnCrds ownCrds;
    private final AccessChanges changes;
    private volatile Capabilities latest = new Capabilities(Map.of(), Set.of(), Set.of(), false);

    @Inject
    public CapabilityProbe(RestClient client, ClusterStore store) {
        this.client = client;
        this.store = store;
        this.changes = new AccessChanges(client, store);
        this.schemas = new CrdSchemas(client, store, changes::mayHaveSchema);
        this.ownCrds = new OwnCrds(client, store.kinds());
    }

    /** What the last probe that succeeded has found. */
    public Capabilities latest() {
        return latest;
    }

    /** Checks the permissions to write with access reviews. */
    public synchronized Capabilities probe() throws RequestFailedException {
        changes.poll();
        Capabilities reading = reading();
        List<Permission> needed = new ArrayList<>(reading.hostStatus() ? List.of(Permission.MIRROR) : List.of());
        needed.addAll(Permission.EVENTS);
        store.kinds().stream().filter(reading::canRead).forEach(kind -> needed.addAll(kind.writePermissions()));
        // Workers may remove entries from `granted` meanwhile, so only a denial by the API server counts.
        Set<Permission> denied = new HashSet<>();
        for (Permission permission : needed) {
            if (!granted.contains(permission)) {
                (allowed(permission) ? granted : denied).add(permission);
            }
        }
        latest = new Capabilities(
                reading.unreadable(),
                Set.copyOf(denied),
                reading.recentCrds(),
                reading.hostStatus(),
                reading.missingFields());
        return latest;
    }

    /** Assumes the permissions to write, without checking them. */
    public synchronized void probeReading() throws RequestFailedException {
        latest = reading();
    }

    private Capabilities reading() throws RequestFailedException {
        Map<Kind, Capabilities.Unavailability> unreadable = new HashMap<>();
        for (Kind kind : store.kinds()) {
            store.unavailability(kind).ifPresent(unavailability -> unreadable.put(kind, unavailability));
        }
        Set<Kind> recentCrds = store.kinds().stream()
                .filter(kind -> unreadable.get(kind) != Capabilities.Unavailability.NOT_INSTALLED
                        && schemas.hasRecentField(kind))
                .collect(toSet());
        return new Capabilities(unreadable, Set.of(), recentCrds, hostStatus(), missingFields(unreadable.keySet()));
    }

    /** While the schemas cannot be read, the last answer stands. */
    private Map<Kind, List<String>> missingFields(Set<Kind> unreadable) {
        if (store.kinds().stream().filter(CrdFields::isOurs).allMatch(unreadable::contains)) {
            return Map.of();
        }
        try {
            return ownCrds.read();
        } catch (RequestFailedException e) {
            return ownCrds.lastRead();
        }
    }

    /**
     * Fails if a write to this object would erase fields of its spec, because its CRD no longer has them. What staff
     * have written is read again each time. Bindings are too many for that, and the operator can write them
     * anew.
     */
    public void requireLossless(Meta object) throws RequestFailedException {
        Kind kind = object.kind();
        if (!CrdFields.isOurs(kind)) {
            return;
        }
        if (CrdFields.isPartial(object)) {
            throw wouldErase(object, "a part of its spec");
        }
        if (kind == Kind.BINDING
                && ownCrds.lastRead().getOrDefault(kind, List.of()).stream().noneMatch(CrdFields::isInSpec)) {
            return;
        }
        List<String> suspects = OwnCrds.hiddenIn(ownCrds.readObject(object.ref()), CrdFields.of(kind));
        List<String> missing = suspects.isEmpty() ? suspects : ownCrds.read().getOrDefault(kind, List.of());
        // The OpenAPI document follows a change of the CRD late, so a field that the cached copy has counts too.
        Optional<? extends Resource> cached = store.get(object.ref());
        List<String> hidden = suspects.stream()
                .filter(path -> missing.contains(path)
                        || cached.filter(copy -> CrdFields.isSet(copy, path)).isPresent())
                .toList();
        if (!hidden.isEmpty()) {
            throw wouldErase(object, String.join(", ", hidden));
        }
    }

    private static RequestFailedException wouldErase(Meta object, String fields) {
        return new RequestFailedException(
                0,
                new Failure(
                        Failure.Type.REFUSED,
                        "the CRD of %s is from an earlier version, so a write would erase %s"
                                .formatted(object.ref(), fields)));
    }

    /** A write to this resource was forbidden, so the next probe checks its permissions again. */
    public void invalidate(String plural) {
        granted.removeIf(permission -> permission.plural().equals(plural));
    }

    private boolean allowed(Permission permission) throws RequestFailedException {
        try {
            return new AccessReviews(client).allows(permission, store.namespaceOf(permission.scope()), "");
        } catch (RequestFailedException e) {
            if (e.forbidden()) {
                // Access reviews are forbidden too, so only the write itself can show the answer.
                return true;
            }
            throw e;
        }
    }

    private boolean hostStatus() throws RequestFailedException {
        return new Discovery(client).serves(Kind.PROVIDER_HOST, Kind.PROVIDER_HOST.plural() + "/status");
    }
}
