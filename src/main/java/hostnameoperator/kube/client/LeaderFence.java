package hostnameoperator.kube.client;

/** Stops the writes of an instance that is not the leader. It is checked just before each request is sent. */
public interface LeaderFence {
    /** Whether a write may be sent at this moment. It must not block. */
    boolean mayWrite();
}
