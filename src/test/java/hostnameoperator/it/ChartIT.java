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
import hostnameoperator.sandbox.JobRunner;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    private static final String DEPLOYMENT = Kube.path("Deployment", "akash-services", "hostname-operator");

    private final Sandbox sandbox = OPERATOR.sandbox;
    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void enforceTheRestrictedLevel() {
        OPERATOR.kube.put("{apiVersion: v1, kind: Namespace, metadata: {name: akash-services, labels: "
                + "{pod-security.kubernetes.io/enforce: restricted}}}");
    }

    @AfterEach
    void removeWhatHelmLeaves() {
        kube.delete(Kube.path("Service", "akash-services", "operator-hostname"));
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

        sandbox.helm("uninstall", "operator", "--no-hooks").run().checked();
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

        JsonNode flags = kube.get(Kube.path("ConfigMap", "akash-services", "hostname-operator"))
                .get("data");
        assertThat(flags.path("ingress-mode").asText()).isEqualTo("gateway-api");
        assertThat(flags.path("gateway-implementation").asText()).isEqualTo("envoy");
        assertThat(kube.get(DEPLOYMENT).at("/spec/replicas").asInt()).isEqualTo(1);
        sandbox.helm("uninstall", "operator", "--no-hooks").run().checked();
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
        assertThat(kube.exists(Kube.path("NetworkPolicy", "akash-services", "hostname-operator")))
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

        sandbox.helm("uninstall", "operator", "--no-hooks").run().checked();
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
        String rendered = sandbox.helm("template", "hostname-operator", CHART, IMAGE)
                .plus("--set=crds.install=false,gatewayApi.enabled=true")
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

        upgrade.apply("hostnameOperators.default.mode=both").checked();
        assertThat(kube.get(operator).at("/spec/mode").asText()).isEqualTo("both");
        assertThat(OPERATOR.uid(operator)).isEqualTo(uid);

        String withoutUploads = "hostnamePolicies.uploads=null,hostnamePolicies.later.hostnames={a.example}";
        assertThat(upgrade.apply(withoutUploads).output()).contains("kubectl delete -n lease hostnamepolicy uploads");
        kube.delete(policy);
        upgrade.apply(withoutUploads + ",hostnameOperators.default.mode=both,hostnameOperators.default.dns.check=true")
                .checked();

        try (var jobs = new JobRunner(sandbox)) {
            Command.Result rollback = sandbox.helm("rollback", "operator", "1").run();
            assertThat(rollback.status()).as(rollback.output() + jobs.log()).isZero();
        }
        assertThat(OPERATOR.uid(operator)).isEqualTo(uid);
        assertThat(kube.get(operator).get("spec")).isEqualTo(Yaml.object("{mode: ingress}"));
        assertThat(kube.get(policy).at("/spec/options/max_body_size").asLong()).isEqualTo(524288000);

        sandbox.kubectl("annotate", "-n", "lease", "hostnamepolicy", "uploads", "hostname.akash.network/helm-hook-")
                .run()
                .checked();
        upgrade.apply(withoutUploads).checked();
        assertThat(kube.exists(policy)).isTrue();
        sandbox.helm("uninstall", "operator", "--no-hooks").run().checked();
        OPERATOR.expectGone(provider.path("HostnamePolicy", "later"));
    }

    private String release() {
        return InProcessCommand.run("release", "--accept-loss", "--kubeconfig=" + sandbox.adminConfig())
                .checked();
    }
}
