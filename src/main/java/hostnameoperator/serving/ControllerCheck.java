package hostnameoperator.serving;

import hostnameoperator.api.ServingReason;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.Route;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.cluster.Store;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Checks the controller that tells a Gateway's proxy where the pods are. Without it the proxy keeps serving what it
 * has, so this explains a failed probe, and is no fault by itself.
 *
 * @param pods empty if the controller is not judged
 */
record ControllerCheck(Site site, Ref gateway, Optional<List<Pod>> pods) {
    /** A controller that has come back needs this long to reach the proxies again. */
    private static final Duration RECONNECT_TIME = Duration.ofSeconds(45);

    /** Where the proxy's pods are not found, the controller may not run in this cluster either. */
    static ControllerCheck of(Site site, Route route, ProxyCheck proxy) {
        Store workloads = site.inputs.workloads();
        return new ControllerCheck(
                site,
                Chain.parentOf(route),
                route.parentRef()
                        .filter(unused -> !proxy.ready().isEmpty())
                        .flatMap(parent -> implementation(site.snapshot.parents(), parent))
                        .flatMap(GatewayImplementation::controllerPods)
                        .filter(kind -> LinkResult.unlessReadable(Link.PROBE, kind, workloads)
                                .isEmpty())
                        .flatMap(kind -> Optional.of(ServingKinds.controllerPods(workloads, kind))
                                .filter(pods -> !pods.isEmpty() || isAwaitedByAService(site, kind))));
    }

    /** Otherwise a controller without pods may only have other labels than its chart gives it by default. */
    private static boolean isAwaitedByAService(Site site, Kind pods) {
        return site.servicesOutsideLeases()
                .flatMap(service -> service.selector().entrySet().stream())
                .anyMatch(label -> pods.labelSelector().equals(label.getKey() + "=" + label.getValue()));
    }

    static Optional<GatewayImplementation> implementation(RouteParents parents, ParentRef parent) {
        return parents.controllerName(parent).flatMap(GatewayImplementations::ofController);
    }

    /** Empty unless a pod is ready. */
    Optional<Instant> readySince() {
        return pods.stream()
                .flatMap(List::stream)
                .filter(pod -> pod.is(Pod.State.READY))
                .map(pod -> pod.status().since())
                .min(Instant::compareTo);
    }

    Optional<LinkResult> fault() {
        return pods.filter(unused -> readySince()
                        .map(since -> site.was(ServingReason.CONTROLLER_DOWN) && site.isRecent(since, RECONNECT_TIME))
                        .orElse(true))
                .map(unused -> LinkResult.broken(
                        Fault.CONTROLLER_DOWN,
                        gateway,
                        "Probes fail, and the controller of %s %s. So the proxy may not know where the pods are."
                                .formatted(
                                        gateway,
                                        readySince().isEmpty() ? "has no ready pod" : "has only just started")));
    }
}
