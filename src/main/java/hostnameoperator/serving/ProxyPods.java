package hostnameoperator.serving;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.IngressClass;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Set;

/** Tells the pods of a proxy by their labels. */
final class ProxyPods {
    /** A chart can rename ingress-nginx, as RKE2's does, and only older manifests have no component. */
    static final List<Kind> INGRESS_NGINX = List.of(
            Kind.pods("app.kubernetes.io/name=ingress-nginx"), Kind.pods("app.kubernetes.io/component=controller"));

    private static final String DEFAULT_CONTROLLER_CLASS = "k8s.io/ingress-nginx";

    private ProxyPods() {}

    static boolean serves(Pod pod, Ref parent, RouteParents parents) {
        if (parent.kind() != Kind.INGRESS_CLASS) {
            return GatewayImplementations.all().stream().anyMatch(each -> each.isProxyOf(parent, pod));
        }
        String controllerClass = pod.controllerClass().isEmpty() ? DEFAULT_CONTROLLER_CLASS : pod.controllerClass();
        return isIngressNginx(pod)
                && parents.ingressClasses().stream()
                        .filter(found -> found.meta().name().equals(parent.name()))
                        .map(IngressClass::controller)
                        .allMatch(controllerClass::equals);
    }

    /** Its name is also on its Jobs and its default backend. */
    private static boolean isIngressNginx(Pod pod) {
        return (pod.labels().get("app.kubernetes.io/name").endsWith("ingress-nginx")
                        || !pod.controllerClass().isEmpty())
                && Set.of("controller", "").contains(pod.labels().get("app.kubernetes.io/component"));
    }

    /** Whether a change to this pod can concern any site. A tenant's never does. */
    static boolean mayBeProxy(Pod pod) {
        return !LeaseId.isNamespace(pod.meta().namespace())
                && (isIngressNginx(pod)
                        || GatewayImplementations.all().stream()
                                .anyMatch(each -> pod.labels()
                                        .known()
                                        .containsKey(each.proxyPods().labelSelector())));
    }

    static boolean mayBeSelectedBy(Service service) {
        return mayBeProxy(service.selectedPod());
    }
}
