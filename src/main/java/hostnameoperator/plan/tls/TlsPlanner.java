package hostnameoperator.plan.tls;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Reason;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.plan.PlanDraft;
import hostnameoperator.plan.ResolvedHostname;
import hostnameoperator.plan.RouteRelease;
import hostnameoperator.plan.SubPlanner;
import hostnameoperator.plan.dns.Consent;
import hostnameoperator.plan.migration.Loss;
import hostnameoperator.plan.record.FormerHolders;
import hostnameoperator.plan.route.Route;
import hostnameoperator.plan.route.RouteTarget;
import hostnameoperator.resource.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans a hostname's Certificates and ListenerSets, and sets {@code CertificateReady}. */
public final class TlsPlanner implements SubPlanner {

    @Override
    public List<Kind> watchedKinds() {
        return Stream.concat(Kind.TLS.stream(), Kind.ISSUANCE.stream()).toList();
    }

    @Override
    public void plan(ResolvedHostname host, PlanDraft draft) {
        var tls = new TlsState(host);
        var writes = new TlsWrites(host.context(), host.gate(), draft);
        losses(tls).forEach(draft::addLoss);
        HostnameOperator.TlsSpec spec = host.config().tls();
        if ((spec == null && !host.config().tlsOff()) || (spec != null && awaitsConsent(host, draft))) {
            return;
        }
        RouteTls onIngress = onIngress(tls);
        draft.editRoute(
                Kind.INGRESS,
                route -> onIngress.shapeIngress(route, host.declaration().hostname()));
        new ListenerPlanner(tls).plan(writes);

        if (spec == null) {
            tls.locations().stream()
                    .filter(location -> !host.routes().isEmpty() && !tls.isUsed(location))
                    .flatMap(location -> location.certificate().stream())
                    .forEach(certificate -> writes.delete(certificate, "tls is off"));
            return;
        }
        planCertificates(tls, spec, writes);
        if (!certificateSurvivesModeChange(tls)) {
            draft.keepOldRouteUntil("its replacement has taken the certificate over");
        }
    }

    /** A domain may still point here after its lease has closed. A certificate that its owner serves stays. */
    private static boolean awaitsConsent(ResolvedHostname host, PlanDraft draft) {
        if (new FormerHolders(
                        host.snapshot(), host.context().state(), host.context().wallTime())
                .all()
                .isEmpty()) {
            return false;
        }
        Optional<ConditionResult> missing = host.routes().stream().anyMatch(Route::servesOurCertificate)
                ? Optional.empty()
                : Consent.missing(host, draft);
        missing.ifPresent(result -> draft.setCondition(Condition.CERTIFICATE_READY, result));
        draft.setConsent(missing.isPresent() ? PlanDraft.Consent.MISSING : PlanDraft.Consent.GIVEN);
        return missing.isPresent();
    }

    private static void planCertificates(TlsState tls, HostnameOperator.TlsSpec spec, TlsWrites writes) {
        var planner = new OrderPlanner(tls, spec, writes);
        Map<String, ConditionResult> orders = new HashMap<>();
        List<TlsResource> kept = new ArrayList<>();
        for (Location location : tls.host().routes().isEmpty() ? List.<Location>of() : tls.locations()) {
            Optional<TlsResource> certificate = location.certificate();
            if (certificate.isPresent() && isSuperseded(tls, location)) {
                writes.delete(certificate.get(), "no route needs it any more");
            } else if (certificate.isPresent()
                    || (tls.needsCertificate(location)
                            && tls.notManaged(location).isEmpty())) {
                planner.plan(location).ifPresent(order -> orders.put(location.namespace(), order));
                certificate.ifPresent(kept::add);
            }
        }
        PlanDraft draft = writes.draft();
        draft.setCondition(Condition.CERTIFICATE_READY, new CertificateCondition(tls, orders).result());
        Optional<Instant> expiry =
                kept.stream().flatMap(found -> found.expiry().stream()).min(Instant::compareTo);
        expiry.ifPresent(draft::setCertificateExpiry);
        expiry.ifPresent(writes::recheckAt);

        boolean stuck = kept.stream().map(Order::new).anyMatch(Order::isStuck);
        // A proxy hides where a domain points, so a stuck order is the only sign that it has left or is shut off.
        boolean upToTenant = draft.condition(Condition.DNS_READY)
                .filter(dns -> dns.isFalse() || (stuck && dns.hasReason(Reason.PROXIED)))
                .isPresent();
        draft.setOrder(new OrderReport(
                tls.host().declaration().lease().owner(),
                planner.request(),
                (stuck || planner.isIgnored()) && !upToTenant,
                expiry.filter(unused -> !upToTenant)));
    }

    /** A Certificate of an earlier placement stays until the new one is served, so that it can stand in again. */
    private static boolean isSuperseded(TlsState tls, Location location) {
        return !tls.hasBlindSpot()
                && !tls.isUsed(location)
                && location.listenerSet().isEmpty()
                && Stream.concat(
                                tls.host().targets().stream().map(RouteTarget::ref),
                                tls.host().routes().stream().map(Route::ref))
                        .noneMatch(route -> tls.wanted(route.kind()).equals(location))
                && (tls.gateway().isEmpty() || tls.wanted(Kind.HTTP_ROUTE).listens());
    }

    /** What a hostname would lose with one of its routes. */
    private static List<Loss> losses(TlsState tls) {
        List<Loss> losses = new ArrayList<>();
        ResolvedHostname host = tls.host();
        host.route(Kind.INGRESS)
                .filter(unused -> host.target(Kind.HTTP_ROUTE).isPresent())
                .ifPresent(ingress -> {
                    if (RouteTls.hasOtherEntry(ingress.json(), ingress.ref().name())) {
                        losses.add(new Loss(Kind.INGRESS, "a spec.tls entry that the operator did not write", false));
                    }
                    whyHttpRouteLacksHttps(tls)
                            .filter(why -> tls.enabled() && ingress.servesOurCertificate())
                            .ifPresent(why -> losses.add(new Loss(
                                    Kind.INGRESS,
                                    "HTTPS, which the HTTPRoute does not serve yet (" + why + ")",
                                    false)));
                });
        if (tls.enabled()
                && !tls.managedByOthers()
                && tls.httpRoute().filter(Route::servesOurCertificate).isPresent()
                && host.route(Kind.INGRESS)
                        .filter(ingress -> !ingress.servesOurCertificate())
                        .isPresent()) {
            losses.add(new Loss(
                    Kind.HTTP_ROUTE,
                    "HTTPS, which the Ingress does not serve until it has a certificate in its own namespace",
                    false));
        }
        return losses;
    }

    private static Optional<String> whyHttpRouteLacksHttps(TlsState tls) {
        if (tls.capabilities().hidden(Kind.CERTIFICATE)) {
            return Optional.of("Certificates cannot be read.");
        }
        var listeners = new ListenerPlanner(tls);
        Location active = listeners.active();
        return (tls.httpRoute().isPresent() ? listeners.problem(active) : listeners.obstacle(active))
                .map(ConditionResult::message);
    }

    /** Our entry is removed only if TLS is turned off, or someone has added an entry by hand. */
    private static RouteTls onIngress(TlsState tls) {
        if (tls.host().gate().tlsConfigUnknown().isPresent()) {
            return RouteTls.KEEP;
        }
        if (!tls.enabled() || tls.hasManualEntry()) {
            return RouteTls.REMOVE;
        }
        return tls.isServable(tls.lease()) && !tls.managedByOthers() ? RouteTls.ADD : RouteTls.KEEP;
    }

    /** The lease's Certificate is deleted with its last owner, so a route that stays must own it too. */
    private static boolean certificateSurvivesModeChange(TlsState tls) {
        List<Route> staying = tls.host().targets().stream()
                .filter(target -> !target.outgoing())
                .flatMap(target -> Stream.ofNullable(target.current()))
                .toList();
        boolean unknown = tls.capabilities().hidden(Kind.CERTIFICATE) && tls.isUsed(tls.lease());
        return staying.isEmpty()
                || staying.size() == tls.host().routes().size()
                || (!unknown
                        && tls.lease().certificate().stream()
                                .allMatch(found -> staying.stream().anyMatch(route -> found.ownedBy(route.meta()))));
    }

    /** The ListenerSet is removed, because the Go operator would leave it without a route. The Certificate stays. */
    @Override
    public void release(Route route, ClusterView cluster, RouteRelease release) {
        String hostname = route.ref().name();
        if (route.ref().kind() == Kind.HTTP_ROUTE) {
            cluster.tls(route.ref().namespace()).stream()
                    .map(TlsResource::new)
                    .filter(object -> object.meta().kind() == Kind.LISTENER_SET && object.isOursFor(hostname))
                    .forEach(object -> release.deleteBefore(object.meta()));
            Stream.concat(Stream.of(route.ref().namespace()), RouteTls.namespacesUsed(route).stream())
                    .forEach(namespace ->
                            release.edit(json -> RouteTls.REMOVE.shapeHttpRoute(json, hostname, namespace)));
            if (route.servesOurCertificate()) {
                release.lose("HTTPS with its own certificate");
            }
        }
    }
}
