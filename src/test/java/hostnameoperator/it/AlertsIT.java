package hostnameoperator.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.SharedSandbox;
import hostnameoperator.sandbox.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the alerting rules and the dashboard's queries with Prometheus's own tool, and the chart's copies of them. */
class AlertsIT {
    private static String promtool(String verb, Object file) {
        return Command.of(OptionalPrograms.find("promtool").toString(), verb, "rules", file.toString())
                .run()
                .checked();
    }

    private static JsonNode render(String template, String... values) {
        return Yaml.objects(SharedSandbox.get()
                        .helm(Stream.concat(
                                        Stream.of(
                                                "template",
                                                "deploy/helm/hostname-operator",
                                                "--set=image.repository=example",
                                                "--show-only=templates/" + template),
                                        Stream.of(values).map(value -> "--set=" + value))
                                .toArray(String[]::new))
                        .run()
                        .checked())
                .get(0);
    }

    @Test
    void theAlertsFireWhenTheyShouldAndNotBefore() {
        assertThat(promtool("test", "src/test/resources/alerts-test.yaml")).contains("SUCCESS");
    }

    @Test
    void eachQueryOfTheDashboardIsValid(@TempDir Path folder) throws IOException {
        ObjectNode file = Yaml.object("{groups: [{name: dashboard}]}");
        List<String> queries = MonitoringFiles.dashboardQueries();
        queries.forEach(query -> file.withArray("/groups/0/rules")
                .addObject()
                .put("record", "query" + queries.indexOf(query))
                .put("expr", query));

        assertThat(promtool("check", Files.writeString(folder.resolve("rules.yaml"), file.toString())))
                .contains("SUCCESS: " + queries.size() + " rules");
    }

    @Test
    void theChartsPrometheusRuleHasTheSameRulesWithFullLinks(@TempDir Path folder) throws IOException {
        JsonNode rule = render(
                "prometheusrule.yaml",
                "prometheusRule.enabled=true",
                "prometheusRule.labels.release=prometheus",
                "prometheusRule.docsUrl=https://git.example/operator/docs/");
        List<JsonNode> expected = MonitoringFiles.rules();
        expected.forEach(alert -> alert.withObject("/annotations")
                .put(
                        "runbook_url",
                        "https://git.example/operator/"
                                + alert.at("/annotations/runbook_url").asText()));

        assertThat(rule.findParents("alert")).isEqualTo(expected);
        assertThat(rule.at("/metadata/labels/release").asText()).isEqualTo("prometheus");
        assertThat(promtool(
                        "check",
                        Files.writeString(
                                folder.resolve("rules.yaml"), rule.get("spec").toString())))
                .contains("SUCCESS");
    }

    @Test
    void theChartsConfigMapHasTheDashboardAndTheLabelThatGrafanaLooksFor() throws IOException {
        JsonNode map = render("dashboard.yaml", "grafanaDashboard.enabled=true");

        assertThat(Yaml.json(map.at("/data/hostname-operator.json").asText()))
                .isEqualTo(Yaml.json(Files.readString(MonitoringFiles.DASHBOARD)));
        assertThat(map.at("/metadata/labels/grafana_dashboard").textValue()).isEqualTo("1");
    }
}
