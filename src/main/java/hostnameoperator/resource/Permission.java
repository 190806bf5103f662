package hostnameoperator.resource;

import java.util.List;
import java.util.stream.Stream;

/** One verb on one resource, or on its subresource where that is not empty. */
public record Permission(String verb, String group, String plural, String subresource, Kind.Scope scope) {
    /** What {@code mirrorStatus} needs. It is granted only on request. */
    public static final Permission MIRROR = on(Kind.PROVIDER_HOST, "status", "patch");

    /** In all namespaces, because a tenant can read Events only in the lease's. */
    public static final List<Permission> EVENTS = Stream.of("create", "patch")
            .map(verb -> new Permission(verb, "", "events", "", Kind.Scope.ALL_NAMESPACES))
            .toList();

    /** What checking a token needs. They are granted unless {@code auth} is {@code none}. */
    public static final List<Permission> SIGN_IN = List.of(
            new Permission("create", "authentication.k8s.io", "tokenreviews", "", Kind.Scope.CLUSTER),
            new Permission("create", "authorization.k8s.io", "subjectaccessreviews", "", Kind.Scope.CLUSTER));

    /** What leader election needs. All but {@code create} can be narrowed to the one Lease. */
    public static final List<Permission> ELECTION = Stream.of("create", "get", "update")
            .map(verb -> new Permission(verb, "coordination.k8s.io", "leases", "", Kind.Scope.POD_NAMESPACE))
            .toList();

    /** What the deletion guard needs to see that the ProviderHost CRD was replaced. It can be narrowed to that CRD. */
    public static final Permission GET_CRD =
            new Permission("get", "apiextensions.k8s.io", "customresourcedefinitions", "", Kind.Scope.CLUSTER);

    public static Permission on(Kind kind, String subresource, String verb) {
        return new Permission(verb, kind.group(), kind.plural(), subresource, kind.scope());
    }

    @Override
    public String toString() {
        return verb + " " + plural + (group.isEmpty() ? "" : "." + group)
                + (subresource.isEmpty() ? "" : "/" + subresource);
    }
}
