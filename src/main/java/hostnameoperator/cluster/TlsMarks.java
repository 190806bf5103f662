package hostnameoperator.cluster;

/** What the operator writes on its Certificates and ListenerSets, so that it knows them again after a restart. */
public final class TlsMarks {
    /** Marks an object as ours. Labels cannot, because cert-manager copies an Ingress's to its own Certificates. */
    public static final String HOSTNAME = "hostname.akash.network/hostname";

    /** On an object in a Gateway's namespace. No route owns that, so this says which installation may delete it. */
    public static final String MANIFEST_NAMESPACE = "hostname.akash.network/manifest-namespace";

    /** When the operator last asked for an order. It is removed once that is issued. */
    public static final String ORDERED_AT = "hostname.akash.network/ordered-at";

    /** When an order failed, or gave up its place. Staff remove it to have the order tried again at once. */
    public static final String STUCK_AT = "hostname.akash.network/stuck-at";

    /**
     * The issuer of a Certificate whose order is paused. It does not exist, so cert-manager drops the Order and its
     * Challenge, and leaves the Secret alone. Deleting the Certificate would lose its expiry, and with
     * cert-manager's {@code enableCertificateOwnerRef} also the Secret that is being served.
     */
    public static final String PAUSED_ISSUER = "paused-by-hostname-operator";

    /** cert-manager puts this label on the route to the solver of an HTTP-01 challenge. */
    public static final String SOLVER_LABEL = "acme.cert-manager.io/http01-solver";

    private TlsMarks() {}
}
