package hostnameoperator.kube;

import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.rbac.CapabilityProbe;
import hostnameoperator.kube.store.ClusterCache;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import java.util.List;

/** What a command that runs once works with. Its cache is filled by one list of each kind, and is not watched. */
public record ClusterSession(ClusterCache cache, ApiReader reader, ResourceWriter writer) {
    /** Needs only the permission to list. Permissions to write are assumed, and are not checked. */
    public static ClusterSession load(RestClient client, String manifestNamespace, List<Kind> kinds)
            throws ClusterAccessException {
        var cache = new ClusterCache(client, manifestNamespace, kinds, MonotonicClock.SYSTEM, Timings.DEFAULT);
        var probe = new CapabilityProbe(client, cache);
        cache.load();
        try {
            cache.setCapabilities(probe.probeReading());
            new PolicyDeletionCheck(client, cache, MonotonicClock.SYSTEM).update();
        } catch (RequestFailedException e) {
            throw new ClusterAccessException("Cannot tell which CRDs are installed: " + e.getMessage());
        }
        return new ClusterSession(cache, new ApiReader(client), new ResourceWriter(client, () -> true, cache, probe));
    }
}
