package hostnameoperator.cluster;

import hostnameoperator.akash.ProviderHost;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a route should be.
 *
 * @param parentRef null to keep the class or Gateway that it has
 * @param annotations those of the HostnameOperator, or null to keep those that it has
 * @param edits what the other steps add, in order
 */
public record RouteSpec(
        ProviderHost.Declaration declaration,
        @Nullable ParentRef parentRef,
        @Nullable Map<String, String> annotations,
        List<RouteEdit> edits) {}
