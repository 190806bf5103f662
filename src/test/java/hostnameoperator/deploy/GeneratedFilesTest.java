package hostnameoperator.deploy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.reference.Reference;
import hostnameoperator.sandbox.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class GeneratedFilesTest {
    private static final String CHART = "deploy/helm/hostname-operator/generated/";

    @Test
    void theCrdsFollowFromTheRecords() throws IOException {
        for (ObjectNode crd : Crds.ours()) {
            String file = crd.at("/spec/names/plural").asText() + ".yaml";
            Generated.check("deploy/crds/" + file, Generated.HEADER + Yaml.write(crd));
            Generated.check(CHART + "crds/" + file, Generated.HEADER + Yaml.write(crd));
        }
        Generated.check("deploy/optional/providerhosts.yaml", Generated.HEADER + Yaml.write(Crds.providerHost()));
    }

    @Test
    void theRbacRulesFollowFromTheRightsThatEachKindDeclares() throws IOException {
        Generated.check(CHART + "rules.yaml", Generated.HEADER + Yaml.write(Chart.rbacRules()));
    }

    @Test
    void theChartsListOfFlagsFollowsFromTheirDeclarations() throws IOException {
        Generated.check(CHART + "flags.yaml", Generated.HEADER + Chart.flagChoices());
    }

    @Test
    void theReferenceFollowsFromTheCode() throws IOException {
        Generated.check("docs/reference.md", Reference.page());
    }

    @Test
    void theChartHasACopyOfTheAlerts() throws IOException {
        Generated.check(
                CHART + "alerts.yaml",
                Generated.HEADER
                        + Files.readString(Path.of("deploy/prometheus/alerts.yaml"))
                                .replace("\r\n", "\n"));
    }

    @Test
    void theChartAcceptsEveryGatewayImplementation() throws IOException {
        String file = "deploy/helm/hostname-operator/values.schema.json";
        String names = GatewayImplementations.names().stream()
                .map(name -> '"' + name + "\", ")
                .collect(joining());
        Matcher old = Pattern.compile("(\"implementation\": \\{ \"enum\": \\[).*(\"\"])")
                .matcher(Files.readString(Path.of(file)));

        assertThat(old.find()).as("the schema lists the implementations").isTrue();
        Generated.check(file, old.replaceFirst("$1" + names + "$2"));
    }
}
