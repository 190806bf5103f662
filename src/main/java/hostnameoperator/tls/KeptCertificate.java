package hostnameoperator.tls;

import hostnameoperator.akash.LeaseId;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Route;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.resource.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in what a HostnameOperator leaves open about a hostname's certificate, from the one that it has. */
public record KeptCertificate(String hostname, TlsInputs inputs, List<Route> routes, String manifestNamespace) {
    /**
     * The {@code tls} to plan with, if it differs from the configured one.
     *
     * @param recorded the issuer that it was last kept with, for when its Certificate has gone with a lease
     */
    public Optional<HostnameOperator.TlsSpec> spec(
            RoutingConfig config, HostnameOperator.@Nullable IssuerRef recorded) {
        HostnameOperator.TlsSpec given = config.tls();
        if (given == null) {
            return certificates()
                    .flatMap(certificate -> new Order(certificate).issuer().stream())
                    .findFirst()
                    .or(() -> Optional.ofNullable(recorded))
                    .filter(unused -> !config.tlsOff())
                    .map(issuer -> new HostnameOperator.TlsSpec(
                            issuer, staysInLease() ? HostnameOperator.Placement.LEASE : null, null, null, null));
        }
        boolean hasHttpRoute = config.mode() != Mode.INGRESS
                || routes.stream().anyMatch(route -> route.ref().kind() == Kind.HTTP_ROUTE);
        return given.placement() == null && hasHttpRoute && staysInLease()
                ? Optional.of(given.withPlacement(HostnameOperator.Placement.LEASE))
                : Optional.empty();
    }

    /** Moving a certificate would cost an order, so one in the lease's namespace serves until the hostname moves. */
    private boolean staysInLease() {
        return certificates().allMatch(KeptCertificate::isInLease)
                && (certificates().findAny().isPresent()
                        || routes.stream()
                                .anyMatch(route -> RouteTls.namespacesUsed(route)
                                        .contains(route.ref().namespace())));
    }

    private Stream<TlsResource> certificates() {
        return inputs.objects().stream()
                .filter(object -> object.meta().kind() == Kind.CERTIFICATE && object.isOursFor(hostname))
                .filter(object ->
                        isInLease(object) || object.placedFor(manifestNamespace).isPresent());
    }

    private static boolean isInLease(TlsResource object) {
        return LeaseId.isNamespace(object.meta().namespace());
    }
}
