package hostnameoperator.serving;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.cluster.Store;
import hostnameoperator.cluster.Watch;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.proxy.spi.GatewayImplementation;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The kinds that only the {@code Serving} condition reads. Tenants' pods are not watched, but read on request. */
public final class ServingKinds {

    /** One for each label that a proxy's pods may have, because a label selector cannot say "or". */
    public static final List<Watch<Pod>> PROXY_PODS = Stream.concat(
                    ProxyPods.INGRESS_NGINX.stream(),
                    GatewayImplementations.all().stream().map(GatewayImplementation::proxyPods))
            .distinct()
            .map(kind -> watch(kind, ProxyPods::mayBeProxy))
            .toList();

    private static final List<Watch<Pod>> CONTROLLER_PODS = GatewayImplementations.all().stream()
            .flatMap(each -> each.controllerPods().stream())
            .map(kind -> watch(kind, ServingKinds::isOutsideLeases))
            .toList();

    public static final List<Watch<?>> ALL = Stream.of(
                    List.of(Service.WATCH, EndpointSlice.WATCH), PROXY_PODS, CONTROLLER_PODS)
            .<Watch<?>>flatMap(List::stream)
            .toList();

    private ServingKinds() {}

    /** The pods of the proxy of this IngressClass or Gateway, unless they have ended. */
    public static List<Pod> proxyPods(Store store, Ref parent, RouteParents parents) {
        return proxyPods(store).stream()
                .filter(pod -> !pod.is(Pod.State.COMPLETED) && ProxyPods.serves(pod, parent, parents))
                .toList();
    }

    /** The pods outside the leases' namespaces that have the label of any proxy. */
    public static List<Pod> proxyPods(Store store) {
        return PROXY_PODS.stream()
                .flatMap(watch -> store.all(watch).stream())
                .filter(ProxyPods::mayBeProxy)
                .toList();
    }

    static List<Pod> controllerPods(Store store, Kind selected) {
        return CONTROLLER_PODS.stream()
                .filter(watch -> watch.kind() == selected)
                .flatMap(watch -> store.all(watch).stream())
                .filter(ServingKinds::isOutsideLeases)
                .toList();
    }

    private static boolean isOutsideLeases(Pod pod) {
        return !LeaseId.isNamespace(pod.meta().namespace());
    }

    /** One sentence for each check that is off, because its kind cannot be read. */
    public static List<String> disabledChecks(Store store) {
        return ALL.stream()
                .map(Watch::kind)
                .flatMap(kind -> store.unavailability(kind).stream()
                        .map(why -> "Checking %ss for the Serving condition: off, because %s."
                                .formatted(kind, why.explain(kind))))
                .distinct()
                .toList();
    }

    private static Watch<Pod> watch(Kind selected, Predicate<Pod> matters) {
        return Watch.of(selected, PodDecoder::decode, change -> Set.of())
                .concerningAllIf(change -> change.versions().anyMatch(matters)
                        && change.of(pod -> List.of(pod.labels(), pod.network(), pod.status())))
                .inBackground();
    }
}
