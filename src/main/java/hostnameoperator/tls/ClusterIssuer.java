package hostnameoperator.tls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.cluster.RouteParents;
import hostnameoperator.cluster.Watch;
import hostnameoperator.core.RoutingConfig;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import hostnameoperator.text.Text;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parts of cert-manager's ClusterIssuer that tell whether it can issue for a tenant's domain.
 *
 * @param ready its {@code Ready} condition, once cert-manager has set one
 * @param readySince when that condition last changed
 * @param acme null unless it is an ACME issuer
 */
public record ClusterIssuer(
        Meta meta,
        @Nullable ConditionResult ready,
        Instant readySince,
        @Nullable Acme acme) implements Resource {
    public static final Kind KIND =
            new Kind("cert-manager.io/v1", "ClusterIssuer", "clusterissuers", Kind.Scope.CLUSTER, Kind.Role.ISSUANCE);

    static final Watch<ClusterIssuer> WATCH =
            Watch.of(KIND, ClusterIssuer::decode, change -> change.cluster().hostnames());

    /** The production servers of Let's Encrypt, ZeroSSL and Google Trust Services. */
    private static final Pattern PUBLIC_SERVER = Pattern.compile(
            "https://(acme-v02\\.api\\.letsencrypt\\.org|acme\\.zerossl\\.com|dv\\.acme-v02\\.api\\.pki\\.goog)/");

    private static final int MAX_URL_LENGTH = 512;

    /** {@code server} is the URL of the authority's directory. */
    public record Acme(String server, List<Solver> solvers) {}

    boolean isReady() {
        return ready != null && ready.isTrue();
    }

    /**
     * Whether it can get a certificate that browsers trust for any domain that points to a proxy of this configuration.
     */
    public boolean servesAnyTenant(RoutingConfig config, RouteParents parents) {
        return isReady()
                && acme != null
                && PUBLIC_SERVER.matcher(acme.server).lookingAt()
                && SolverNeed.ofAny(SolverNeed.Way.HTTP, "", config, parents)
                        .faultOf(acme.solvers)
                        .isEmpty();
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
                object.path("spec").has("acme")
                        ? new Acme(
                                Text.line(object.at("/spec/acme/server").asText(), MAX_URL_LENGTH),
                                Solver.decodeAll(object.at("/spec/acme/solvers")))
                        : null);
    }
}
