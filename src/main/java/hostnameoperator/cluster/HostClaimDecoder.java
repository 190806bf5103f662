package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.resource.HostClaim;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import java.util.List;
import java.util.stream.Stream;

/** Finds the hostnames for which a route could answer in place of ours. A route for a single path claims nothing. */
public final class HostClaimDecoder {
    static final int MAX_CLAIMS = 32;

    private HostClaimDecoder() {}

    public static List<HostClaim> decode(Meta meta, JsonNode route) {
        boolean ours = route.at("/metadata/labels").has(LeaseId.DSEQ_LABEL);
        return (meta.kind() == Kind.INGRESS ? ofIngress(route) : ofHttpRoute(meta, route))
                .filter(claim -> !claim.hostname().isEmpty())
                .filter(claim -> !(ours && claim.hostname().equals(meta.name())))
                .distinct()
                .limit(MAX_CLAIMS)
                .toList();
    }

    private static Stream<HostClaim> ofIngress(JsonNode ingress) {
        JsonNode annotations = ingress.at("/metadata/annotations");
        JsonNode className = ingress.at("/spec").has("ingressClassName")
                ? ingress.at("/spec/ingressClassName")
                : annotations.path("kubernetes.io/ingress.class");
        if (className.isMissingNode()
                || annotations.path("nginx.ingress.kubernetes.io/canary").asBoolean()) {
            return Stream.empty();
        }
        var parent = new Ref(Kind.INGRESS_CLASS, "", Decoders.name(className));
        return ingress.at("/spec/rules")
                .valueStream()
                .filter(rule -> rule.at("/http/paths").valueStream().anyMatch(HostClaimDecoder::isEveryPath))
                .map(rule -> new HostClaim(Decoders.name(rule.path("host")), parent, "", true));
    }

    private static boolean isEveryPath(JsonNode path) {
        return path.path("path").asText().matches("/?")
                && !path.path("pathType").asText().equals("Exact");
    }

    private static Stream<HostClaim> ofHttpRoute(Meta meta, JsonNode route) {
        boolean everyRequest = route.at("/spec/rules")
                .valueStream()
                .anyMatch(rule -> rule.path("matches").isEmpty()
                        || rule.path("matches").valueStream().anyMatch(HostClaimDecoder::isEveryRequest));
        boolean hasBackend = route.at("/spec/rules")
                .valueStream()
                .anyMatch(rule -> !rule.path("backendRefs").isEmpty());
        return route.at("/spec/parentRefs")
                .valueStream()
                .filter(parent -> everyRequest
                        && parent.path("kind").asText("Gateway").equals("Gateway")
                        && !parent.has("port")
                        && !isRejected(route, parent))
                .flatMap(parent -> route.at("/spec/hostnames")
                        .valueStream()
                        .map(hostname -> new HostClaim(
                                Decoders.name(hostname),
                                new Ref(
                                        Kind.GATEWAY,
                                        parent.has("namespace")
                                                ? Decoders.name(parent.get("namespace"))
                                                : meta.namespace(),
                                        Decoders.name(parent.path("name"))),
                                Decoders.name(parent.path("sectionName")),
                                hasBackend)));
    }

    private static boolean isEveryRequest(JsonNode match) {
        return match.at("/path/type").asText("PathPrefix").equals("PathPrefix")
                && match.at("/path/value").asText("/").equals("/")
                && !match.has("method")
                && match.path("headers").isEmpty()
                && match.path("queryParams").isEmpty();
    }

    private static boolean isRejected(JsonNode route, JsonNode parent) {
        return route.at("/status/parents")
                .valueStream()
                .filter(status -> status.at("/parentRef/name").equals(parent.path("name")))
                .flatMap(status -> status.path("conditions").valueStream())
                .anyMatch(condition -> condition.path("type").asText().equals("Accepted")
                        && condition.path("status").asText().equals("False"));
    }
}
