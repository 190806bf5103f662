package hostnameoperator.migration;

import hostnameoperator.cluster.Namespace;
import hostnameoperator.cluster.NetworkPolicy;
import java.util.List;
import java.util.Optional;

/**
 * What only a change of mode reads.
 *
 * @param networkPolicies those in the lease's namespace
 * @param gatewayNamespace that of the configured Gateway, if it exists and can be read
 * @param modeUndecided whether nobody has set the mode, and the cluster does not show it at the moment
 */
public record MigrationInputs(
        List<NetworkPolicy> networkPolicies, Optional<Namespace> gatewayNamespace, boolean modeUndecided) {}
