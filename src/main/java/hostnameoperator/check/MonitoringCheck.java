package hostnameoperator.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.check.Report.Result;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.client.RequestFailedException;
import java.util.List;
import java.util.stream.Stream;

/** Whether a Prometheus of the Prometheus Operator can scrape the operator and load its alerts. */
public record MonitoringCheck(Survey survey, Report report) {

    public void run() {
        report.check("monitoring", this::monitoring);
    }

    private Result monitoring() throws RequestFailedException {
        List<JsonNode> all = survey.list("monitoring.coreos.com/v1", "prometheuses");
        if (all.isEmpty()) {
            return Result.unmet(
                    "There is no Prometheus of the Prometheus Operator, so no alert says when sites are down.",
                    "helm install monitoring prometheus-community/kube-prometheus-stack -n monitoring"
                            + " --create-namespace");
        }
        JsonNode prometheus =
                all.stream().filter(this::seesOurNamespace).findFirst().orElse(all.get(0));
        String name = "Prometheus " + Survey.namespaceOf(prometheus) + "/" + Survey.nameOf(prometheus);
        if (!seesOurNamespace(prometheus)) {
            return Result.unmet(
                    name + " may not look for ServiceMonitors and rules in the namespace "
                            + survey.installation().namespace() + ".",
                    "kubectl -n %s edit prometheus %s"
                            .formatted(Survey.namespaceOf(prometheus), Survey.nameOf(prometheus)));
        }
        enable("serviceMonitor", prometheus.at("/spec/serviceMonitorSelector/matchLabels"));
        enable("prometheusRule", prometheus.at("/spec/ruleSelector/matchLabels"));
        enable("grafanaDashboard", Json.object());
        return Result.met(name + " can scrape the operator and load its alerts.");
    }

    /** Without a selector, it looks only in its own namespace. */
    private boolean seesOurNamespace(JsonNode prometheus) {
        String ours = survey.installation().namespace();
        return Stream.of("serviceMonitorNamespaceSelector", "ruleNamespaceSelector")
                .map(prometheus.path("spec")::path)
                .allMatch(selector -> selector.isObject()
                        ? selector.isEmpty() || selector.toString().contains('"' + ours + '"')
                        : Survey.namespaceOf(prometheus).equals(ours));
    }

    private void enable(String value, JsonNode labels) {
        ObjectNode section = report.values().putObject(value).put("enabled", true);
        if (!labels.isEmpty()) {
            section.set("labels", labels);
        }
    }
}
