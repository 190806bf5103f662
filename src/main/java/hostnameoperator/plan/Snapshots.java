package hostnameoperator.plan;

import hostnameoperator.cluster.ClusterView;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.operator.OperatorIndex;
import hostnameoperator.operator.RoutingConfigs;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Takes the inputs of plans from a cluster. They share the index of domains until a HostnameOperator's spec changes.
 */
public final class Snapshots {
    private final ClusterView cluster;
    private final RoutingFlags flags;
    private final Function<Ref, Optional<Document>> reader;
    private volatile OperatorIndex operators = new OperatorIndex(List.of());

    /** {@code reader} gets all of an object of which the cache has only a part. */
    public Snapshots(ClusterView cluster, RoutingFlags flags, Function<Ref, Optional<Document>> reader) {
        this.cluster = cluster;
        this.flags = flags;
        this.reader = reader;
    }

    public Inputs of(String hostname) {
        return of(hostname, UnaryOperator.identity());
    }

    /** For a command that plans with another configuration than the operator would. */
    public Inputs of(String hostname, UnaryOperator<RoutingConfig> override) {
        return new InputReader(hostname, cluster, flags, new WholeObjects(reader)).read(configs(), override);
    }

    /** It costs no request. An object that is cached only in part stays so. */
    public Inputs fromCache(String hostname) {
        return new InputReader(hostname, cluster, flags, new WholeObjects(ref -> Optional.empty()))
                .read(configs(), UnaryOperator.identity());
    }

    private RoutingConfigs configs() {
        OperatorIndex current = operators.updatedTo(cluster.operators());
        operators = current;
        return new RoutingConfigs(current, cluster, flags);
    }
}
