package hostnameoperator.cluster;

import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a pod that explain whether it can be reached. Its environment, command and messages are never decoded,
 * because they may hold a tenant's secrets.
 *
 * @param controllerClass ingress-nginx's {@code --controller-class}, or empty
 */
public record Pod(Meta meta, Labels labels, Network network, Status status, String controllerClass)
        implements Resource {

    /**
     * What a NetworkPolicy can match, apart from labels.
     *
     * @param namedPorts the TCP ports that have a name, or null if there are too many to keep
     */
    public record Network(
            List<String> addresses,
            List<String> nodeAddresses,
            boolean hostNetwork,
            @Nullable Map<String, Integer> namedPorts) {
        public static final Network UNKNOWN = new Network(List.of(), List.of(), false, null);
    }

    /**
     * The pod's state.
     *
     * @param reason in the words of kubectl, such as CrashLoopBackOff. For a ready pod, why it was last restarted.
     * @param since when the pod last became ready or was evicted, or else when it was created
     * @param restarts those of the container that {@code reason} is about
     * @param lastRun how long that container ran before it last ended
     */
    public record Status(State state, String reason, Instant since, int restarts, Duration lastRun) {
        public Status(State state, String reason, Instant since) {
            this(state, reason, since, 0, Duration.ZERO);
        }
    }

    public boolean is(State state) {
        return status.state == state;
    }

    public enum State {
        READY,
        /** Its containers have not all started, and it shows no fault. */
        STARTING,
        /** It runs and shows no fault, but is not ready. */
        UNREADY,
        /** It is not scheduled, and claims a volume. That is normal until the volume has been provisioned. */
        AWAITING_VOLUME,
        CONTAINER_FAILING,
        IMAGE_NOT_PULLED,
        /** The cluster does not run it, for a cause outside its containers. */
        NOT_RUNNING,
        /** The kubelet has ended it, because it used more storage than its own limit allows. */
        OVER_LIMIT,
        /** It has ended for any other cause, such as an eviction from a node that is short of memory. */
        FAILED,
        TERMINATING,
        COMPLETED
    }
}
