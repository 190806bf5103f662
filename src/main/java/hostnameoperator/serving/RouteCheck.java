package hostnameoperator.serving;

import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.ServingReason;
import hostnameoperator.cluster.Gateway;
import hostnameoperator.cluster.GatewayHealth;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.HostClaim;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Checks that the proxy has admitted a route, and that no older route answers in its place. */
record RouteCheck(Site site, Route route, ProxyCheck proxy) {
    private static final Duration ADMISSION_TIME = Duration.ofMinutes(2);

    /** With these reasons of {@code ResolvedRefs}, the proxy has accepted the route and reports on its backend. */
    private static final Set<String> BACKEND_REASONS = Set.of("BackendNotFound", "PortNotFound", "EndpointsNotFound");

    private static final String NOT_LOADED = "The proxy has not loaded the HTTPRoute as it is now.";

    /** The proxy's link. Where its pods are known, they say more than the Gateway does, and sooner. */
    LinkResult proxyResult() {
        return gatewayThat(Gateway.Programming.NO_PROXY)
                .filter(unused -> podsSayNothing())
                .map(gateway -> LinkResult.broken(
                        Fault.NO_REPLICAS,
                        parent(),
                        "The proxy of %s is down. Its controller reports that it has no replica (NoResources)."
                                .formatted(parent())))
                .orElse(proxy.result());
    }

    /** {@code backendExplained} says whether a later link already names what is wrong with the backend. */
    LinkResult result(boolean backendExplained) {
        if (!route.takesRequestsFor(site.snapshot.hostname())) {
            return LinkResult.broken(
                    Fault.WRONG_HOST,
                    route.ref(),
                    route.ref() + " has been edited, and is no longer for this hostname.");
        }
        ConditionResult admission = admission();
        if (admission.isFalse() && !BACKEND_REASONS.contains(admission.reason())) {
            return LinkResult.broken(Fault.ROUTE_REJECTED, route.ref(), admission.message());
        }
        boolean placeholder =
                !route.hasBackend() && !route.paused() && !route.document().partial();
        if (placeholder) {
            return site.isRecent(route.meta().created(), ADMISSION_TIME)
                    ? LinkResult.of(
                            Link.ROUTE,
                            LinkResult.Outcome.STARTING,
                            "The new route has no backend yet. " + site.routedMessage())
                    : LinkResult.broken(
                            Fault.NO_ROUTE, route.ref(), route.ref() + " has no backend. " + site.routedMessage());
        }
        if (admission.isFalse() && !backendExplained) {
            return LinkResult.broken(Fault.ROUTE_REJECTED, route.ref(), admission.message());
        }
        // A route that was admitted in an earlier generation keeps serving while the proxy catches up.
        return notRejected(!admission.isTrue() && !admission.isFalse() && !route.everAdmitted());
    }

    private LinkResult notRejected(boolean awaiting) {
        Optional<LinkResult> unreachable = health().flatMap(this::unreachable);
        if (unreachable.isPresent()) {
            return unreachable.get();
        }
        if (awaiting && proxyResult().is(LinkResult.Outcome.BROKEN)) {
            return LinkResult.of(
                    Link.ROUTE, LinkResult.Outcome.NOT_JUDGED, "The route cannot be admitted without its proxy.");
        }
        if (awaiting && !hasTimeLeft()) {
            return LinkResult.broken(
                    Fault.ADMISSION_OVERDUE,
                    parent(),
                    "No proxy has admitted the %s in two minutes. Check the controller of %s."
                            .formatted(route.ref().kind(), parent()));
        }
        return unprogrammedGateway()
                .or(this::shadowed)
                .orElseGet(() -> awaiting
                        ? LinkResult.of(
                                Link.ROUTE,
                                LinkResult.Outcome.STARTING,
                                "The " + route.ref().kind() + " waits for the proxy to admit it.")
                        : admitted());
    }

    private LinkResult admitted() {
        return LinkResult.of(
                Link.ROUTE,
                LinkResult.Outcome.OK,
                "The proxy has admitted the " + route.ref().kind() + "."
                        + health().flatMap(health -> health.gateway().addressNote())
                                .map(note -> " " + note)
                                .orElse(""));
    }

    /** The proxy's own words, if it says that the backend does not exist. */
    Optional<String> missingBackend() {
        ConditionResult admission = admission();
        return admission.isFalse() && admission.reason().matches("BackendNotFound|PortNotFound")
                ? Optional.of(admission.message())
                : Optional.empty();
    }

    private ConditionResult admission() {
        return route.admission(route.parentRef().flatMap(site.snapshot.parents()::controllerName));
    }

    private Ref parent() {
        return Chain.parentOf(route);
    }

    /**
     * The time counts from when the wait was first seen, because an old route can lose its admission: it is moved to
     * another Gateway, or ingress-nginx clears its address at shutdown. With no earlier status, only its age is known.
     */
    private boolean hasTimeLeft() {
        boolean seenRecently = site.isRecent("admission/" + route.meta().uid(), ADMISSION_TIME);
        boolean byAge = site.was(ServingReason.NOT_ADMITTED) || (site.previous.isEmpty() && !route.reported());
        return byAge ? site.isRecent(route.meta().created(), ADMISSION_TIME) && seenRecently : seenRecently;
    }

    /** No probe overrules these faults, because the proxy's own 404 looks like an answer of the site. */
    private Optional<LinkResult> unreachable(GatewayHealth health) {
        // NGINX Gateway Fabric renews the time of its failure with each new route. So a route that was once too new
        // stays so until the Gateway has recovered.
        boolean tooNew = health.routeIsNewer()
                || site.previous
                        .filter(last -> last.message().contains(NOT_LOADED))
                        .isPresent();
        return gatewayThat(Gateway.Programming.FAILED)
                .filter(unused -> tooNew)
                .map(gateway -> NOT_LOADED + " " + gateway.whyNotProgrammed())
                .or(() -> health.lastListenerDefect()
                        .filter(unused -> route.everAdmitted())
                        .map(defect -> "The HTTPRoute has no listener that works. "
                                + defect.result().message()))
                .map(message -> LinkResult.broken(Fault.ROUTE_REJECTED, parent(), message));
    }

    /** A proxy that is known to run keeps its last good configuration, and that has this route. */
    private Optional<LinkResult> unprogrammedGateway() {
        return gatewayThat(Gateway.Programming.FAILED)
                .filter(unused -> podsSayNothing())
                .map(gateway -> LinkResult.broken(Fault.NOT_PROGRAMMED, parent(), gateway.whyNotProgrammed()));
    }

    private boolean podsSayNothing() {
        return proxy.ready().isEmpty()
                && !proxy.result().is(LinkResult.Outcome.BROKEN)
                && !proxy.result().is(LinkResult.Outcome.PENDING);
    }

    private Optional<GatewayHealth> health() {
        return site.snapshot.parents().health(route);
    }

    private Optional<Gateway> gatewayThat(Gateway.Programming programming) {
        return health().map(GatewayHealth::gateway).filter(gateway -> gateway.programming() == programming);
    }

    private Optional<LinkResult> shadowed() {
        String hostname = site.snapshot.hostname();
        return site.inputs.cluster().routesClaiming(hostname).stream()
                .filter(other -> isOlder(other.meta())
                        && other.claims().stream()
                                .anyMatch(claim -> claim.hostname().equals(hostname) && covers(claim)))
                .map(Document::meta)
                .min(Meta.OLDEST_FIRST)
                .map(older -> LinkResult.broken(
                        Fault.SHADOWED,
                        older.ref(),
                        "The older %s answers for this hostname.%s"
                                .formatted(
                                        older.ref(),
                                        site.routing.reservation().isPresent()
                                                ? ""
                                                : " Delete it, or remove the hostname from it.")));
    }

    /** Timestamps have whole seconds. The Gateway API says who wins a tie, and the Ingress API does not. */
    private boolean isOlder(Meta other) {
        Meta ours = route.meta();
        return other.created().isBefore(ours.created())
                || (other.created().equals(ours.created())
                        && ours.kind() == Kind.HTTP_ROUTE
                        && other.ref().toString().compareTo(ours.ref().toString()) < 0);
    }

    private boolean covers(HostClaim claim) {
        return route.parentRef()
                .filter(parent -> site.snapshot.parents().covers(claim, parent))
                .isPresent();
    }
}
