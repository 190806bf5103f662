package hostnameoperator.check;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.check.Report.Result;
import hostnameoperator.kube.UnwatchedObjects;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Kind;
import java.util.Map;

/** Puts the objects that came from the chart's values back into them, or writing them again would lose those. */
public record ChartObjects(Survey survey, Report report) {
    /** The value that holds each kind. */
    public static final Map<Kind, String> KEYS =
            Map.of(Kind.OPERATOR, "hostnameOperators", Kind.POLICY, "hostnamePolicies");

    private static final String MARK = "hostname.akash.network/helm-hook";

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
                    report.values().withObjectProperty(each.getValue()).set(Survey.nameOf(object), object.path("spec"));
                    count++;
                }
            }
        }
        return Result.met("Objects that the values keep from earlier ones: " + count + ".");
    }
}
