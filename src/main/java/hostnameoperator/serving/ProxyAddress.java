package hostnameoperator.serving;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import hostnameoperator.cluster.GatewayHealth;
import hostnameoperator.cluster.Pod;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where a proxy takes plain HTTP. */
public record ProxyAddress(String host, int port) {
    private static final int HTTP = 80;

    /** That of the oldest pod, which has had most time to load the routes. Its Service may have no address. */
    static Optional<ProxyAddress> of(Site site, Route route, List<Pod> ready) {
        Optional<Integer> published = route.ref().kind() == Kind.INGRESS
                ? Optional.of(HTTP)
                : site.snapshot.parents().health(route).flatMap(GatewayHealth::httpPort);
        return ready.stream()
                .filter(pod -> !pod.network().addresses().isEmpty())
                .min(comparing((Pod pod) -> pod.meta().deleting()).thenComparing(Pod::meta, Meta.OLDEST_FIRST))
                .flatMap(pod -> published
                        .flatMap(port -> containerPort(site, pod, port))
                        .map(port -> new ProxyAddress(pod.network().addresses().get(0), port)));
    }

    /** The proxy's Service says which of the pod's ports is behind a published one. Envoy Gateway uses 10080 for 80. */
    private static Optional<Integer> containerPort(Site site, Pod pod, int published) {
        Map<String, Integer> named = requireNonNullElse(pod.network().namedPorts(), Map.of());
        return site.servicesOutsideLeases()
                .filter(service -> service.selects(pod))
                .sorted(comparing(Service::meta, Meta.OLDEST_FIRST))
                .flatMap(service -> service.ports().stream())
                .filter(port -> port.number() == published)
                .map(port -> named.getOrDefault(port.targetName(), port.target()))
                .filter(port -> port > 0)
                .findFirst()
                .or(() -> Optional.ofNullable(named.get("http")))
                .or(() -> Optional.of(published)
                        .filter(unused -> site.inputs
                                .workloads()
                                .unavailability(Service.KIND)
                                .isEmpty()));
    }
}
