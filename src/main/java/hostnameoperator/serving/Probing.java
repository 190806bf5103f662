package hostnameoperator.serving;

/** Where the probes of sites go. */
public sealed interface Probing {
    /** To this address, whichever proxy a route names. */
    record At(ProxyAddress address) implements Probing {}

    enum Mode implements Probing {
        /** To a pod of the route's own proxy. */
        FIND_PROXY,
        /** Nowhere, and the operator's last result counts. */
        LAST_RESULT,
        OFF
    }
}
