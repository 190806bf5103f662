package hostnameoperator.migration;

import hostnameoperator.cluster.Change;
import hostnameoperator.cluster.NetworkPolicy;
import hostnameoperator.cluster.Watch;
import hostnameoperator.resource.Kind;
import java.util.List;

/** The kinds that tell whether a Gateway could reach a lease. */
public final class MigrationKinds {

    public static final Watch<NetworkPolicy> NETWORK_POLICY = Watch.of(
                    Kind.NETWORK_POLICY, NetworkPolicyDecoder::decode, Change::hostnamesInItsNamespace)
            .indexedByNamespace();

    public static final List<Watch<?>> ALL = List.of(NETWORK_POLICY);

    private MigrationKinds() {}
}
