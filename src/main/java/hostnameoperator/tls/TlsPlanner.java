package hostnameoperator.tls;

import hostnameoperator.api.Condition;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.cluster.ClusterView;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.Effects;
import hostnameoperator.core.Loss;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteEdits;
import hostnameoperator.core.RouteRelease;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.dns.Consent;
import hostnameoperator.resource.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans a hostname's Certificates and ListenerSets, and sets {@code CertificateReady}. */
public final class TlsPlanner {

    private record Certificates(Optional<Instant> expiry, OrderReport order) {}

    private TlsPlanner() {}

    /** {@code hadOtherOwner} is whether another owner has had the domain lately. */
    public static TlsPlan plan(ResolvedHostname host, TlsInputs inputs, OrderGate gate, boolean hadOtherOwner) {
        var tls = new TlsState(host, inputs);
        var effects = new Effects.Builder(host.context());
        var writes = new TlsWrites(host.context(), host.gate(), effects);
        HostnameOperator.TlsSpec spec = host.config().tls();
        TlsPlan.Consent consent =
                spec != null && hadOtherOwner ? consent(host, gate, effects) : TlsPlan.Consent.NOT_ASKED;
        if ((spec == null && !host.config().tlsOff()) || consent == TlsPlan.Consent.MISSING) {
            return TlsPlan.unchanged(losses(tls), consent, ServedCertificate.kinds(tls), effects.build());
        }
        RouteTls onIngress = onIngress(tls);
        RouteEdits edits = RouteEdits.NONE
                .and(
                        Kind.INGRESS,
                        List.of(route ->
                                onIngress.shapeIngress(route, host.declaration().hostname())))
                .and(Kind.HTTP_ROUTE, new ListenerPlanner(tls).plan(writes));
        Certificates certificates =
                spec == null ? deleteUnused(tls, writes) : planCertificates(tls, spec, gate, writes);
        return new TlsPlan(
                edits,
                losses(tls),
                spec == null || certificateSurvivesModeChange(tls)
                        ? Optional.empty()
                        : Optional.of("its replacement has taken the certificate over"),
                consent,
                ServedCertificate.kinds(tls),
                certificates.expiry,
                certificates.order,
                effects.build());
    }

    /** A domain may still point here after its lease has closed. A certificate that its owner serves stays. */
    private static TlsPlan.Consent consent(ResolvedHostname host, OrderGate gate, Effects.Builder effects) {
        Optional<ConditionResult> missing = host.routes().stream().anyMatch(RouteTls::isOn)
                ? Optional.empty()
                : Consent.missing(host, effects, gate.delegation());
        missing.ifPresent(result -> effects.setCondition(Condition.CERTIFICATE_READY, result));
        return missing.isPresent() ? TlsPlan.Consent.MISSING : TlsPlan.Consent.GIVEN;
    }

    private static Certificates deleteUnused(TlsState tls, TlsWrites writes) {
        tls.locations().stream()
                .filter(location -> !tls.host().routes().isEmpty() && !tls.isUsed(location))
                .flatMap(location -> location.certificate().stream())
                .forEach(certificate -> writes.delete(certificate, "tls is off"));
        return new Certificates(Optional.empty(), OrderReport.NONE);
    }

    private static Certificates planCertificates(
            TlsState tls, HostnameOperator.TlsSpec spec, OrderGate gate, TlsWrites writes) {
        var planner = new OrderPlanner(tls, spec, gate, writes);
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
        writes.effects()
                .setCondition(Condition.CERTIFICATE_READY, new CertificateCondition(tls, orders, writes).result());
        Optional<Instant> expiry =
                kept.stream().flatMap(found -> found.expiry().stream()).min(Instant::compareTo);

        expiry.ifPresent(writes::recheckAt);

        boolean stuck = kept.stream().map(Order::new).anyMatch(Order::isStuck);
        // A proxy hides where a domain points, so a stuck order is the only sign that it has left or is shut off.
        boolean upToTenant = !gate.delegation().isPresent() && (gate.pointsElsewhere() || (stuck && gate.isProxied()));
        return new Certificates(
                expiry,
                new OrderReport(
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
                            .filter(why -> tls.enabled() && RouteTls.isOn(ingress))
                            .ifPresent(why -> losses.add(new Loss(
                                    Kind.INGRESS,
                                    "HTTPS, which the HTTPRoute does not serve yet (" + why + ")",
                                    false)));
                });
        if (tls.enabled()
                && !tls.managedByOthers()
                && tls.httpRoute().filter(RouteTls::isOn).isPresent()
                && host.route(Kind.INGRESS)
                        .filter(ingress -> !RouteTls.isOn(ingress))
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
    public static void release(Route route, ClusterView cluster, RouteRelease release) {
        String hostname = route.ref().name();
        if (route.ref().kind() == Kind.HTTP_ROUTE) {
            CertificateIndex.in(cluster, route.ref().namespace()).stream()
                    .map(TlsResource::new)
                    .filter(object -> object.meta().kind() == Kind.LISTENER_SET && object.isOursFor(hostname))
                    .forEach(object -> release.deleteBefore(object.meta()));
            Stream.concat(Stream.of(route.ref().namespace()), RouteTls.namespacesUsed(route).stream())
                    .forEach(namespace ->
                            release.edit(json -> RouteTls.REMOVE.shapeHttpRoute(json, hostname, namespace)));
            if (RouteTls.isOn(route)) {
                release.lose("HTTPS with its own certificate");
            }
        }
    }
}
