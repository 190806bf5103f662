package hostnameoperator.core;

/** The fields of a HostnamePolicy that a proxy enforces, apart from its options. */
public enum PolicyField {
    ALLOW_FROM("allowFrom"),
    CORS("cors"),
    BACKEND_PROTOCOL("backendProtocol");

    private final String key;

    PolicyField(String key) {
        this.key = key;
    }

    @Override
    public String toString() {
        return key;
    }
}
