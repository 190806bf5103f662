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
import hostnameoperator.resource.Ref;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The results of all links for one route. Each check is asked for pods or a probe only if the answer depends on it. */
final class Chain {
    private final Site site;

    /** What a cause can be about: the route, and its class or Gateway. */
    private final Ref route;

    private final Ref parent;
    private final Map<Link, LinkResult> links = new EnumMap<>(Link.class);

    private Chain(Site site, Ref route, Ref parent) {
        this.route = route;
        this.parent = parent;
        this.site = site;
        for (Link link : Link.values()) {
            if (link != Link.PROBE || site.inputs.probing() != Probing.Mode.OFF) {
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
        var chain = new Chain(site, route.ref(), parentOf(route));
        ProxyCheck proxy = ProxyCheck.of(site, route.parentRef());
        var routeCheck = new RouteCheck(site, route, proxy);
        Optional<Backend> backend = Backend.of(route);
        ServiceCheck service = backend.map(found -> ServiceCheck.of(site, found, routeCheck.missingBackend()))
                .orElseGet(() -> ServiceCheck.endingAt(LinkResult.of(
                        Link.SERVICE,
                        LinkResult.Outcome.NOT_JUDGED,
                        "The route sends the path / to no Service of its lease.")));
        boolean backendExplained = Stream.of(service.service(), service.endpoints())
                .anyMatch(link -> link.is(LinkResult.Outcome.BROKEN) || link.is(LinkResult.Outcome.PENDING));
        Stream.of(routeCheck.proxyResult(), routeCheck.result(backendExplained), service.service(), service.endpoints())
                .forEach(chain::put);
        service.found().ifPresent(found -> {
            chain.checkPods(new PodCheck(site, backend.orElseThrow(), found, service.endpointsVersion()));
            boolean mayReadPods =
                    chain.certainFault().isEmpty() && service.endpoints().is(LinkResult.Outcome.OK);
            chain.put(new PolicyCheck(site, proxy, service, found).result(mayReadPods));
        });
        if (site.inputs.probing() != Probing.Mode.OFF && backend.isPresent()) {
            chain.probe(new ProbeCheck(site, route, proxy, backend.get(), service));
        }
        return chain;
    }

    static Ref parentOf(Route route) {
        return route.parentRef().map(ParentRef::ref).orElse(route.ref());
    }

    private void checkPods(PodCheck check) {
        if (is(Link.ENDPOINTS, LinkResult.Outcome.OK)) {
            put(check.whileReady(certainFault().isEmpty()));
        }
        if (fault().filter(first -> first.link() == Link.ENDPOINTS).isEmpty()) {
            return;
        }
        LinkResult pods = check.whileNotReady();
        put(pods);
        boolean unreadable = pods.is(LinkResult.Outcome.FORBIDDEN) || pods.is(LinkResult.Outcome.READ_FAILED);
        if (pods.is(LinkResult.Outcome.STARTING) || pods.is(LinkResult.Outcome.PENDING)) {
            put(LinkResult.of(Link.ENDPOINTS, pods.outcome(), pods.message()));
        } else if (unreadable && check.mayBeStarting()) {
            put(LinkResult.of(Link.ENDPOINTS, LinkResult.Outcome.NOT_JUDGED, "No endpoint is ready yet."));
        }
    }

    private void probe(ProbeCheck check) {
        if (certainFault().isPresent()) {
            return;
        }
        if (Stream.of(Link.PROXY, Link.SERVICE, Link.ENDPOINTS)
                .anyMatch(link -> is(link, LinkResult.Outcome.PENDING))) {
            weigh(check.lastResult(true));
        } else if (is(Link.ENDPOINTS, LinkResult.Outcome.STARTING)
                || is(Link.ENDPOINTS, LinkResult.Outcome.NOT_JUDGED)) {
            deferPolicy(LinkResult.Outcome.NOT_JUDGED);
        } else {
            weigh(check.result(links.values()));
        }
    }

    /** A request outranks an object: it overrules each fault that is only inferred, as far as it got. */
    private void weigh(ProbeCheck.Result probe) {
        boolean reached = probe.link().is(LinkResult.Outcome.OK);
        // Until a new route is admitted, a failure may be that of the route that it replaces.
        boolean wasProbed = site.wasUp()
                || site.previousCause(route, parent)
                        .filter(cause -> cause.fault().link() == Link.PROBE)
                        .isPresent();
        if (is(Link.ROUTE, LinkResult.Outcome.STARTING) && !reached && !wasProbed) {
            return;
        }
        put(probe.link());
        if (probe.routed() && (isInferred(Link.ROUTE) || is(Link.ROUTE, LinkResult.Outcome.STARTING))) {
            overrule(Link.ROUTE, "The route's status shows no admission, but the proxy has the route.");
        }
        if (reached && !probe.expected() && isInferred(Link.PROXY)) {
            overrule(Link.PROXY, "No pod of the proxy is found, but a probe got through.");
        }
        if (reached && isInferred(Link.NETWORK_POLICY)) {
            overrule(Link.NETWORK_POLICY, "The NetworkPolicies do not allow the proxy, but a probe got through.");
        }
        if (probe.expected()) {
            deferPolicy(LinkResult.Outcome.PENDING);
        }
    }

    private void overrule(Link link, String message) {
        put(LinkResult.of(link, LinkResult.Outcome.OK, message));
    }

    /** Not every network plugin enforces NetworkPolicies, so the probe has the last word. */
    private void deferPolicy(LinkResult.Outcome outcome) {
        if (isInferred(Link.NETWORK_POLICY)) {
            put(LinkResult.of(
                    Link.NETWORK_POLICY, outcome, "The NetworkPolicies do not allow the proxy. A probe will tell."));
        }
    }

    private void put(LinkResult result) {
        links.put(result.link(), result);
    }

    private boolean is(Link link, LinkResult.Outcome outcome) {
        return links.containsKey(link) && links.get(link).is(outcome);
    }

    private boolean isInferred(Link link) {
        return requireNonNull(links.get(link)).isInferred();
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

    /** A broken link that no probe can overrule. */
    private Optional<LinkResult> certainFault() {
        return links.values().stream()
                .filter(link -> link.cause().isPresent() && !link.isInferred())
                .findFirst();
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
        Optional<LinkResult> fault = decidingFault();
        if (fault.isPresent()) {
            Cause cause = fault.get().cause().orElseThrow();
            return new ServingReport(
                    ConditionResult.ofFalse(cause.fault().reason(), fault.get().message()),
                    statuses,
                    Optional.of(cause));
        }
        ConditionResult result = has(LinkResult.Outcome.PENDING) ? kept() : withoutFault();
        return new ServingReport(
                result, statuses, result.isFalse() ? site.previousCause(route, parent) : Optional.empty());
    }

    /** Pods that are being read may yet give a reason that comes before the later links'. */
    private Optional<LinkResult> decidingFault() {
        return fault().filter(first -> first.cause().orElseThrow().fault().compareTo(Fault.CONTAINER_FAILING) < 0
                || !is(Link.ENDPOINTS, LinkResult.Outcome.PENDING));
    }

    /**
     * The last answer stands until the next is known, so that a restart of the operator changes no status. A fault of
     * the route is not kept, because routes are always known.
     */
    private ConditionResult kept() {
        return site.previous
                .filter(last -> !last.isFalse()
                        || site.previousCause(route, parent)
                                .filter(cause ->
                                        cause.fault().link() != Link.ROUTE && cause.fault() != Fault.PARENT_MISSING)
                                .isPresent())
                .orElse(ServingReport.NONE.result());
    }

    private ConditionResult withoutFault() {
        if (is(Link.PROBE, LinkResult.Outcome.OK)) {
            return ConditionResult.ofTrue(ServingReason.SERVING, "A request through the proxy has reached the site.");
        }
        if (has(LinkResult.Outcome.STARTING)) {
            return ConditionResult.unknown(ServingReason.STARTING, messages(LinkResult.Outcome.STARTING));
        }
        if (has(LinkResult.Outcome.NO_CONTROL)) {
            return ConditionResult.unknown(ServingReason.PROBE_UNAVAILABLE, messages(LinkResult.Outcome.NO_CONTROL));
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
                "No fault was found. %s %s"
                        .formatted(
                                is(Link.ENDPOINTS, LinkResult.Outcome.OK)
                                        ? "The route is admitted, and its Service has a ready endpoint."
                                        : requireNonNull(links.get(Link.SERVICE))
                                                .message(),
                                is(Link.PROBE, LinkResult.Outcome.NOT_JUDGED)
                                        ? requireNonNull(links.get(Link.PROBE)).message()
                                        : ProbeCheck.NOT_TRIED));
    }

    Optional<String> tenantAdvice() {
        return decidingFault().flatMap(LinkResult::tenantAdvice);
    }
}
