package hostnameoperator.kube.store;

/** Ends a list or a watch, so that the informer lists again a second later. The cause has already been handled. */
final class RelistException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RelistException() {
        super(null, null, false, false);
    }
}
