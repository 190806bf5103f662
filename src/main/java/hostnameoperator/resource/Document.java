package hostnameoperator.resource;

import java.util.List;

/**
 * An object as packed JSON text, which is immutable and much smaller than a JSON tree.
 *
 * @param statusHash changes when the object's status does, and is 0 if it has none
 * @param hasLeaseLabels whether it has the labels that both this operator and the Go operator put on their objects
 * @param partial whether fields were left out to save memory. No write may be based on such a copy.
 * @param claims a route's, apart from our own route's claim on the hostname that it is named after
 * @param attachedTo the names under which a policy, filter, Certificate or ListenerSet can matter to a plan. Not all
 *     need be hostnames. It is empty if it may concern any hostname in its namespace.
 */
public record Document(
        Meta meta,
        PackedJson packed,
        int statusHash,
        boolean hasLeaseLabels,
        boolean partial,
        List<HostClaim> claims,
        List<String> attachedTo)
        implements Resource {

    public Document(Meta meta, String json, int statusHash, boolean hasLeaseLabels, boolean partial) {
        this(
                meta,
                new PackedJson(
                        json, List.of(meta.kind(), statusHash == 0, hasLeaseLabels, partial, meta.generation() > 1)),
                statusHash,
                hasLeaseLabels,
                partial,
                List.of(),
                List.of());
    }
    /** A whole object. */
    public Document(Meta meta, String json, int statusHash, boolean hasLeaseLabels) {
        this(meta, json, statusHash, hasLeaseLabels, false);
    }

    public String json() {
        return packed.toString();
    }

    public Document withClaims(List<HostClaim> others) {
        return others.isEmpty()
                ? this
                : new Document(meta, packed, statusHash, hasLeaseLabels, partial, others, attachedTo);
    }

    public Document withAttachments(List<String> names) {
        return new Document(meta, packed, statusHash, hasLeaseLabels, partial, claims, names);
    }
}
