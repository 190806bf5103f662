package hostnameoperator.kube;

/** The cluster cannot be used. The message is for the user: it names the cause, and needs no stack trace. */
public final class Unusable extends Exception {
    private static final long serialVersionUID = 1L;

    public Unusable(String message) {
        super(message);
    }
}
