package hostnameoperator.serving;

import hostnameoperator.cluster.PodQuery;
import hostnameoperator.resource.Ref;
import java.util.Optional;
import java.util.Set;

/**
 * The requests that a hostname's {@code Serving} condition depends on.
 *
 * @param probe the Service that the hostname leads to, if it should be probed
 */
public record ServingNeeds(Set<PodQuery> pods, Optional<Ref> probe) {
    public static final ServingNeeds NONE = new ServingNeeds(Set.of(), Optional.empty());
}
