package hostnameoperator.tls;

import hostnameoperator.api.CommonReason;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.TlsReason;
import hostnameoperator.cluster.Capabilities;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.ResolvedHostname;
import hostnameoperator.core.RouteTarget;
import hostnameoperator.core.WriteGate;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a snapshot says about one hostname's HTTPS. */
record TlsState(ResolvedHostname host, TlsInputs inputs) {

    boolean enabled() {
        return host.config().tls() != null;
    }

    Capabilities capabilities() {
        return host.snapshot().capabilities();
    }

    /** Whether objects may exist that we cannot see. Nothing is removed then. */
    boolean hasBlindSpot() {
        return Stream.of(Kind.CERTIFICATE, Kind.LISTENER_SET, Kind.HTTP_ROUTE).anyMatch(capabilities()::hidden);
    }

    Optional<Route> httpRoute() {
        return host.route(Kind.HTTP_ROUTE);
    }

    /** The Gateway that the HTTPRoute has, or is about to be created with. */
    Optional<ParentRef> gateway() {
        return httpRoute()
                .flatMap(Route::parentRef)
                .or(() -> host.target(Kind.HTTP_ROUTE).map(RouteTarget::parent));
    }

    Location lease() {
        return at(host.declaration().lease().namespace());
    }

    private Location at(String namespace) {
        return Location.of(
                host.snapshot(),
                inputs,
                namespace,
                namespace.equals(host.declaration().lease().namespace()));
    }

    /** Where the certificate for this kind of route belongs. An Ingress can use only a Secret in its own namespace. */
    Location wanted(Kind route) {
        return gateway()
                .filter(unused -> route == Kind.HTTP_ROUTE && TlsInputs.atGateway(host.config()))
                .map(parent -> at(parent.ref().namespace()))
                .orElseGet(this::lease);
    }

    /** Those that are wanted, and those that are still there from an earlier placement. The lease's is first. */
    List<Location> locations() {
        return Stream.of(
                        Stream.of(lease().namespace(), wanted(Kind.HTTP_ROUTE).namespace()),
                        inputs.objects().stream().map(object -> object.meta().namespace()),
                        host.routes().stream().flatMap(route -> RouteTls.namespacesUsed(route).stream()))
                .flatMap(namespaces -> namespaces)
                .distinct()
                .map(this::at)
                .toList();
    }

    boolean isValid(Location location) {
        return location.certificate()
                .filter(found -> new Order(found).isValid(host.context().wallTime()))
                .isPresent();
    }

    /** Whether a route uses its certificate. During a move, that can be the route in the former lease. */
    boolean isUsed(Location location) {
        return host.snapshot().routes().stream().anyMatch(location::isUsedBy);
    }

    /** A Secret that one route serves is good for another, even while the certificate is being issued again. */
    boolean isServable(Location location) {
        return isValid(location) || isUsed(location);
    }

    /** Whether a Certificate should exist there. None is ordered for a route that is about to be deleted. */
    boolean needsCertificate(Location location) {
        return host.routes().stream()
                .anyMatch(route -> (location.isUsedBy(route)
                                && (location.inLease() || location.listenerSet().isPresent()))
                        || (wanted(route.ref().kind()).equals(location)
                                && host.target(route.ref().kind())
                                        .filter(RouteTarget::outgoing)
                                        .isEmpty()));
    }

    boolean hasManualEntry() {
        return host.routes().stream()
                .anyMatch(route -> RouteTls.isHandMade(route.json(), route.ref().name()));
    }

    /** See {@link OtherListener}. */
    Optional<Ref> otherListener() {
        return OtherListener.of(this);
    }

    boolean managedByOthers() {
        return hasManualEntry()
                || host.route(Kind.INGRESS)
                        .filter(route -> RouteTls.asksCertManager(route.json()))
                        .isPresent();
    }

    /** The condition for a hostname whose certificate someone else provides. */
    Optional<ConditionResult> notManaged(Location location) {
        Optional<String> what = managedByOthers()
                ? Optional.of("The Ingress has a spec.tls entry or a cert-manager annotation that is not ours")
                : location.foreign(Kind.CERTIFICATE)
                        .or(() -> lease().foreign(Kind.CERTIFICATE)
                                .filter(other -> lease().certificate().isEmpty()))
                        .filter(other -> location.certificate().isEmpty())
                        .map(other -> other.meta().ref() + " is not ours")
                        .or(() -> otherListener()
                                .filter(unused -> host.target(Kind.INGRESS).isEmpty() || !location.inLease())
                                .map(other -> other + " has a listener for the hostname"));
        return what.map(words -> ConditionResult.unknown(
                TlsReason.NOT_MANAGED, words + ", so the operator does not manage this hostname's certificate."));
    }

    /** The condition for an object that the API server does not let us write. */
    Optional<ConditionResult> refusal(Ref ref) {
        return host.gate()
                .request(ref)
                .map(hold -> hold instanceof WriteGate.Failed failed
                        ? ConditionResult.ofFalse(
                                CommonReason.REFUSED,
                                "Writing the %s failed: %s"
                                        .formatted(ref.kind(), failed.failure().message()))
                        : ConditionResult.ofFalse(
                                CommonReason.UNSUPPORTED,
                                "No %s can be written, because %s.".formatted(ref.kind(), hold.why())));
    }
}
