package hostnameoperator.tls;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Watch;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import hostnameoperator.text.Text;
import java.util.List;
import java.util.Set;

/**
 * One of cert-manager's ACME Challenges. It is the only object that says why an order does not finish.
 *
 * @param issuer the name of the issuer that it was made for
 * @param presented whether cert-manager has created the solver's pod, Service and route
 * @param reason cert-manager's words on its state, or empty
 */
public record Challenge(Meta meta, String hostname, String issuer, boolean pending, boolean presented, String reason)
        implements Resource {
    public static final Kind KIND = new Kind(
            "acme.cert-manager.io/v1", "Challenge", "challenges", Kind.Scope.ALL_NAMESPACES, Kind.Role.ISSUANCE);

    static final Watch<Challenge> WATCH = Watch.of(
                    KIND,
                    Challenge::decode,
                    change -> change.ifDeclared(change.now().hostname()))
            .indexedBy(challenge -> List.of(challenge.hostname()));

    private static final int MAX_REASON_LENGTH = 512;

    private static final Set<String> FINAL_STATES = Set.of("valid", "invalid", "expired", "errored");

    public static Challenge decode(Meta meta, ObjectNode object) {
        return new Challenge(
                meta,
                Decoders.name(object.at("/spec/dnsName")),
                Decoders.name(object.at("/spec/issuerRef/name")),
                !meta.deleting()
                        && !FINAL_STATES.contains(object.at("/status/state").asText()),
                object.at("/status/presented").asBoolean(),
                Text.line(object.at("/status/reason").asText(), MAX_REASON_LENGTH));
    }
}
