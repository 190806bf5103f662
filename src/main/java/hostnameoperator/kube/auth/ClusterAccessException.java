package hostnameoperator.kube.auth;

/** The cluster cannot be used. The message is for the user: it names the cause, and needs no stack trace. */
public final class ClusterAccessException extends Exception {
    private static final long serialVersionUID = 1L;

    public ClusterAccessException(String message) {
        super(message);
    }
}
