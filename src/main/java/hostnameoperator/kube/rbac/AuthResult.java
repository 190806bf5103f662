package hostnameoperator.kube.rbac;

/** The result of checking a token. */
public enum AuthResult {
    GRANTED,
    /** The token is missing, or the API server does not know it. */
    UNAUTHENTICATED,
    /** Its user may not list HostnameBindings. */
    FORBIDDEN,
    /** The operator lacks the RBAC permissions to check any token. */
    CANNOT_REVIEW,
    /** The API server could not be asked. */
    UNKNOWN
}
