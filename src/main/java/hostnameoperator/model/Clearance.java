package hostnameoperator.model;

/** What a token is good for. */
public enum Clearance {
    GRANTED,
    /** It is missing, or the API server does not know it. */
    UNAUTHENTICATED,
    /** Its holder may not list HostnameBindings. */
    FORBIDDEN,
    /** The API server could not be asked. */
    UNKNOWN
}
