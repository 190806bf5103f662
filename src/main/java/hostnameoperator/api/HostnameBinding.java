package hostnameoperator.api;

import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the status of one ProviderHost, and lists the routes that the operator manages for it.
 *
 * @param ownerUid the UID of the ProviderHost that its owner reference names, or empty
 * @param labelsMatchSpec whether it has the labels of the lease in its spec, and no other lease's
 */
public record HostnameBinding(
        Meta meta,
        String ownerUid,
        List<String> finalizers,
        boolean labelsMatchSpec,
        Spec spec,
        @Nullable HostnameStatus status)
        implements Resource {

    public static final String FINALIZER = "hostname.akash.network/route";
    /** If {@code finalizers} has more than this, it may be incomplete and must not be written back. */
    public static final int MAX_FINALIZERS = 32;

    public record Spec(
            @Schema(
                    value = "The normalized hostname, or the ProviderHost's name if it gives no valid one.",
                    maxLength = Hostnames.MAX_LENGTH)
            String hostname,

            @Schema(value = "The lease, as owner/dseq/gseq/oseq/provider.", maxLength = 256) @Nullable
            String lease,

            @Schema(
                    value = "The namespace that holds the lease's workloads and routes. Its name is a hash of "
                            + "the lease.",
                    maxLength = 63)
            @Nullable
            String leaseNamespace,

            @Schema(value = "The Service that requests go to.", maxLength = 63) @Nullable
            String serviceName,

            @Schema("The port of that Service.") @Nullable Integer externalPort,

            @Schema("The routes that the operator manages, including those that are about to be deleted.")
            List<RouteRecord> routes,

            @Schema("The block and the allow-list that HostnamePolicies set. They stay in force from this record "
                    + "while their policy is invalid or cannot be read.")
            @Nullable
            Restrictions restrictions) {}

    public record RouteRecord(
            @Schema(value = "Ingress or HTTPRoute.", pattern = "^(Ingress|HTTPRoute)$")
            String kind,

            @Schema(value = "The route's namespace.", pattern = "^" + Hostnames.LABEL + "$")
            String namespace,

            @Schema(value = "The route's name.", pattern = Hostnames.DNS_NAME, maxLength = Hostnames.MAX_LENGTH)
            String name,

            @Schema(
                    value = "The route's UID. The operator does not manage another object of that name.",
                    maxLength = 128)
            String uid) {

        public static RouteRecord of(Meta route) {
            return new RouteRecord(route.kind().toString(), route.namespace(), route.name(), route.uid());
        }

        public Ref ref() {
            return new Ref(kind.equals(Kind.INGRESS.toString()) ? Kind.INGRESS : Kind.HTTP_ROUTE, namespace, name);
        }
    }

    /** Its own hostname and the names of its routes, which differ for a while after the hostname is edited. */
    public List<String> hostnames() {
        return Stream.concat(Stream.of(spec.hostname), spec.routes.stream().map(RouteRecord::name))
                .distinct()
                .toList();
    }

    /** The policies whose restrictions it records. */
    public Stream<Restrictions.Source> restrictedBy() {
        return Stream.ofNullable(spec.restrictions()).flatMap(Restrictions::sources);
    }
}
