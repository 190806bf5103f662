package hostnameoperator.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.check.Report.Result;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.JsonTrees;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Kind;
import java.util.Map;

/** Puts the objects that came from the chart's values back into them, or writing them again would lose those. */
public record ChartObjects(Survey survey, Report report) {
    /** The value that holds each kind. */
    private static final Map<Kind, String> KEYS =
            Map.of(Kind.OPERATOR, "hostnameOperators", Kind.POLICY, "hostnamePolicies");

    private static final String MARK = "hostname.akash.network/helm-hook";

    /** On the HostnameOperator default: the values {@code domain} and {@code https}, and the spec that they add to. */
    private static final String VALUES = "hostname.akash.network/values";

    public void run() {
        report.check("values", this::copy);
    }

    private Result copy() throws RequestFailedException {
        int count = 0;
        for (Map.Entry<Kind, String> each : KEYS.entrySet()) {
            Kind kind = each.getKey();
            String path =
                    UnwatchedObjects.path(kind.apiVersion(), survey.flags().manifestNamespace(), kind.plural());
            for (JsonNode object : survey.installation().objects().list(path)) {
                if (object.at("/metadata/annotations").has(MARK)) {
                    copy(object, each.getValue());
                    count++;
                }
            }
        }
        return Result.met("Objects that the values keep from earlier ones: " + count + ".");
    }

    private void copy(JsonNode object, String key) {
        JsonNode spec = object.path("spec");
        JsonNode given = object.at("/metadata/annotations").path(VALUES);
        if (given.isTextual()) {
            ObjectNode values = JsonTrees.parse(given.asText());
            spec = values.remove("spec");
            report.values().setAll(values);
        }
        if (!given.isTextual() || !spec.isEmpty()) {
            report.values().withObjectProperty(key).set(Survey.nameOf(object), spec);
        }
    }

    /** The specs that the chart makes of these values, by name. Only what can change a route is worked out. */
    public static JsonNode specsOf(Kind kind, JsonNode values) {
        ObjectNode specs = values.path(KEYS.get(kind)) instanceof ObjectNode given ? given.deepCopy() : Json.object();
        String domain = values.path("domain").asText();
        if (kind == Kind.OPERATOR && !domain.isEmpty()) {
            specs.withObject("/default/dns")
                    .putIfAbsent("expect", specs.arrayNode().add(DomainChecks.target("ingress." + domain)));
        }
        if (kind == Kind.OPERATOR && values.at("/https/enabled").asBoolean()) {
            String issuer = values.at("/https/issuer").asText();
            specs.withObject("/default/tls")
                    .putIfAbsent(
                            "issuerRef",
                            Json.object()
                                    .put("name", issuer.isEmpty() ? DomainChecks.OUR_ISSUER : issuer)
                                    .put("kind", "ClusterIssuer"));
        }
        return specs;
    }
}
