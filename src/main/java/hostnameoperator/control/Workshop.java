package hostnameoperator.control;

import hostnameoperator.dns.Lookups;
import hostnameoperator.kube.Cluster;
import hostnameoperator.model.Defaults;
import hostnameoperator.plan.Snapshot;
import java.time.Instant;
import java.util.function.Supplier;

/**
 * What each pass over a hostname works with.
 *
 * @param quietSince when the status of any route last changed
 */
record Workshop(
        Cluster cluster,
        Defaults flags,
        Election election,
        Workers workers,
        Pacing pacing,
        Lookups lookups,
        Supplier<Instant> quietSince) {

    Snapshot snapshot(String hostname) {
        return new Snapshot(hostname, cluster.caches(), flags);
    }
}
