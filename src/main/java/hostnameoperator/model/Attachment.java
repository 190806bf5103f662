package hostnameoperator.model;

/**
 * What a route hangs from: an IngressClass, or a Gateway.
 *
 * @param listener the Gateway's one listener to attach to, or empty
 */
public record Attachment(Ref ref, String listener) {
    public static Attachment ingressClass(String name) {
        return new Attachment(new Ref(Kind.INGRESS_CLASS, "", name), "");
    }

    public static Attachment gateway(String namespace, String name, String listener) {
        return new Attachment(new Ref(Kind.GATEWAY, namespace, name), listener);
    }

    @Override
    public String toString() {
        return listener.isEmpty() ? ref.toString() : "listener " + listener + " of " + ref;
    }
}
