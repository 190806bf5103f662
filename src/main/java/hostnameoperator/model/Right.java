package hostnameoperator.model;

/** One verb on one kind, or on its subresource where that is not empty. */
public record Right(String verb, Kind kind, String subresource) {
    /** What {@code mirrorStatus} needs. It is granted only on request. */
    public static final Right MIRROR = new Right("patch", Kind.PROVIDER_HOST, "status");

    @Override
    public String toString() {
        return verb + " " + kind.resource() + (subresource.isEmpty() ? "" : "/" + subresource);
    }
}
