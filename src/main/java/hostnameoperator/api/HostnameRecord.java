package hostnameoperator.api;

import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the operator must not forget about a hostname, even after its ProviderHost or its HostnameOperator has gone. It
 * is named after the hostname. Most hostnames need none.
 */
public record HostnameRecord(Meta meta, Spec spec) implements Resource {
    /** The latest holder and the one before are enough, because only one of them can be the present owner. */
    public static final int MAX_HOLDERS = 2;

    public static final int MAX_USES = 16;

    private static final int MAX_ID = 256;

    public record Spec(
            @Schema(
                    value = "The owners who had the hostname in the last 90 days, latest first. Another owner gets "
                            + "HTTPS only once DNS agrees.",
                    maxSize = MAX_HOLDERS)
            @Nullable
            List<Holder> formerHolders,

            @Schema("The owner whom the domain's TXT records refuse.") @Nullable
            Refusal refusal,

            @Schema(
                    value = "The owner who listed the hostname in a Manifest, although it looks like a generated one.",
                    maxLength = MAX_ID)
            @Nullable
            String listedBy,

            @Schema(value = "The UID of the HostnameOperator that reserves the hostname.", maxLength = MAX_ID) @Nullable
            String reservedBy,

            @Schema("The annotations of a HostnameOperator that restrict access to the Ingress.") @Nullable
            RestrictedBy restrictedBy,

            @Schema("The issuer that renews the certificate while no HostnameOperator sets tls for the hostname.")
            HostnameOperator.@Nullable IssuerRef issuerRef,

            @Schema("What staff added to an Ingress that must be deleted before its successor can be created.")
            @Nullable
            Move move,

            @Schema(
                    value = "The orders of the last three hours, which count against an issuer's limits.",
                    maxSize = MAX_USES)
            @Nullable
            List<Use> orders,

            @Schema(
                    value = "The certificates of the last week, which count against an authority's limits.",
                    maxSize = MAX_USES)
            @Nullable
            List<Use> certificates) {
        public static final Spec EMPTY = new Spec(null, null, null, null, null, null, null, null, null);

        public List<Holder> holders() {
            return formerHolders == null ? List.of() : formerHolders;
        }
    }

    public record Holder(
            @Schema(value = "The owner's address.", maxLength = MAX_ID)
            String owner,

            @Schema("When the operator saw that the owner no longer had the hostname.")
            Instant until) {}

    public record Use(
            @Schema(
                    value = "For an order its issuer, and for a certificate the server that signed it.",
                    maxLength = 1024)
            String of,

            @Schema(value = "The address of the lease's owner.", maxLength = MAX_ID)
            String owner,

            @Schema("When it was ordered, or when its validity began.")
            Instant time) {}

    public record RestrictedBy(
            @Schema(value = "The UID of the HostnameOperator, which alone can drop them.", maxLength = MAX_ID)
            String uid,

            @Schema("Their values, for an Ingress that is created again.")
            Map<String, String> annotations) {}

    public record Move(
            @Schema(value = "The namespace of the lease that the hostname moves to.", maxLength = 63)
            String namespace,

            @Schema("The annotations for the new Ingress.") Map<String, String> annotations) {}

    public record Refusal(
            @Schema(value = "The owner's address.", maxLength = MAX_ID)
            String owner,

            @Schema("The rule that refused the owner. It still applies if no HostnameOperator sets one.")
            OwnershipMode ownership,

            @Schema("False while the owner still has the route from before the refusal.")
            boolean enforced) {}
}
