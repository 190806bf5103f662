package hostnameoperator.serving;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.Pod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link PodQuery}.
 *
 * @param pods the newest first, up to {@link #MAX_PODS}
 * @param unavailability why there is no answer, or null if there is one
 */
public record PodList(List<Pod> pods, Capabilities.@Nullable Unavailability unavailability) {
    public static final int MAX_PODS = 50;
}
