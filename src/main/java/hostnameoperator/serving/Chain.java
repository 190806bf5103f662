package hostnameoperator.serving;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.ResolutionReason;
import hostnameoperator.api.ServingReason;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The results of all links for one route. Each check is asked for pods or a probe only if the answer depends on it. */
final class Chain {
    private static final Duration PROBE_GRACE = Duration.ofMinutes(2);

    private final Site site;

    /** What a cause can be about: the route, and its class or Gateway. */
    private final Ref route;

    private final Ref parent;
    private final Map<Link, LinkResult> links = new EnumMap<>(Link.class);

    /** What the tenant is told if the probe's failure is the cause. */
    private Optional<String> probeAdvice = Optional.empty();

    private Chain(Site site, Ref route, Ref parent) {
        this.route = route;
        this.parent = parent;
        this.site = site;
        for (Link link : Link.values()) {
            if (link != Link.PROBE || site.inputs.probing()) {
                put(LinkResult.of(link, LinkResult.Outcome.SKIPPED, "This was not checked."));
            }
        }
    }

    /** For a hostname that has no route to follow. */
    static Chain endingAt(Site site, Ref wanted, LinkResult route, ParentRef parent) {
        var chain = new Chain(site, wanted, parent.ref());
        chain.put(ProxyCheck.of(site, Optional.of(parent)).result());
        chain.put(route);
        return chain;
    }

    static Chain of(Site site, Route route) {
        var chain = new Chain(
                site, route.ref(), route.parentRef().map(ParentRef::ref).orElse(route.ref()));
        ProxyCheck proxy = ProxyCheck.of(site, route.parentRef());
        var routeCheck = new RouteCheck(site, route, proxy);
        Optional<Backend> backend = Backend.of(route);
        ServiceCheck service = backend.map(found -> ServiceCheck.of(site, found, routeCheck.missingBackend()))
                .orElseGet(() -> ServiceCheck.endingAt(
                        LinkResult.of(Link.SERVICE, LinkResult.Outcome.NOT_JUDGED, "The route names no Service.")));
        boolean backendExplained = Stream.of(service.service(), service.endpoints())
                .anyMatch(link -> link.is(LinkResult.Outcome.BROKEN) || link.is(LinkResult.Outcome.PENDING));
        Stream.of(routeCheck.proxyResult(), routeCheck.result(backendExplained), service.service(), service.endpoints())
                .forEach(chain::put);
        service.found().ifPresent(found -> {
            chain.checkPods(new PodCheck(site, backend.orElseThrow(), found));
            boolean mayReadPods = chain.fault().isEmpty() && service.endpoints().is(LinkResult.Outcome.OK);
            chain.put(new PolicyCheck(site, proxy, service, found).result(mayReadPods));
        });
        if (site.inputs.probing() && backend.isPresent()) {
            chain.probe(route, backend.get(), service);
        }
        return chain;
    }

    private void checkPods(PodCheck check) {
        if (is(Link.ENDPOINTS, LinkResult.Outcome.OK)) {
            put(LinkResult.of(Link.PODS, LinkResult.Outcome.OK, "A pod is ready, as its endpoint shows."));
        }
        if (fault().filter(first -> first.link() == Link.ENDPOINTS).isEmpty()) {
            return;
        }
        LinkResult pods = check.result();
        put(pods);
        boolean unreadable = pods.is(LinkResult.Outcome.FORBIDDEN) || pods.is(LinkResult.Outcome.READ_FAILED);
        if (pods.is(LinkResult.Outcome.STARTING) || pods.is(LinkResult.Outcome.PENDING)) {
            put(LinkResult.of(Link.ENDPOINTS, pods.outcome(), pods.message()));
        } else if (unreadable && check.mayBeStarting()) {
            put(LinkResult.of(Link.ENDPOINTS, LinkResult.Outcome.NOT_JUDGED, "No endpoint is ready yet."));
        }
    }

    private void probe(Route route, Backend backend, ServiceCheck service) {
        boolean blocked = is(Link.NETWORK_POLICY, LinkResult.Outcome.BROKEN);
        if (fault().filter(first -> first.link() != Link.NETWORK_POLICY).isPresent()) {
            return;
        }
        if (has(LinkResult.Outcome.STARTING)
                || is(Link.ENDPOINTS, LinkResult.Outcome.PENDING)
                || is(Link.ENDPOINTS, LinkResult.Outcome.NOT_JUDGED)) {
            deferPolicy(blocked, LinkResult.Outcome.NOT_JUDGED);
            return;
        }
        judgeProbe(route, backend, service, blocked);
    }

    private void judgeProbe(Route route, Backend backend, ServiceCheck service, boolean blocked) {
        ProbeResult result = site.probe(backend.service()).orElse(null);
        if (result != null && mayBeTheProxysOwn(route, result.status())) {
            put(LinkResult.of(
                    Link.PROBE,
                    LinkResult.Outcome.NOT_JUDGED,
                    "A probe got the status " + result.status() + ", which the proxy may have given itself."));
        } else if (result != null && result.succeeded()) {
            put(LinkResult.of(Link.PROBE, LinkResult.Outcome.OK, "A probe got the status " + result.status() + "."));
            if (blocked) {
                put(LinkResult.of(
                        Link.NETWORK_POLICY,
                        LinkResult.Outcome.OK,
                        "The NetworkPolicies do not allow the proxy, but a probe got through."));
            }
        } else if (result != null && result.failed() && mayBeStarting(route, result)) {
            put(LinkResult.of(Link.PROBE, LinkResult.Outcome.NOT_JUDGED, "Probes get 503, but the route is new."));
        } else if (result != null && result.failed()) {
            probeFailed(backend, service, result);
        } else {
            // Only a verdict that the probe could change has to wait for it.
            boolean decides = blocked || site.was(ServingReason.PROBE_FAILED);
            put(LinkResult.of(
                    Link.PROBE,
                    decides ? LinkResult.Outcome.PENDING : LinkResult.Outcome.NOT_JUDGED,
                    result == null
                            ? "The first probe has not ended yet."
                            : "One probe has failed, and another follows."));
            deferPolicy(blocked && result == null, LinkResult.Outcome.PENDING);
        }
    }

    /** A redirect to HTTPS and an allow-list's refusal say nothing about the way to the pods. */
    private boolean mayBeTheProxysOwn(Route route, int status) {
        List<String> annotations = route.json()
                .at("/metadata/annotations")
                .propertyStream()
                .map(Map.Entry::getKey)
                .toList();
        return switch (status) {
            case 301, 308 ->
                !route.json().at("/spec/tls").isEmpty()
                        || annotations.stream().anyMatch(key -> key.endsWith("/force-ssl-redirect"));
            case 403 ->
                site.snapshot.policy().allowFrom().isPresent()
                        || annotations.stream().anyMatch(key -> key.endsWith("-source-range"));
            default -> false;
        };
    }

    /** A proxy answers 503 while pods start. Where the endpoints cannot be read, only the route's age suggests that. */
    private boolean mayBeStarting(Route route, ProbeResult result) {
        return result.status() == 503
                && !is(Link.ENDPOINTS, LinkResult.Outcome.OK)
                && site.isRecent(route.meta().created(), PROBE_GRACE);
    }

    /** Not every network plugin enforces NetworkPolicies, so the probe has the last word. */
    private void deferPolicy(boolean blocked, LinkResult.Outcome outcome) {
        if (blocked) {
            put(LinkResult.of(
                    Link.NETWORK_POLICY, outcome, "The NetworkPolicies do not allow the proxy. A probe will tell."));
        }
    }

    private void probeFailed(Backend backend, ServiceCheck service, ProbeResult result) {
        String target = service.targetPort() == 0
                ? "the target of port %s of %s".formatted(backend.port(), backend.name())
                : "port %s of the pods of %s".formatted(service.targetPort(), backend.name());
        if (!result.connected()) {
            put(LinkResult.broken(
                    Fault.PROBE_FAILED,
                    parent,
                    "Probes for %s got no answer, because probe-address accepts no connection.".formatted(target)));
            return;
        }
        String message = "Probes through the proxy got %s. Check that the application answers on %s."
                .formatted(result.status() == 0 ? "no answer" : "the status " + result.status(), target);
        put(LinkResult.broken(Fault.PROBE_FAILED, backend.service(), message));
        // A timeout may as well come from the provider's network.
        if (is(Link.ENDPOINTS, LinkResult.Outcome.OK) && (result.status() == 502 || result.status() == 503)) {
            probeAdvice = Optional.of(message);
        }
    }

    private void put(LinkResult result) {
        links.put(result.link(), result);
    }

    private boolean is(Link link, LinkResult.Outcome outcome) {
        return requireNonNull(links.get(link)).is(outcome);
    }

    private boolean has(LinkResult.Outcome outcome) {
        return links.values().stream().anyMatch(link -> link.is(outcome));
    }

    /** The broken link that gives the condition its reason. */
    private Optional<LinkResult> fault() {
        return links.values().stream()
                .filter(link -> link.cause().isPresent())
                .min(comparing(link -> link.cause().orElseThrow().fault()));
    }

    private String messages(LinkResult.Outcome outcome) {
        return links.values().stream()
                .filter(link -> link.is(outcome))
                .map(LinkResult::message)
                .distinct()
                .collect(joining(" "));
    }

    ServingReport report() {
        List<LinkStatus> statuses =
                links.values().stream().map(LinkResult::status).toList();
        // Pods that are being read may yet give a reason that comes before a NetworkPolicy's.
        Optional<LinkResult> fault = fault().filter(unused -> !is(Link.ENDPOINTS, LinkResult.Outcome.PENDING));
        if (fault.isPresent()) {
            Cause cause = fault.get().cause().orElseThrow();
            return new ServingReport(
                    ConditionResult.ofFalse(cause.fault().reason(), fault.get().message()),
                    statuses,
                    Optional.of(cause));
        }
        ConditionResult result = withoutFault();
        return new ServingReport(
                result, statuses, result.isFalse() ? Optional.of(keptCause(result)) : Optional.empty());
    }

    /** A condition that is kept has only its reason, so this gives the most general fault that has that reason. */
    private Cause keptCause(ConditionResult kept) {
        Fault fault = Stream.of(Fault.PROXY_DOWN, Fault.SERVICE_MISSING, Fault.BLOCKED, Fault.PROBE_FAILED)
                .filter(each -> kept.hasReason(each.reason()))
                .findFirst()
                .orElse(Fault.NO_ENDPOINTS);
        return new Cause(
                fault,
                switch (fault) {
                    case PROXY_DOWN -> parent;
                    case BLOCKED -> new Ref(Kind.NAMESPACE, "", route.namespace());
                    default -> route;
                });
    }

    private ConditionResult withoutFault() {
        if (has(LinkResult.Outcome.PENDING)) {
            // The last answer stands until the next is known, so that a restart of the operator changes no status.
            // A fault of the route is not kept, because routes are always known.
            return site.previous
                    .filter(last -> Stream.of(
                                    CommonReason.NOT_ROUTED, ServingReason.NOT_ADMITTED, ServingReason.SHADOWED)
                            .noneMatch(last::hasReason))
                    .orElse(ServingReport.NONE.result());
        }
        if (has(LinkResult.Outcome.STARTING)) {
            return ConditionResult.unknown(ServingReason.STARTING, messages(LinkResult.Outcome.STARTING));
        }
        if (has(LinkResult.Outcome.FORBIDDEN)) {
            return ConditionResult.unknown(
                    CommonReason.FORBIDDEN,
                    "No fault is known, but not everything can be checked. " + messages(LinkResult.Outcome.FORBIDDEN));
        }
        if (has(LinkResult.Outcome.READ_FAILED)) {
            return ConditionResult.unknown(ResolutionReason.OBJECT_NOT_READ, messages(LinkResult.Outcome.READ_FAILED));
        }
        return ConditionResult.ofTrue(
                ServingReason.SERVING,
                is(Link.ENDPOINTS, LinkResult.Outcome.OK)
                        ? "The route is admitted, and its Service has a ready endpoint."
                        : "The route is admitted, and no fault is known. "
                                + requireNonNull(links.get(Link.SERVICE)).message());
    }

    /** The words for the tenant, if only they can fix this fault. They name nothing of the provider's. */
    Optional<String> tenantAdvice() {
        return fault().flatMap(link -> switch (link.cause().orElseThrow().fault()) {
            case CONTAINER_FAILING ->
                Optional.of(link.message() + " Read the service's logs, and update the deployment.");
            case PROBE_FAILED -> probeAdvice;
            default -> Optional.empty();
        });
    }
}
