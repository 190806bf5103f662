package hostnameoperator.deploy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Leadership;
import hostnameoperator.config.Flag;
import hostnameoperator.plan.Planner;
import hostnameoperator.proxy.GatewayImplementations;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Permission;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.serving.ServingPlanner;
import hostnameoperator.tls.TlsPlanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GeneratedFilesTest {
    private static final String CHART = "deploy/helm/hostname-operator/generated/";

    @Test
    void theCrdsFollowFromTheRecords() throws IOException {
        for (ObjectNode crd : List.of(Crds.binding(), Crds.operator(), Crds.policy(), Crds.record())) {
            String file = crd.at("/spec/names/plural").asText() + ".yaml";
            Generated.check("deploy/crds/" + file, Generated.HEADER + Yaml.write(crd));
            Generated.check(CHART + "crds/" + file, Generated.HEADER + Yaml.write(crd));
        }
        Generated.check("deploy/optional/providerhosts.yaml", Generated.HEADER + Yaml.write(Crds.providerHost()));
    }

    @Test
    void theRbacRulesFollowFromTheRightsThatEachKindDeclares() throws IOException {
        Map<Boolean, List<Permission>> byScope = Stream.concat(
                        Planner.watchedKinds().stream(), ServingPlanner.KINDS.stream())
                .filter(kind -> !TlsPlanner.KINDS.contains(kind))
                .flatMap(GeneratedFilesTest::permissions)
                .collect(Collectors.partitioningBy(right -> right.scope() == Kind.Scope.MANIFEST_NAMESPACE));
        ObjectNode rules = Yaml.object("{}");
        rules.set("cluster", rules(byScope.get(false)).addAll(rules(Permission.EVENTS)));
        ArrayNode crd = rules(List.of(Permission.GET_CRD));
        crd.withArray("/0/resourceNames").add(Kind.PROVIDER_HOST.resource()).add(Kind.POLICY.resource());
        rules.withArray("/cluster").addAll(crd);
        ArrayNode elector = rules(Permission.ELECTION.subList(0, 1)).addAll(rules(Permission.ELECTION.subList(1, 3)));
        elector.withArray("/1/resourceNames").add(Leadership.LEASE);
        rules.set("election", elector);
        rules.set("signIn", rules(Permission.SIGN_IN));
        rules.set("manifestNamespace", rules(byScope.get(true)));
        rules.set(
                "tls",
                rules(TlsPlanner.KINDS.stream()
                        .flatMap(GeneratedFilesTest::permissions)
                        .toList()));
        rules.set("mirrorStatus", rules(List.of(Permission.MIRROR)));

        Generated.check(CHART + "rules.yaml", Generated.HEADER + Yaml.write(rules));
    }

    @Test
    void theListsOfFlagsInTheChartAndTheDocsFollowFromTheirDeclarations() throws IOException {
        String table = Stream.of(Flag.values())
                .map(flag -> "| %s | %s | %s |\n"
                        .formatted(
                                flag.names().stream()
                                        .map(name -> "`" + name + "`")
                                        .collect(joining(", ")),
                                flag.defaultValue().isEmpty() ? "" : "`" + flag.defaultValue() + "`",
                                flag.description()))
                .collect(joining("", "| Flag | Default | Meaning |\n|---|---|---|\n", ""));
        String page = Files.readString(Path.of("docs/command.md")).replace("\r\n", "\n");
        Matcher old = Pattern.compile("\\| Flag \\|.*\n(\\|.*\n)*").matcher(page);

        assertThat(old.find()).as("the page has a table of flags").isTrue();
        Generated.check(
                CHART + "flags.yaml",
                Generated.HEADER
                        + Stream.of(Flag.values())
                                .flatMap(flag -> flag.names().stream()
                                        .map(name -> name + ": " + Yaml.MAPPER.valueToTree(flag.choices()) + "\n"))
                                .collect(joining()));
        Generated.check("docs/command.md", old.replaceFirst(Matcher.quoteReplacement(table)));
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

    private static Stream<Permission> permissions(Kind kind) {
        return Stream.concat(kind.readPermissions().stream(), kind.writePermissions().stream());
    }

    private static ArrayNode rules(List<Permission> permissions) {
        Map<String, ObjectNode> byResource = new LinkedHashMap<>();
        for (Permission right : permissions) {
            String resource = right.plural() + (right.subresource().isEmpty() ? "" : "/" + right.subresource());
            byResource
                    .computeIfAbsent(
                            resource, key -> Yaml.object("{apiGroups: ['%s'], resources: [%s]}", right.group(), key))
                    .withArray("/verbs")
                    .add(right.verb());
        }
        return Yaml.MAPPER.createArrayNode().addAll(byResource.values());
    }
}
