package hostnameoperator.serving;

import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Store;

/**
 * What only the {@code Serving} condition reads. It is kept out of the snapshot, so that no write to a route can depend
 * on it, and no change to it ends a backoff.
 */
public record ServingInputs(ClusterView cluster, Store workloads, Probing probing) {}
