package hostnameoperator.serving;

import static java.util.stream.Collectors.joining;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.Store;
import hostnameoperator.cluster.Watch;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Checks that a route's class or Gateway exists, and that its proxy has a ready pod.
 *
 * @param ready the proxy's ready pods, as far as they are known
 */
record ProxyCheck(LinkResult result, List<Pod> ready) {
    private static final Duration MEMORY = Duration.ofMinutes(15);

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
                .orElseGet(() -> ofPods(site, parent));
    }

    private static ProxyCheck without(LinkResult result) {
        return new ProxyCheck(result, List.of());
    }

    private static ProxyCheck ofPods(Site site, ParentRef parentRef) {
        Ref parent = parentRef.ref();
        List<Pod> pods = ServingKinds.proxyPods(site.inputs.workloads(), parent, site.snapshot.parents());
        List<Pod> ready = pods.stream().filter(pod -> pod.is(Pod.State.READY)).toList();
        if (!pods.isEmpty()) {
            site.remember("proxy of " + parent);
        } else if (hasJustLostItsPods(site, parentRef) || isAwaitedByAService(site, parent)) {
            return without(LinkResult.broken(
                    Fault.PROXY_MISSING, parent, "The proxy of %s is down. It has no pod.".formatted(parent)));
        }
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

    /** That counts only for a while, because the proxy may have been replaced by one whose pods cannot be found. */
    private static boolean hasJustLostItsPods(Site site, ParentRef parent) {
        String gone = "no proxy of " + parent.ref();
        boolean hadPods = site.remembers("proxy of " + parent.ref())
                || site.remembers(gone)
                || site.previousCause(parent.ref(), parent.ref())
                        .filter(cause -> cause.subject().equals(parent.ref()))
                        .map(Cause::fault)
                        .filter(fault -> fault == Fault.PROXY_DOWN || fault == Fault.PROXY_MISSING)
                        .isPresent();
        // A Gateway can be given to a controller that does not label its pods.
        boolean findable = parent.ref().kind() == Kind.INGRESS_CLASS
                || ControllerCheck.implementation(site.snapshot.parents(), parent)
                        .isPresent();
        return hadPods && findable && site.isRecent(gone, MEMORY);
    }

    private static boolean isAwaitedByAService(Site site, Ref parent) {
        return site.servicesOutsideLeases()
                .anyMatch(service -> ProxyPods.serves(service.selectedPod(), parent, site.snapshot.parents()));
    }

    static String namespaces(List<Pod> pods) {
        return pods.stream()
                .map(pod -> pod.meta().namespace())
                .distinct()
                .sorted()
                .collect(joining(" and "));
    }
}
