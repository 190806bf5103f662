package hostnameoperator.tls;

import static java.util.stream.Collectors.toUnmodifiableSet;

import hostnameoperator.akash.GeneratedHostnames;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.ParentRef;
import hostnameoperator.cluster.Route;
import hostnameoperator.resource.Kind;
import java.util.Set;

/** Finds the routes on which a visitor gets a certificate for the hostname. */
final class ServedCertificate {
    private ServedCertificate() {}

    static Set<Kind> kinds(TlsState tls) {
        return tls.host().routes().stream()
                .filter(route -> isOurs(tls, route) || isStaffs(tls, route))
                .map(route -> route.ref().kind())
                .collect(toUnmodifiableSet());
    }

    /** A Certificate that cannot be read is taken to be as good as it was. */
    private static boolean isOurs(TlsState tls, Route route) {
        return RouteTls.isOn(route)
                && !tls.host().config().tlsOff()
                && tls.locations().stream()
                        .filter(location -> location.isUsedBy(route))
                        .anyMatch(location -> tls.capabilities().hidden(Kind.CERTIFICATE)
                                || (!hasExpired(tls, location)
                                        && (route.ref().kind() == Kind.INGRESS
                                                || location.listenerRefusal().isEmpty())));
    }

    private static boolean hasExpired(TlsState tls, Location location) {
        return location.certificate()
                .flatMap(TlsResource::expiry)
                .filter(tls.host().context().wallTime()::isAfter)
                .isPresent();
    }

    /** A listener for any hostname does not count, because its certificate is the provider's own. */
    private static boolean isStaffs(TlsState tls, Route route) {
        String hostname = route.ref().name();
        ParentRef parent = route.parentRef().orElse(null);
        if (route.ref().kind() == Kind.INGRESS || parent == null) {
            return RouteTls.isHandMade(route.json(), hostname);
        }
        Set<String> names = Set.of(hostname, "*." + GeneratedHostnames.domainOf(hostname));
        return tls.host().snapshot().parents().gateway(parent).stream()
                        .flatMap(gateway -> gateway.listeners().stream())
                        .filter(parent::selects)
                        .anyMatch(listener -> listener.isHttps()
                                && names.contains(listener.hostname())
                                && listener.fault() == null
                                && !listener.ownNamespaceOnly())
                || route.json()
                        .at("/spec/parentRefs")
                        .valueStream()
                        .skip(1)
                        .anyMatch(other -> tls.otherListener()
                                .filter(listeners -> JsonTrees.names(other, listeners))
                                .isPresent());
    }
}
