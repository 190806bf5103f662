package hostnameoperator.kube.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.cluster.Challenge;
import hostnameoperator.cluster.ClusterIssuer;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.TlsMarks;
import hostnameoperator.net.Hostnames;
import hostnameoperator.resource.Meta;
import hostnameoperator.text.Text;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;

/** Decodes cert-manager's objects. */
public final class CertManagerDecoder {
    private static final int MAX_REASON_LENGTH = 512;
    private static final int MAX_GATEWAYS = 16;
    private static final Set<String> FINAL_STATES = Set.of("valid", "invalid", "expired", "errored");

    private CertManagerDecoder() {}

    public static Challenge challenge(Meta meta, ObjectNode object) {
        return new Challenge(
                meta,
                name(object.at("/spec/dnsName")),
                name(object.at("/spec/issuerRef/name")),
                !meta.deleting()
                        && !FINAL_STATES.contains(object.at("/status/state").asText()),
                object.at("/status/presented").asBoolean(),
                Text.line(object.at("/status/reason").asText(), MAX_REASON_LENGTH));
    }

    public static ClusterIssuer clusterIssuer(Meta meta, ObjectNode object) {
        JsonNode ready = condition(object, "Ready");
        return new ClusterIssuer(
                meta,
                ready.isMissingNode()
                        ? null
                        : ConditionResult.foreign(
                                ready.path("status").asText(),
                                ready.path("reason").asText(),
                                ready.path("message").asText()),
                Decoders.typed(ready.path("lastTransitionTime"), Instant.class).orElse(meta.created()),
                object.path("spec").has("acme") ? solvers(object.at("/spec/acme/solvers")) : null);
    }

    private static ClusterIssuer.Solvers solvers(JsonNode solvers) {
        return new ClusterIssuer.Solvers(
                solvers.valueStream().anyMatch(solver -> solver.path("http01").has("ingress")),
                solvers.valueStream()
                        .flatMap(solver ->
                                solver.at("/http01/gatewayHTTPRoute/parentRefs").valueStream())
                        .map(parent -> name(parent.path("name")))
                        .distinct()
                        .limit(MAX_GATEWAYS)
                        .collect(Collectors.toUnmodifiableSet()),
                solvers.valueStream()
                        .anyMatch(solver ->
                                solver.at("/dns01/cnameStrategy").asText().equals("Follow")));
    }

    /**
     * Whether this is a Certificate of ours with an order under way. That includes one that cert-manager has not looked
     * at yet. It excludes one that has failed, because cert-manager waits an hour or more before it orders again.
     */
    public static boolean isBeingIssued(Meta meta, JsonNode certificate) {
        JsonNode annotations = certificate.at("/metadata/annotations");
        if (meta.deleting()
                || !annotations.has(TlsMarks.HOSTNAME)
                || certificate.at("/spec/issuerRef/name").asText().equals(TlsMarks.PAUSED_ISSUER)) {
            return false;
        }
        JsonNode issuing = condition(certificate, "Issuing");
        if (issuing.path("status").asText().equals("True")) {
            return true;
        }
        boolean failed = isCurrent(issuing, "False", meta)
                && !issuing.path("reason").asText().equals("Issued");
        boolean asked = annotations.has(TlsMarks.ORDERED_AT)
                || !certificate.path("status").has("notAfter");
        return asked && !failed && !isCurrent(condition(certificate, "Ready"), "True", meta);
    }

    private static boolean isCurrent(JsonNode condition, String status, Meta meta) {
        return condition.path("status").asText().equals(status)
                && condition.path("observedGeneration").asLong(1) >= meta.generation();
    }

    private static JsonNode condition(JsonNode object, String type) {
        return object.at("/status/conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asText().equals(type))
                .findFirst()
                .orElse(Json.MAPPER.missingNode());
    }

    private static String name(JsonNode value) {
        return Text.line(value.asText(), Hostnames.MAX_LENGTH);
    }
}
