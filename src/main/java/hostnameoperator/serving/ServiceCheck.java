package hostnameoperator.serving;

import static java.util.stream.Collectors.joining;

import hostnameoperator.cluster.Store;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks that a route's Service exists, has the port, and has a ready endpoint for it.
 *
 * @param found the Service, if it exists and has the port
 * @param targetPort the port on the pods, or 0 if it is not known
 * @param endpointsVersion it changes whenever an endpoint does
 */
record ServiceCheck(
        LinkResult service, LinkResult endpoints, Optional<Service> found, int targetPort, long endpointsVersion) {
    private static final int MAX_LISTED = 8;

    /** {@code proxySays} is the proxy's report of a missing backend, for where Services cannot be read. */
    static ServiceCheck of(Site site, Backend backend, Optional<String> proxySays) {
        Store workloads = site.inputs.workloads();
        Optional<LinkResult> unread = LinkResult.unlessReadable(Link.SERVICE, Service.KIND, workloads);
        if (unread.isPresent()) {
            return endingAt(proxySays
                    .filter(words -> !unread.get().is(LinkResult.Outcome.PENDING))
                    .map(words -> LinkResult.broken(Fault.SERVICE_MISSING, backend.service(), words))
                    .orElse(unread.get()));
        }
        List<Service> all = workloads.indexed(Service.WATCH, backend.service().namespace());
        return all.stream()
                .filter(service ->
                        service.meta().name().equals(backend.service().name()))
                .findFirst()
                .map(service -> ofService(workloads, backend, service))
                .orElseGet(() -> endingAt(LinkResult.broken(
                        Fault.SERVICE_MISSING,
                        backend.service(),
                        "The lease has no %s. %s"
                                .formatted(
                                        backend.name(),
                                        instead(
                                                "Services",
                                                all.stream()
                                                        .map(other ->
                                                                other.meta().name())
                                                        .sorted())))));
    }

    static ServiceCheck endingAt(LinkResult service) {
        return new ServiceCheck(
                service,
                LinkResult.of(Link.ENDPOINTS, LinkResult.Outcome.SKIPPED, "The endpoints were not checked."),
                Optional.empty(),
                0,
                0);
    }

    private static ServiceCheck ofService(Store workloads, Backend backend, Service service) {
        if (service.externalName()) {
            return notJudged(backend.name() + " is an alias for a DNS name.");
        }
        Service.Port port = service.ports().stream()
                .filter(each -> each.number() == backend.port())
                .findFirst()
                .orElse(null);
        if (port == null) {
            return service.truncated()
                    ? notJudged(backend.name() + " has too many ports to check.")
                    : endingAt(LinkResult.broken(
                            Fault.PORT_MISSING,
                            backend.service(),
                            "%s has no TCP port %s. %s"
                                    .formatted(
                                            backend.name(),
                                            backend.port(),
                                            instead(
                                                    "TCP ports",
                                                    service.ports().stream().map(Service.Port::number)))));
        }
        List<EndpointSlice> slices = workloads
                .indexed(EndpointSlice.WATCH, service.meta().namespace())
                .stream()
                .filter(slice -> slice.service().equals(service.meta().name()))
                .toList();
        List<EndpointSlice> ready = slices.stream()
                .filter(EndpointSlice::ready)
                .filter(slice ->
                        slice.ports().containsKey(port.name()) || slice.ports().size() >= Service.MAX_PORTS)
                .toList();
        return new ServiceCheck(
                LinkResult.of(
                        Link.SERVICE, LinkResult.Outcome.OK, backend.name() + " has port " + backend.port() + "."),
                LinkResult.unlessReadable(Link.ENDPOINTS, EndpointSlice.KIND, workloads)
                        .orElseGet(() -> ready.isEmpty()
                                ? LinkResult.broken(
                                        Fault.NO_ENDPOINTS,
                                        backend.service(),
                                        backend.name() + " has no ready endpoint.")
                                : LinkResult.of(Link.ENDPOINTS, LinkResult.Outcome.OK, "An endpoint is ready.")),
                Optional.of(service),
                targetPort(service, port, ready),
                slices.stream()
                        .mapToLong(slice ->
                                slice.meta().uid().hashCode() + slice.meta().generation())
                        .sum());
    }

    /** Without a selector, or with a named target port, only the EndpointSlices have the number. */
    private static int targetPort(Service service, Service.Port port, List<EndpointSlice> ready) {
        if (port.target() != 0 && !service.selector().isEmpty()) {
            return port.target();
        }
        List<Integer> numbers = ready.stream()
                .map(slice -> slice.ports().getOrDefault(port.name(), 0))
                .distinct()
                .toList();
        return numbers.size() == 1 ? numbers.get(0) : 0;
    }

    private static ServiceCheck notJudged(String message) {
        return endingAt(LinkResult.of(Link.SERVICE, LinkResult.Outcome.NOT_JUDGED, message));
    }

    private static String instead(String what, Stream<?> values) {
        List<String> all = values.map(String::valueOf).toList();
        return all.isEmpty()
                ? "It has no " + what + " at all."
                : "Its %s are: %s%s."
                        .formatted(
                                what,
                                all.stream().limit(MAX_LISTED).collect(joining(", ")),
                                all.size() > MAX_LISTED ? ", and more" : "");
    }

    /** Such as {@code port 8080}. */
    String describeTargetPort() {
        return targetPort == 0 ? "the target port" : "port " + targetPort;
    }
}
