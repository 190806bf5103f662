package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.deploy.Generated;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Installs our chart, switches to it from Akash's chart, and removes it again. No pod runs in the sandbox, so the tests
 * start the operator with the Deployment's arguments and variables.
 */
@Execution(ExecutionMode.SAME_THREAD)
class ChartIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "lease",
            sandbox -> sandbox.with(Definitions.AKASH, Definitions.GATEWAY_API, Definitions.NGINX)
                    .withGarbageCollection()
                    .withProxy());

    private static final String CHART = "deploy/helm/hostname-operator";
    private static final String STOCK_CHART = "src/test/resources/stock-chart";
    private static final String IMAGE = "--set=image.repository=hostname-operator";
    private static final String DIGEST = "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";
    private static final String DEPLOYMENT = Kube.path("Deployment", "akash-services", "operator-hostname");
    private static final String CONTAINER = "/spec/template/spec/containers/0";

    private final Sandbox sandbox = OPERATOR.sandbox;
    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void enforceTheRestrictedLevel() {
        OPERATOR.kube.put("{apiVersion: v1, kind: Namespace, metadata: {name: akash-services, labels: "
                + "{pod-security.kubernetes.io/enforce: restricted}}}");
    }

    @AfterEach
    void removeOurCrds() {
        // This ends only if no finalizer is left.
        Definitions.OURS.remove(kube);
    }

    @ParameterizedTest
    @CsvSource({
        "true,  --reuse-values,                 Use --reset-then-reuse-values",
        "true,  --set=gatewayApi.enabled=false, runs in mode gateway-api",
        "false, --reset-values,                 runs in mode ingress"
    })
    void anUpgradeFromAkashsChartThatWouldGoWrongIsRefused(boolean gatewayApi, String flag, String words) {
        sandbox.helm("install", "operator", STOCK_CHART, "--set=gatewayApi.enabled=" + gatewayApi)
                .run()
                .checked();

        Command.Result upgrade =
                sandbox.helm("upgrade", "operator", CHART, IMAGE, flag).run();

        sandbox.helm("uninstall", "operator").run().checked();
        assertThat(upgrade.status()).isNotZero();
        assertThat(upgrade.output()).contains(words);
    }

    @Test
    void theRenderedChartDoesNotStartOverIngressesUnlessTheModeIsSet() {
        Lease lease = provider.deploy(aLease().withHost("argo.example"));
        kube.put(lease.routeOfTheGoOperator("Ingress"));
        Path rendered = sandbox.folder().resolve("rendered.yaml");
        Io.get(() -> Files.writeString(
                rendered, sandbox.helm("template", CHART, IMAGE).run().checked()));
        sandbox.kubectl("apply", "--server-side", "-f", rendered.toString())
                .run()
                .checked();
        try {
            // The new role takes effect a moment after it is written.
            eventually(() -> assertThat(provider.runInitContainer().output())
                    .contains("1 of 1 hostnames have only an Ingress", "gatewayApi.enabled"));
            assertThat(provider.runInitContainer().status()).isEqualTo(1);

            kube.put(lease.routeOfTheGoOperator("HTTPRoute"));
            provider.runInitContainer().checked();
            assertThat(sandbox.helm("template", CHART, IMAGE, "--set=gatewayApi.enabled=true")
                            .run()
                            .checked())
                    .doesNotContain("initContainers");
        } finally {
            sandbox.kubectl("delete", "-f", rendered.toString()).run().checked();
            OPERATOR.undeclare(lease.host());
            Stream.of("Ingress", "HTTPRoute").forEach(kind -> kube.delete(lease.path(kind)));
        }
    }

    @Test
    void theModeCheckFailsWithNoHostnamesIfOnlyTheIngressClassExists() {
        Command.Result result = InProcessCommand.run(
                "check-mode",
                "--ingress-mode=gateway-api",
                "--gateway-name=missing",
                "--k8s-manifest-ns=default",
                "--kubeconfig=" + sandbox.adminConfig());

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.output()).contains("akash-gateway/missing does not");
    }

    @Test
    void aReleaseOfProviderV017UpgradesWithItsValuesAndKeepsItsMode() {
        JsonNode role = Yaml.read(Path.of("src/test/resources/provider-v0.17/role.yaml"))
                .get(0);
        sandbox.helm("install", "operator", STOCK_CHART, "--set-json=global.rules=" + role.get("rules"))
                .plus("--set=global.unsetFlags={ingress-mode}", "--set=gatewayApi.implementation=envoy")
                .plus("--set=replicaCount=1,nameOverride=,fullnameOverride=,serviceAccount.create=true")
                .plus("--set=podSecurityContext.fsGroup=2000,securityContext.runAsUser=1000,service.port=8188")
                .plus("--set=ingress.enabled=false,autoscaling.enabled=false")
                .run()
                .checked();

        assertThat(sandbox.helm("upgrade", "operator", CHART, IMAGE, "--set=gatewayApi.enabled=false")
                        .run()
                        .output())
                .contains("runs in mode gateway-api");
        sandbox.helm("upgrade", "operator", CHART, IMAGE, "--reset-then-reuse-values")
                .run()
                .checked();

        JsonNode flags = kube.get(Kube.path("ConfigMap", "akash-services", "operator-hostname"))
                .get("data");
        assertThat(flags.path("ingress-mode").asText()).isEqualTo("gateway-api");
        assertThat(flags.path("gateway-implementation").asText()).isEqualTo("envoy");
        assertThat(kube.get(DEPLOYMENT).at("/spec/replicas").asInt()).isEqualTo(1);
        sandbox.helm("uninstall", "operator").run().checked();
    }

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

    @Test
    void uninstallingAndReleasingLeaveEveryRouteServingAndNothingTerminating() {
        sandbox.helm(
                        "install",
                        "operator",
                        CHART,
                        IMAGE,
                        "--set=flags.ingress-mode=both",
                        "--set=flags.gateway-provider=nginx",
                        "--set=flags.ignore-list-entry-limit=1000000")
                .plus(
                        "--set=podDisruptionBudget.enabled=true",
                        "--set=networkPolicy.enabled=true",
                        "--set=rbac.mirrorStatus=true")
                .run()
                .checked();
        assertThat(kube.exists(Kube.path("NetworkPolicy", "akash-services", "operator-hostname")))
                .isTrue();
        provider.startAsDeployed();
        Lease lease = provider.deploy(aLease().withHost("leaving.example")
                .withOptions("{max_body_size: 5000, read_timeout: 5000, next_tries: 5}"));
        Lease closing = provider.deploy(aLease().withHost("closing.example"));
        new FakeNginxGateway(kube).accept(lease.path("SnippetsFilter"));
        eventually(() -> assertThat(FakeNginxGateway.filters(kube.get(lease.path("HTTPRoute"))))
                .hasSize(1));
        OPERATOR.expect(closing.host(), "Ready", "True");
        provider.operator().stop();

        sandbox.helm("uninstall", "operator").run().checked();
        OPERATOR.undeclare(closing.host());
        kube.delete(OPERATOR.bindingPath(closing.host()));
        assertThat(OPERATOR.binding(closing.host()).at("/metadata").has("deletionTimestamp"))
                .isTrue();
        Command.Result elsewhere =
                InProcessCommand.run("release", "--k8s-manifest-ns=default", "--kubeconfig=" + sandbox.adminConfig());
        assertThat(elsewhere.status()).isEqualTo(1);
        assertThat(elsewhere.output()).contains("there are some in lease");
        assertThat(release()).contains("Removed our references from HTTPRoute", "Released.");

        assertThat(kube.exists(DEPLOYMENT)).isFalse();
        assertThat(kube.list(OPERATOR.bindingPath(""))).isEmpty();
        assertThat(FakeNginxGateway.KINDS).noneMatch(kind -> kube.exists(lease.path(kind)));
        assertThat(FakeNginxGateway.filters(kube.get(lease.path("HTTPRoute")))).isEmpty();
        OPERATOR.expectServed(lease);
        OPERATOR.expectServed(closing);
        assertThat(release()).contains("nothing to release");
        OPERATOR.undeclare(lease.host());
    }

    @Test
    void thePlainManifestsAreTheChartAndTheirPodMeetsTheRestrictedLevel() throws IOException {
        String rendered = sandbox.helm("template", CHART, IMAGE, "--set=crds.install=false,gatewayApi.enabled=true")
                .run()
                .checked();
        Generated.check(
                "deploy/manifests.yaml",
                Generated.HEADER
                        + Yaml.objects(rendered).stream().map(Yaml::write).collect(joining("---\n")));

        sandbox.kubectl("apply", "-k", "deploy").run().checked();

        Definitions.OURS.crds().forEach(crd -> Definitions.awaitServed(kube, crd));
        ObjectNode pod = Yaml.object("{apiVersion: v1, kind: Pod, metadata: {name: trial}}")
                .set("spec", kube.get(DEPLOYMENT).at("/spec/template/spec"));
        String pods = Kube.path("Pod", "akash-services", "") + "?dryRun=All";
        assertThat(kube.send("POST", pods, pod)
                        .at("/spec/containers/0/securityContext/readOnlyRootFilesystem")
                        .asBoolean())
                .isTrue();
        pod.withObject("/spec").remove("securityContext");
        assertThatThrownBy(() -> kube.send("POST", pods, pod)).hasMessageContaining("violates PodSecurity");
        sandbox.kubectl("delete", "-k", "deploy").run().checked();
    }

    @ParameterizedTest
    @CsvSource({
        "flags.auth=none, flags.workers=8, tokenreviews",
        "flags.auth=none, flags.auth=kubernetes, subjectaccessreviews",
        "flags.workers=8, rbac.mirrorStatus=true, providerhosts/status"
    })
    void aPermissionIsGrantedOnlyWhereItIsNeeded(String without, String with, String resource) {
        assertThat(renderRbac(without)).doesNotContain(resource, "secrets", "'*'");
        assertThat(renderRbac(with)).contains(resource).doesNotContain("secrets", "'*'");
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
    void operatorsAndPoliciesInTheValuesAreInstalledWithTheirCrdsAndFollowEachUpgrade() throws IOException {
        Path values = Files.writeString(sandbox.folder().resolve("values.yaml"), """
                hostnameOperators:
                  default: {mode: ingress}
                hostnamePolicies:
                  uploads: {hostnames: [shop.example], options: {max_body_size: 524288000}}
                """);
        Function<String, Command.Result> upgrade = change -> sandbox.helm("upgrade", "--install", "operator", CHART)
                .plus(IMAGE, "--values=" + values, "--set=" + change)
                .run();
        String operator = provider.path("HostnameOperator", "default");
        String policy = provider.path("HostnamePolicy", "uploads");

        assertThat(upgrade.apply("crds.install=false").output()).contains("needs the CRD");
        upgrade.apply("crds.install=true").checked();
        assertThat(kube.get(policy).at("/spec/options/max_body_size").asLong()).isEqualTo(524288000);
        String uid = OPERATOR.uid(operator);
        assertThat(upgrade.apply("hostnamePolicies.uploads=null").output())
                .contains("kubectl -n lease delete hostnamepolicy uploads");

        upgrade.apply("hostnameOperators.default.mode=both").checked();
        assertThat(kube.get(operator).at("/spec/mode").asText()).isEqualTo("both");
        assertThat(OPERATOR.uid(operator)).isEqualTo(uid);

        upgrade.apply("hostnamePolicies.uploads=null").checked();
        OPERATOR.expectGone(policy);
        sandbox.helm("uninstall", "operator").run().checked();
        OPERATOR.expectGone(operator);
    }

    @Test
    void theServiceMonitorSelectsTheServicesPort() {
        String rendered = sandbox.helm(
                        "template",
                        CHART,
                        IMAGE,
                        "--set=serviceMonitor.enabled=true",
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
    }

    @ParameterizedTest
    @CsvSource({
        "gatewayApi.implementation=traefik, implementation",
        "gatewayApi.enable=true, enable",
        "flags.proxy-bufer-size=64k, is not a flag",
        "flags.log-format=jsno, 'must be one of: text, json'",
        "hostnameOperators.default.mode=gatway, 'hostnameOperators.default.mode is \"gatway\", but must be one of'",
        "flags.rest-port=9000, cannot be set",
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
        "image.repository=, Set image.repository"
    })
    void aBadValueIsRefused(String value, String words) {
        Command.Result result =
                sandbox.helm("template", CHART, IMAGE, "--set=" + value).run();

        assertThat(result.status()).isNotZero();
        assertThat(result.output()).contains(words);
    }

    private String release() {
        return InProcessCommand.run("release", "--accept-loss", "--kubeconfig=" + sandbox.adminConfig())
                .checked();
    }
}
