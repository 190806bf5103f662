package hostnameoperator.serving;

import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.PodList;
import hostnameoperator.cluster.PodQuery;
import hostnameoperator.cluster.WorkloadView;
import hostnameoperator.net.ProbeResult;
import hostnameoperator.resource.Ref;
import java.util.Optional;
import java.util.function.Function;

/**
 * What only the {@code Serving} condition reads. It is kept out of the snapshot, so that no write to a route can depend
 * on it, and no change to it ends a backoff.
 *
 * @param pods gives the latest answer to a query, if there is one
 * @param probe gives the latest result for the hostname while it led to a Service. It is empty if the probe is off.
 */
public record ServingInputs(
        ClusterView cluster,
        WorkloadView workloads,
        Function<PodQuery, Optional<PodList>> pods,
        Optional<Function<Ref, Optional<ProbeResult>>> probe) {}
