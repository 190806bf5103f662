package hostnameoperator.serving;

import static java.util.stream.Collectors.joining;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.IngressClass;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.Store;
import hostnameoperator.cluster.Watch;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;

/**
 * Checks that a route's class or Gateway exists, and that its proxy has a ready pod.
 *
 * @param ready the proxy's ready pods, as far as they are known
 */
record ProxyCheck(LinkResult result, List<Pod> ready) {
    static final Kind INGRESS_NGINX_PODS = Kind.pods("app.kubernetes.io/name=ingress-nginx");

    private static final String DEFAULT_CONTROLLER_CLASS = "k8s.io/ingress-nginx";

    static ProxyCheck of(Site site, Optional<ParentRef> parentRef) {
        if (parentRef.isEmpty()) {
            return without(LinkResult.of(Link.PROXY, LinkResult.Outcome.NOT_JUDGED, "The route names no proxy."));
        }
        ParentRef parent = parentRef.get();
        ConditionResult exists = site.snapshot.parents().exists(parent);
        if (exists.isFalse()) {
            return without(LinkResult.broken(Fault.PARENT_MISSING, parent.ref(), exists.message()));
        }
        Store workloads = site.inputs.workloads();
        return ServingKinds.PROXY_PODS.stream()
                .map(Watch::kind)
                .flatMap(kind -> LinkResult.unlessReadable(Link.PROXY, kind, workloads).stream())
                .findFirst()
                .map(ProxyCheck::without)
                .orElseGet(() -> ofPods(site, parent.ref()));
    }

    private static ProxyCheck without(LinkResult result) {
        return new ProxyCheck(result, List.of());
    }

    private static ProxyCheck ofPods(Site site, Ref parent) {
        List<Pod> pods = ServingKinds.proxyPods(site.inputs.workloads()).stream()
                .filter(pod -> pod.status().state() != Pod.State.COMPLETED && serves(pod, parent, site))
                .toList();
        List<Pod> ready = pods.stream()
                .filter(pod -> pod.status().state() == Pod.State.READY)
                .toList();
        if (!pods.isEmpty() && ready.isEmpty()) {
            return without(LinkResult.broken(
                    Fault.PROXY_DOWN,
                    parent,
                    "The proxy of %s is down. None of its pods in the namespace %s is ready: %s."
                            .formatted(parent, namespaces(pods), PodCheck.reasons(pods))));
        }
        return new ProxyCheck(
                LinkResult.unlessReadable(Link.PROXY, parent.kind(), site.snapshot.capabilities())
                        .orElseGet(() -> ready.isEmpty()
                                ? LinkResult.of(
                                        Link.PROXY,
                                        LinkResult.Outcome.NOT_JUDGED,
                                        parent + " exists. No pod has the labels of its proxy.")
                                : LinkResult.of(
                                        Link.PROXY,
                                        LinkResult.Outcome.OK,
                                        "The proxy of %s has a ready pod in the namespace %s."
                                                .formatted(parent, namespaces(ready)))),
                ready);
    }

    /** The label of ingress-nginx is also on its Jobs and default backend, and on installations for other classes. */
    private static boolean serves(Pod pod, Ref parent, Site site) {
        if (parent.kind() != Kind.INGRESS_CLASS) {
            return GatewayImplementations.all().stream().anyMatch(each -> each.isProxyOf(parent, pod));
        }
        String controllerClass = pod.controllerClass().isEmpty() ? DEFAULT_CONTROLLER_CLASS : pod.controllerClass();
        return pod.labels().get("app.kubernetes.io/name").equals("ingress-nginx")
                && pod.labels().get("app.kubernetes.io/component").matches("(controller)?")
                && site.inputs.cluster().ingressClasses().stream()
                        .filter(found -> found.meta().name().equals(parent.name()))
                        .map(IngressClass::controller)
                        .allMatch(controllerClass::equals);
    }

    static String namespaces(List<Pod> pods) {
        return pods.stream()
                .map(pod -> pod.meta().namespace())
                .distinct()
                .sorted()
                .collect(joining(" and "));
    }
}
