package hostnameoperator.serving;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnamePolicy;
import hostnameoperator.api.ServingReason;
import hostnameoperator.cluster.Route;
import java.time.Duration;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;

/** Finds out what a request through the proxy shows, or what the operator's last one showed. */
record ProbeCheck(Site site, Route route, ProxyCheck proxy, Backend backend, ServiceCheck service) {
    /** Where the endpoints cannot be read, a new route may get 503 for this long while its pods start. */
    private static final Duration GRACE = Duration.ofMinutes(2);

    /** How long the verdict waits for a probe after a change. That is enough for one to time out. */
    private static final Duration WAIT = Probe.TIMEOUT.plusSeconds(1);

    /** A proxy takes a moment to load new endpoints, and the tenant's Event cannot be taken back. */
    private static final Duration BEFORE_TELLING = Duration.ofSeconds(5);

    static final String NOT_TRIED = "No request was tried.";
    private static final String INCONCLUSIVE = "A probe got an answer that the proxy may have given itself.";

    /**
     * The link, and what it means for the others.
     *
     * @param routed whether the proxy has shown that it has a route for the hostname
     * @param expected whether this is only an earlier result, and a new probe is still to tell
     */
    record Result(LinkResult link, boolean routed, boolean expected) {
        static Result of(LinkResult link, boolean routed) {
            return new Result(link, routed, false);
        }
    }

    /** {@code chain} has the results of the other links, whose change is cause for a new probe. */
    Result result(Collection<LinkResult> chain) {
        Probing probing = site.inputs.probing();
        if (probing == Probing.Mode.LAST_RESULT) {
            return lastResult(false);
        }
        Optional<ProxyAddress> address = probing instanceof Probing.At given
                ? Optional.of(given.address())
                : ProxyAddress.of(site, route, proxy.ready());
        if (address.isEmpty()) {
            return Result.of(
                    notJudged("No request was tried, because the proxy's address for plain HTTP is not known."), false);
        }
        ControllerCheck controller = ControllerCheck.of(site, route, proxy);
        int version = Objects.hash(
                route.meta().uid(),
                route.contentHash(),
                site.snapshot.policy().clients(),
                service.endpointsVersion(),
                proxy.ready().isEmpty(),
                controller.readySince(),
                chain.stream()
                        .filter(link -> link.link() == Link.ROUTE || link.link() == Link.NETWORK_POLICY)
                        .map(link -> link.is(LinkResult.Outcome.OK))
                        .toList());
        return site.effects
                .ask(new Probe(site.snapshot.hostname(), address.get(), version))
                .map(result -> judge(result, controller))
                .orElseGet(() -> awaited(version));
    }

    /** So a restart, a failover and a change on the way each leave the status alone until a probe has ended. */
    private Result awaited(int version) {
        Result last = lastResult(true);
        return last.link().is(LinkResult.Outcome.NOT_JUDGED) && !site.wasUp() && site.isRecent("probe/" + version, WAIT)
                ? new Result(of(LinkResult.Outcome.PENDING, "The first probe has not ended yet."), false, true)
                : last;
    }

    Result lastResult(boolean expected) {
        String message = site.previous.map(ConditionResult::message).orElse("");
        LinkResult link = site.previousCause(route.ref(), Chain.parentOf(route))
                .filter(cause -> cause.fault().link() == Link.PROBE)
                .map(cause -> LinkResult.broken(cause.fault(), cause.subject(), message))
                .orElseGet(() -> {
                    if (site.was(ServingReason.PROBE_UNAVAILABLE)) {
                        return of(LinkResult.Outcome.NO_CONTROL, message);
                    }
                    return site.wasVerified()
                            ? of(LinkResult.Outcome.OK, "The operator's last probe reached the site.")
                            : notJudged(message.contains(INCONCLUSIVE) ? INCONCLUSIVE : NOT_TRIED);
                });
        return new Result(link, link.is(LinkResult.Outcome.BROKEN) || site.was(ServingReason.SERVING), expected);
    }

    private Result judge(ProbeResult result, ControllerCheck controller) {
        if (result.undecided()) {
            // A site that was down stays so until the second probe has ended.
            boolean wasUp = site.was(ServingReason.SERVING);
            return Result.of(
                    of(
                            wasUp ? LinkResult.Outcome.NOT_JUDGED : LinkResult.Outcome.PENDING,
                            "The last probe failed, and another follows."),
                    wasUp && result.type() == ProbeResult.Type.FAILED);
        }
        int status = result.status();
        return switch (result.type()) {
            case NO_CONTROL -> Result.of(noControl(status), false);
            case LIKE_CONTROL -> Result.of(notJudged(INCONCLUSIVE), false);
            case ANSWERED ->
                Result.of(
                        mayBeTheProxysOwn(status)
                                ? notJudged(INCONCLUSIVE)
                                : of(LinkResult.Outcome.OK, "A probe got the status " + status + "."),
                        true);
            case FAILED ->
                Result.of(
                        mayBeStarting(status)
                                ? notJudged("Probes get 503, but the route is new.")
                                : controller.fault().orElseGet(() -> failed(status)),
                        true);
        };
    }

    /** It has no address, so that all hostnames have one message, and a new pod of the proxy changes none. */
    private LinkResult noControl(int status) {
        return of(
                LinkResult.Outcome.NO_CONTROL,
                "No fault was found, but no site can be probed. A request to %s for a name that nobody has got %s."
                        .formatted(
                                site.inputs.probing() instanceof Probing.At ? "probe-address" : "the proxy's pod",
                                answer(status)));
    }

    /** These say nothing about the way to the pods. A Gateway answers 500 for a route that it cannot use. */
    private boolean mayBeTheProxysOwn(int status) {
        return switch (status) {
            case 301, 308 ->
                !route.json().at("/spec/tls").isEmpty()
                        || hasAnnotation("/force-ssl-redirect")
                        || site.snapshot
                                .policy()
                                .value(HostnamePolicy.Spec::httpsRedirect)
                                .orElse(false);
            case 401 -> hasAnnotation("/auth-url") || hasAnnotation("/auth-type");
            case 403 -> site.snapshot.policy().clients().hasList() || hasAnnotation("-source-range");
            case 429 -> site.snapshot.policy().requestsPerSecond().isPresent();
            case 500 -> true;
            default -> false;
        };
    }

    private boolean hasAnnotation(String suffix) {
        return route.json()
                .at("/metadata/annotations")
                .propertyStream()
                .anyMatch(each -> each.getKey().endsWith(suffix)
                        && !each.getValue().asText().equals("false"));
    }

    private boolean mayBeStarting(int status) {
        return status == 503 && !hasEndpoint() && site.isRecent(route.meta().created(), GRACE);
    }

    private boolean hasEndpoint() {
        return service.endpoints().is(LinkResult.Outcome.OK);
    }

    private LinkResult failed(int status) {

        String target = service.targetPort() == 0
                ? "the target of port %s of %s".formatted(backend.port(), backend.name())
                : "port %s of the pods of %s".formatted(service.targetPort(), backend.name());
        String got = "Probes through the proxy to %s got %s.".formatted(target, answer(status));
        if (!hasEndpoint() || (status != 502 && status != 503)) {
            return LinkResult.broken(Fault.PROBE_UNEXPLAINED, backend.service(), got);
        }
        LinkResult failed = LinkResult.broken(Fault.PROBE_FAILED, backend.service(), got);
        return site.isRecent("probes fail", BEFORE_TELLING)
                ? failed
                : failed.advising(
                        "Unless it is still starting, make your program answer on that port, on all addresses.");
    }

    private static String answer(int status) {
        return status == 0 ? "no answer" : "the status " + status;
    }

    private static LinkResult notJudged(String message) {
        return of(LinkResult.Outcome.NOT_JUDGED, message);
    }

    private static LinkResult of(LinkResult.Outcome outcome, String message) {
        return LinkResult.of(Link.PROBE, outcome, message);
    }
}
