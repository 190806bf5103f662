package hostnameoperator.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.check.ChartObjects;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SharedSandbox;
import hostnameoperator.sandbox.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the chart renders for each value. */
class ChartValuesIT {
    private static final String CHART = "deploy/helm/hostname-operator";
    private static final String IMAGE = "--set=image.repository=hostname-operator";
    private static final String DIGEST = "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

    private final Sandbox sandbox = SharedSandbox.get();

    @ParameterizedTest
    @CsvSource({
        "replicas=2,                         gateway-api, ",
        "gatewayApi.enabled=false,           ingress,     ",
        "gatewayApi.enabled=null,            ,            ",
        "gatewayApi.enabled=,                ,            ",
        "gatewayApi.implementation=nginx,    gateway-api, nginx",
        "gatewayApi.implementation=envoy,    gateway-api, envoy",
        "gatewayApi.implementation=standard, gateway-api, standard"
    })
    void theGatewayValuesBecomeFlagsAndAnUnsetModeStaysUnset(String value, String mode, String implementation) {
        JsonNode flags = Yaml.objects(sandbox.helm("template", CHART, IMAGE, "--set=" + value)
                        .plus("--show-only=templates/configmap.yaml")
                        .run()
                        .checked())
                .get(0)
                .get("data");

        assertThat(flags.path("ingress-mode").textValue()).isEqualTo(mode);
        assertThat(flags.path("gateway-implementation").textValue()).isEqualTo(implementation);
    }

    @ParameterizedTest
    @CsvSource({
        "flags.auth=none, flags.workers=8, tokenreviews",
        "flags.auth=none, flags.auth=kubernetes, subjectaccessreviews",
        "flags.workers=8, rbac.mirrorStatus=true, providerhosts/status",
        "domain=p.example, 'domain=p.example,https.enabled=true', clusterissuers"
    })
    void aPermissionIsGrantedOnlyWhereItIsNeeded(String without, String with, String resource) {
        assertThat(renderRbac(without)).doesNotContain(resource, "secrets", "'*'");
        assertThat(renderRbac(with)).contains(resource).doesNotContain("secrets", "'*'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        https: {enabled: false}                                  | ''               | ''
        https: {enabled: true}                                   | tenant-domains   | gatewayHTTPRoute
        https: {enabled: true}, gatewayApi: {enabled: false}     | tenant-domains   | ingress
        https: {enabled: true, issuer: mine}                     | mine             | ''
        """)
    void theTwoValuesGiveTheSpecThatCheckExpectsAndAnIssuerForTheProxy(
            String fields, String issuer, String solver, @TempDir Path folder) throws IOException {
        ObjectNode values = Yaml.object("{domain: p.example, %s}", fields);
        Path file = Files.writeString(folder.resolve("values.yaml"), values.toString());

        Map<String, JsonNode> specs = new HashMap<>();
        Yaml.objects(sandbox.helm("template", CHART, IMAGE, "--values=" + file)
                        .run()
                        .checked())
                .forEach(object -> specs.put(object.path("kind").asText(), object.path("spec")));

        JsonNode spec = specs.get("HostnameOperator");
        assertThat(spec.at("/dns/expect/0").asText()).isEqualTo("cname.ingress.p.example");
        assertThat(spec.at("/tls/issuerRef/name").asText()).isEqualTo(issuer);
        JsonNode expected = ChartObjects.specsOf(Kind.OPERATOR, values).get("default");
        assertThat(List.of("/dns", "/tls/issuerRef"))
                .allMatch(path -> spec.at(path).equals(expected.at(path)));
        JsonNode http = specs.getOrDefault("ClusterIssuer", spec).at("/acme/solvers/0/http01");
        assertThat(http.propertyStream().map(Map.Entry::getKey).findFirst().orElse(""))
                .isEqualTo(solver);
    }

    private String renderRbac(String value) {
        return sandbox.helm("template", CHART, IMAGE, "--show-only=templates/rbac.yaml", "--set=" + value)
                .run()
                .checked();
    }

    @Test
    void theValuesForThePodReachIt() {
        JsonNode pod = renderDeployment("image.digest=" + DIGEST + ",priorityClassName=system-cluster-critical,"
                        + "podLabels.team=edge,extraEnv[0].name=TZ,extraEnv[0].value=UTC")
                .at("/spec/template");

        assertThat(pod.at("/metadata/labels/team").asText()).isEqualTo("edge");
        assertThat(pod.at("/spec/priorityClassName").asText()).isEqualTo("system-cluster-critical");
        assertThat(List.of(pod.at("/spec/initContainers/0"), pod.at("/spec/containers/0")))
                .allSatisfy(container -> {
                    assertThat(container.path("image").asText()).isEqualTo("hostname-operator@" + DIGEST);
                    assertThat(container.path("env")).contains(Yaml.object("{name: TZ, value: UTC}"));
                });
    }

    @ParameterizedTest
    @CsvSource({"replicaCount=0, 0", "'replicaCount=1,replicas=3', 3"})
    void replicaCountAppliesUnlessReplicasIsSet(String values, int replicas) {
        assertThat(renderDeployment(values).at("/spec/replicas").asInt(-1)).isEqualTo(replicas);
    }

    private JsonNode renderDeployment(String values) {
        return Yaml.object(sandbox.helm("template", CHART, IMAGE, "--set=" + values)
                .plus("--show-only=templates/deployment.yaml")
                .run()
                .checked());
    }

    @Test
    void theServiceMonitorSelectsTheServicesPortAndPrometheusIsLetIn() {
        String rendered = sandbox.helm(
                        "template",
                        "akash-hostname-operator",
                        CHART,
                        IMAGE,
                        "--set=serviceMonitor.enabled=true,networkPolicy.enabled=true",
                        "--set=serviceMonitor.labels.release=prometheus")
                .run()
                .checked();
        Function<String, JsonNode> ofKind = kind -> Yaml.objects(rendered).stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .findFirst()
                .orElseThrow();

        JsonNode monitor = ofKind.apply("ServiceMonitor");
        assertThat(monitor.at("/spec/selector/matchLabels"))
                .isEqualTo(ofKind.apply("Service").at("/metadata/labels"));
        assertThat(monitor.at("/spec/endpoints/0/port"))
                .isEqualTo(ofKind.apply("Service").at("/spec/ports/0/name"));
        assertThat(monitor.at("/metadata/labels/release").asText()).isEqualTo("prometheus");
        assertThat(ofKind.apply("NetworkPolicy").at("/spec/ingress/0/from/1").toString())
                .contains("prometheus", "DoesNotExist");
    }

    @ParameterizedTest
    @CsvSource({
        "gatewayApi.implementation=traefik, implementation",
        "gatewayApi.enable=true, enable",
        "flags.proxy-bufer-size=64k, is not a flag",
        "flags.log-format=jsno, 'must be one of: text, json'",
        "hostnameOperators.default.mode=gatway, 'hostnameOperators.default.mode is \"gatway\", but must be one of'",
        "flags.rest-port=9000, cannot be set",
        "flags.take-over=false, cannot be set",
        "flags.leader-elect=false, Set replicas to 1",
        "'replicaCount=3,flags.leader-elect=false', Set replicas to 1",
        "replica=1, replica",
        "enabled=false, enabled",
        "resources.limit.memory=1Gi, limit",
        "image.digest=0.1.0, digest",
        "'image.tag=0.1.0,image.digest=" + DIGEST + "', image.tag has no effect",
        "podLabels.app\\.kubernetes\\.io/name=other, selects its pods",
        "extraEnv[0].name=AP_AUTH, Set flags in",
        "'javaOptions=-Xmx1g,extraEnv[0].name=JAVA_OPTS', has set already",
        "hostnameOperators.default.dns.chek=true, hostnameOperators.default.dns.chek is not a field",
        "hostnameOperators.default.tls.issuerRef.name=acme, Set rbac.tls",
        "hostnamePolicies.shop.spec.hostnames={shop.example}, hostnamePolicies.shop.spec is not a field",
        "https.enabled=true, https.enabled needs domain",
        "domain=ingress.provider.example.com, Set it to provider.example.com",
        "domain=https://provider.example.com, domain",
        "domain=203.0.113.5, domain must be a name",
        "'domain=p.example,https.enabled=true,gatewayApi.enabled=null', needs to know your proxy",
        "image.repository=, Set image.repository"
    })
    void aBadValueIsRefused(String value, String words) {
        Command.Result result =
                sandbox.helm("template", CHART, IMAGE, "--set=" + value).run();

        assertThat(result.status()).isNotZero();
        assertThat(result.output()).contains(words);
    }

    @Test
    void aRenderedChartHasNoHookThatKubectlWouldRun() {
        assertThat(sandbox.helm("template", CHART, IMAGE, "--set=hostnamePolicies.a.hostnames={a.example}")
                        .run()
                        .checked())
                .contains(
                        "kind: CustomResourceDefinition",
                        "kind: HostnamePolicy",
                        "kind: ValidatingAdmissionPolicyBinding")
                .doesNotContain("helm.sh/hook:", "kind: Job");
    }

    @Test
    void aClusterThatCannotHoldTheGoOperatorOffIsRefused() {
        Command.Result result =
                sandbox.helm("template", CHART, IMAGE, "--kube-version=1.29.9").run();

        assertThat(result.status()).isNotZero();
        assertThat(result.output()).contains("cannot hold the Go operator off", "Kubernetes 1.30");
    }

    @Test
    void anotherNamespaceIsRefused() {
        assertThat(sandbox.helm("template", CHART, IMAGE, "--namespace=operators")
                        .run()
                        .output())
                .contains("Add: -n akash-services");
    }

    /** A start takes about 15 s of CPU time, and a full node gives a pod only its request. */
    @Test
    void theStartupProbeAllowsFiveTimesWhatAFullNodeNeeds() {
        JsonNode container = renderDeployment("replicas=1").at("/spec/template/spec/containers/0");
        int millicores = Integer.parseInt(
                container.at("/resources/requests/cpu").asText().replace("m", ""));
        int seconds = container.at("/startupProbe/periodSeconds").asInt()
                * container.at("/startupProbe/failureThreshold").asInt();

        assertThat(seconds).isGreaterThan(5 * 15_000 / millicores);
    }
}
