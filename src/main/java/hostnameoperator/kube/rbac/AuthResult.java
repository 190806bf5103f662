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
    /** The API server did not answer the review. */
    UNKNOWN,
    /** It was not asked, because too many other reviews are under way. */
    BUSY;

    /** Whether the same token would get the same result again. */
    public boolean isAnswer() {
        return this != UNKNOWN && this != BUSY;
    }
}
