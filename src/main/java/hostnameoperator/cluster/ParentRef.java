package hostnameoperator.cluster;

import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;

/**
 * The IngressClass or Gateway that a route attaches to.
 *
 * @param listener the Gateway's one listener to attach to, or empty
 */
public record ParentRef(Ref ref, String listener) {
    public static ParentRef ingressClass(String name) {
        return new ParentRef(new Ref(Kind.INGRESS_CLASS, "", name), "");
    }

    public static ParentRef gateway(String namespace, String name, String listener) {
        return new ParentRef(new Ref(Kind.GATEWAY, namespace, name), listener);
    }

    public boolean selects(Listener other) {
        return listener.isEmpty() || listener.equals(other.name());
    }

    @Override
    public String toString() {
        return listener.isEmpty() ? ref.toString() : "listener " + listener + " of " + ref;
    }
}
