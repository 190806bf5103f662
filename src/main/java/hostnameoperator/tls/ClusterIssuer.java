package hostnameoperator.tls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.Watch;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.time.Instant;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The parts of cert-manager's ClusterIssuer that tell whether it can issue for a tenant's domain.
 *
 * @param ready its {@code Ready} condition, once cert-manager has set one
 * @param readySince when that condition last changed
 * @param solvers null unless it is an ACME issuer
 * @param publicForAll whether browsers trust its authority, and an HTTP-01 solver of it has no selector
 */
public record ClusterIssuer(
        Meta meta,
        @Nullable ConditionResult ready,
        Instant readySince,
        @Nullable Solvers solvers,
        boolean publicForAll) implements Resource {
    public static final Kind KIND =
            new Kind("cert-manager.io/v1", "ClusterIssuer", "clusterissuers", Kind.Scope.CLUSTER, Kind.Role.ISSUANCE);

    static final Watch<ClusterIssuer> WATCH =
            Watch.of(KIND, ClusterIssuer::decode, change -> change.cluster().hostnames());

    private static final int MAX_GATEWAYS = 16;

    /** The production servers of Let's Encrypt, ZeroSSL and Google Trust Services. */
    private static final Pattern PUBLIC_SERVER = Pattern.compile(
            "https://(acme-v02\\.api\\.letsencrypt\\.org|acme\\.zerossl\\.com|dv\\.acme-v02\\.api\\.pki\\.goog)/");

    /**
     * The ways in which an ACME issuer proves control of a domain.
     *
     * @param ingress whether it answers HTTP-01 challenges through an Ingress
     * @param gateways the names of the Gateways through which it answers HTTP-01 challenges
     * @param delegatedDns whether it follows a tenant's CNAME record to answer DNS-01 challenges
     */
    public record Solvers(boolean ingress, Set<String> gateways, boolean delegatedDns) {
        /** Whether one answers HTTP-01 challenges through a proxy of this configuration. */
        public boolean answerHttp(RoutingConfig config) {
            return (config.mode() != Mode.GATEWAY_API && ingress)
                    || (config.mode() != Mode.INGRESS
                            && gateways.contains(config.routes().gateway().ref().name()));
        }
    }

    public static ClusterIssuer decode(Meta meta, ObjectNode object) {
        JsonNode ready = JsonTrees.condition(object.path("status"), "Ready");
        return new ClusterIssuer(
                meta,
                ready.isMissingNode()
                        ? null
                        : ConditionResult.foreign(
                                ready.path("status").asText(),
                                ready.path("reason").asText(),
                                ready.path("message").asText()),
                Decoders.typed(ready.path("lastTransitionTime"), Instant.class).orElse(meta.created()),
                object.path("spec").has("acme") ? solversOf(object.at("/spec/acme/solvers")) : null,
                isPublicForAll(object.at("/spec/acme")));
    }

    private static boolean isPublicForAll(JsonNode acme) {
        return PUBLIC_SERVER.matcher(acme.path("server").asText()).lookingAt()
                && acme.path("solvers")
                        .valueStream()
                        .filter(solver -> solver.has("http01"))
                        .anyMatch(solver -> solver.path("selector").isEmpty());
    }

    private static Solvers solversOf(JsonNode solvers) {
        return new Solvers(
                solvers.valueStream().anyMatch(solver -> solver.path("http01").has("ingress")),
                solvers.valueStream()
                        .flatMap(solver ->
                                solver.at("/http01/gatewayHTTPRoute/parentRefs").valueStream())
                        .map(parent -> Decoders.name(parent.path("name")))
                        .distinct()
                        .limit(MAX_GATEWAYS)
                        .collect(Collectors.toUnmodifiableSet()),
                solvers.valueStream()
                        .anyMatch(solver ->
                                solver.at("/dns01/cnameStrategy").asText().equals("Follow")));
    }
}
