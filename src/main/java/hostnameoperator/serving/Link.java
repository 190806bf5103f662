package hostnameoperator.serving;

/** One link of the chain that a request follows once DNS has led it here, in that order. DNS has its own condition. */
public enum Link {
    PROXY("Proxy"),
    ROUTE("Route"),
    NETWORK_POLICY("NetworkPolicy"),
    SERVICE("Service"),
    ENDPOINTS("Endpoints"),
    PODS("Pods"),
    /** A request through all the others. It is in a report unless the probe is off. */
    PROBE("Probe");

    private final String label;

    Link(String label) {
        this.label = label;
    }

    @Override
    public String toString() {
        return label;
    }
}
