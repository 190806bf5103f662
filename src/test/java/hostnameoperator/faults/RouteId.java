package hostnameoperator.faults;

import hostnameoperator.sandbox.Kube;

/** Names an Ingress or an HTTPRoute. */
record RouteId(String kind, String namespace, String hostname) {

    boolean isIngress() {
        return kind.equals("Ingress");
    }

    String path() {
        return Kube.path(kind, namespace, hostname);
    }

    @Override
    public String toString() {
        return kind + " " + namespace + "/" + hostname;
    }
}
