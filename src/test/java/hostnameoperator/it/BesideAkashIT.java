package hostnameoperator.it;

import static hostnameoperator.it.Releases.goPod;
import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.JobRunner;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Procedure;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SteadyRequests;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Our release beside Akash's, by the procedures of docs/install.md. No pod runs in the sandbox, so a test starts the
 * operator where the kubelet would, and writes the Go operator's routes itself.
 */
@Execution(ExecutionMode.SAME_THREAD)
class BesideAkashIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "lease",
            sandbox -> sandbox.with(Definitions.AKASH, Definitions.GATEWAY_API)
                    .withGarbageCollection()
                    .withProxy());

    private static final String OURS = "hostname-operator";
    private static final String AKASH = "akash-hostname-operator";
    private static final String CHART = "deploy/helm/hostname-operator";
    private static final String STOCK_CHART = "src/test/resources/stock-chart";
    private static final String NAMESPACE = "akash-services";
    private static final String INGRESSES = "--set=gatewayApi.enabled=false";
    private static final String BLOCK =
            "--set-json=hostnamePolicies.abuse={\"hostnames\":[\"%s\"],\"block\":{\"reason\":\"spam\"}}";
    private static final String GO_POD = Kube.path("Pod", NAMESPACE, "go");
    private static final String HOLD = Kube.path("ValidatingAdmissionPolicyBinding", "", OURS);
    private static final String SERVICE = Kube.path("Service", NAMESPACE, "operator-hostname");

    private final Sandbox sandbox = OPERATOR.sandbox;
    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;
    private final JobRunner jobs = new JobRunner(sandbox);

    @BeforeAll
    static void createTheNamespace() {
        OPERATOR.sandbox.createNamespace(NAMESPACE);
    }

    @AfterEach
    void emptyTheCluster() {
        jobs.close();
        Releases.removeAll(OPERATOR);
    }

    @Test
    void dayOneKeepsWhatWasSetByHandAndGoingBackWaitsForConsent(@TempDir Path empty) {
        helm("install", AKASH, STOCK_CHART, INGRESSES);
        Lease plain = servedByTheGoOperator("plain.example");
        Lease office = servedByTheGoOperator("office.example");
        kube.patch(
                office.path("Ingress"),
                "{metadata: {annotations: {%swhitelist-source-range: '203.0.113.7', %1$sproxy-body-size: 500m}}}",
                "nginx.ingress.kubernetes.io/");
        expectStatus(office, 403);
        kube.create(goPod());
        int earlierWrites = provider.writes().size();

        try (var requests = new SteadyRequests(sandbox.proxy(), plain.hosts())) {
            try (var steps = procedure("Day one")) {
                assertThat(steps.run("check")).contains("Nothing would be lost", "Next: helm install");
                steps.run("helm install");
            }
            InProcessOperator operator = provider.startAsDeployedInProcess();
            OPERATOR.expectGone(GO_POD);
            OPERATOR.expectField(
                    office.path("Ingress"), OperatorExtension.nginxAnnotation("proxy-body-size"), "524288000");
            OPERATOR.expectField(
                    provider.path("HostnamePolicy", "by-hand.office.example"), "/spec/allowFrom/0", "203.0.113.7/32");
            expectTheGoOperatorToBeHeld(plain);
            assertThat(Yaml.objects(asAdmin("check --output=values"))
                            .get(0)
                            .at("/hostnamePolicies/by-hand.office.example"))
                    .isEqualTo(kube.get(provider.path("HostnamePolicy", "by-hand.office.example"))
                            .get("spec"));
            assertThat(asAdmin("plan --prune -f " + empty)).contains("return to the one that was set on its Ingress");

            assertThat(sandbox.helm("uninstall", OURS).run().status()).isNotZero();
            assertThat(jobs.log())
                    .contains(
                            "! office.example would lose its allow-list",
                            "the max_body_size that",
                            "Nothing was changed")
                    .doesNotContain("saved.");
            helm("rollback", OURS, "1");
            expectTheGoOperatorToBeHeld(plain);

            try (var steps = procedure("Going back")) {
                assertThat(steps.run("--dry-run")).startsWith("! office.example");
                operator.stop();
                assertThat(steps.run("--accept-loss"))
                        .containsSubsequence(
                                "Deleted Deployment", "Released.", "Deleted ValidatingAdmissionPolicyBinding");
                steps.run("helm uninstall");
            }
            assertThat(requests.failures()).isEmpty();
        }
        assertThat(kube.list(OPERATOR.bindingPath(""))).isEmpty();
        eventually(() -> assertThatCode(() -> kube.create(goPod())).doesNotThrowAnyException());
        assertThat(OPERATOR.routeWrites(plain.host())).isEmpty();
        assertThat(provider.writes().stream().skip(earlierWrites))
                .filteredOn(write -> write.endsWith(" 403"))
                .as("only the dry run that shows the policy to be in force")
                .containsExactly("delete pods akash-services/go 403");
    }

    private void expectTheGoOperatorToBeHeld(Lease lease) {
        helm("upgrade", AKASH, STOCK_CHART, "--set=image.tag=0.16.4");
        helm("upgrade", "--install", AKASH, STOCK_CHART, INGRESSES);
        assertThatThrownBy(() -> kube.create(goPod())).hasMessageContaining("has replaced the Go operator");
        Kube go = sandbox.kubeAs(sandbox.token(NAMESPACE, "operator-hostname"));
        assertThatThrownBy(() -> go.put(lease.routeOfTheGoOperator("Ingress"))).hasMessageContaining("has replaced");
    }

    @Test
    void akashsReleaseCanComeAndGoAfterOursAndTheDaemonAlwaysFindsUs() {
        sandbox.kubectl("apply", "-f", "deploy/crds").run().checked();
        installOurs(OURS);
        provider.startAsDeployedInProcess();
        JsonNode service = OPERATOR.expectObject(SERVICE);
        assertThat(kube.get(Kube.path("Deployment", NAMESPACE, OURS))
                        .at("/spec/template/metadata/labels")
                        .properties())
                .containsAll(service.at("/spec/selector").properties());

        helm("upgrade", "--install", AKASH, STOCK_CHART);
        assertThat(kube.get(SERVICE).get("spec")).isEqualTo(service.get("spec"));

        helm("uninstall", AKASH);
        OPERATOR.expectObject(SERVICE);
        assertThat(jobs.log()).as("the CRDs were those of this version").isEmpty();
    }

    @Test
    void aPlainUninstallHandsTheRoutesBackOnceTheGoOperatorHasTheRightMode() {
        helm("install", AKASH, STOCK_CHART, INGRESSES);
        Lease plain = servedByTheGoOperator("uninstalled.example");
        installOurs(OURS);
        assertThat(asAdmin("check")).contains("FIX  operator: No pod of ours is ready");
        InProcessOperator operator = provider.startAsDeployedInProcess();
        OPERATOR.expect(plain.host(), "Ready", "True");
        operator.stop();

        helm("upgrade", AKASH, STOCK_CHART, "--set=image.tag=0.16.4");
        assertThat(sandbox.helm("uninstall", OURS).run().status()).isNotZero();
        assertThat(jobs.log()).contains("! The Go operator would run in mode gateway-api, and not ingress");

        kube.delete(Kube.path("Deployment", NAMESPACE, OURS));
        assertThat(asAdmin("check")).contains("FIX  operator: No operator can run");

        helm("upgrade", AKASH, STOCK_CHART, "--reuse-values", INGRESSES);
        helm("uninstall", OURS);
        assertThat(jobs.log()).contains("Deleted HostnameBinding", "The Go operator has the routes again.");
        assertThat(kube.list(OPERATOR.bindingPath(""))).isEmpty();
        OPERATOR.expectServed(plain);
    }

    @Test
    void theOperatorMayDeleteNoOtherPod() {
        installOurs(OURS);
        kube.create(Pods.of(NAMESPACE, "daemon", "{app: akash-provider}", Pods.READY));
        Kube operator = sandbox.kubeAs(sandbox.token(NAMESPACE, OURS));

        eventually(() -> assertThatThrownBy(() -> operator.delete(Kube.path("Pod", NAMESPACE, "daemon?dryRun=All")))
                .hasMessageContaining("deletes only"));
        assertThatThrownBy(() -> operator.delete(Kube.path("Pod", NAMESPACE, "daemon")))
                .hasMessageContaining("deletes only");
    }

    @Test
    void afterTheGoOperatorHasRunEachCommandSaysSoAndOneUpgradeClosesTheSitesAgain() {
        helm("install", AKASH, STOCK_CHART, INGRESSES);
        Lease blocked = servedByTheGoOperator("blocked.example");
        Lease office = servedByTheGoOperator("listed.example");
        installOurs(OURS, BLOCK.formatted(blocked.host()));
        OPERATOR.applyPolicy(provider, "office", "{hostnames: [listed.example], allowFrom: [203.0.113.0/24]}");
        InProcessOperator operator = provider.startAsDeployedInProcess();
        expectStatus(blocked, 404);
        expectStatus(office, 403);

        kube.delete(HOLD);
        eventually(() -> assertThatCode(() -> kube.create(goPod())).doesNotThrowAnyException());
        eventually(() -> assertThat(operator.log()).contains("nothing holds it off"));
        assertThat(kube.exists(GO_POD)).isTrue();
        operator.stop();
        Stream.of(blocked, office).forEach(lease -> kube.put(lease.routeOfTheGoOperator("Ingress")));
        kube.patch(Kube.path("Lease", NAMESPACE, OURS), "{spec: {renewTime: '2020-01-01T00:00:00.000000Z'}}");

        for (String command : List.of("list", "plan", "explain listed.example", "release --dry-run", "check")) {
            assertThat(asAdmin(command).lines().limit(3))
                    .as(command)
                    .satisfiesExactly(
                            line -> assertThat(line).startsWith("No operator has held the Lease since 2020"),
                            line -> assertThat(line)
                                    .isEqualTo("blocked.example is open, although HostnamePolicy abuse blocks it."),
                            line -> assertThat(line).startsWith("listed.example is open"));
        }
        assertThat(Yaml.json(asAdmin("list -o json")).at("/notices/0").asText()).startsWith("No operator");
        try (var steps = procedure("If the Go operator has run")) {
            assertThat(steps.run("check", 3)).contains("Nothing holds the Go operator off");
            steps.run("helm upgrade");
            provider.startAsDeployedInProcess();
            steps.repeat("plan");
        }
        OPERATOR.expectGone(GO_POD);
        expectStatus(blocked, 404);
        expectStatus(office, 403);
    }

    @Test
    void underAkashsNameItsUpgradeChangesNothingUntilTheReleaseHasMoved() {
        Lease blocked = provider.deploy(aLease().withHost("moved.example"));
        Definitions.OURS.install(kube);
        installOurs(AKASH, BLOCK.formatted(blocked.host()));
        InProcessOperator before = provider.startAsDeployedInProcess();
        OPERATOR.expect(blocked.host(), "Routed", "False/Blocked");
        String policy = OPERATOR.uid(provider.path("HostnamePolicy", "abuse"));
        eventually(() -> assertThatThrownBy(() -> Releases.tryWhatAPolicyWouldRefuse(kube))
                .hasMessageContaining("now holds"));
        String objects = objectsOfTheRelease();

        Command.Result upgrade = sandbox.helm("upgrade", AKASH, STOCK_CHART, "--set=image.tag=0.16.4")
                .run();
        assertThat(upgrade.status()).isNotZero();
        assertThat(upgrade.output()).contains("Moving a release that has Akash's name");
        assertThat(objectsOfTheRelease()).isEqualTo(objects);
        assertThat(sandbox.helm("install", OURS, CHART, "--set=image.repository=a")
                        .run()
                        .output())
                .contains("HostnamePolicy abuse would go with Akash's next upgrade");

        try (var steps = procedure("Moving a release that has Akash's name")
                .with("--timeout=10m", "--watch=false")
                .with("REVISION", "1")) {
            assertThat(steps.run("history")).containsPattern("(?m)^1 .*deployed");
            steps.run("get values");
            steps.run("helm install");
            steps.run("rollout status");
            before.stop();
            provider.startAsDeployedInProcess();
            steps.run("kubectl delete");
            steps.repeat("helm upgrade");
        }
        assertThat(OPERATOR.uid(provider.path("HostnamePolicy", "abuse"))).isEqualTo(policy);
        assertThat(asAdmin("check")).contains("ok   go-operator: The Go operator is held off");
        OPERATOR.expectServed(provider.deploy(aLease().withHost("after.example")));
        expectStatus(blocked, 404);
    }

    private String objectsOfTheRelease() {
        return sandbox.kubectl(
                        "get", "deployment,configmap,service,serviceaccount,ingress,role,clusterrole", "-n", NAMESPACE)
                .plus("--selector=app.kubernetes.io/managed-by=Helm", "--output=json")
                .run()
                .checked()
                .replaceAll("\"resourceVersion\": \"\\d*\"|\"time\": .*", "");
    }

    @Test
    void anUpgradeAddsFieldsToTheCrdsAndNeitherARollbackNorAnOlderChartRemovesOne() {
        sandbox.kubectl("apply", "-f", "src/test/resources/released/crds").run().checked();
        String crd = Kube.path("CustomResourceDefinition", "", "hostnamepolicies.hostname.akash.network");
        String fields = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties";

        installOurs(OURS, "--set-json=hostnamePolicies.new={\"hostnames\":[\"a.example\"],\"allowReserved\":true}");
        OPERATOR.expectField(provider.path("HostnamePolicy", "new"), "/spec/allowReserved", "true");
        assertThat(kube.exists(provider.path("HostnameRecord", ""))).isTrue();

        kube.edit(
                crd,
                later -> later.withObject(fields).putObject("ofALaterVersion").put("type", "string"));
        try (var steps = procedure("Upgrading this operator")) {
            steps.run("plan");
            steps.run("helm upgrade");
        }
        helm("rollback", OURS);

        assertThat(jobs.log()).contains("Upgraded hostnamepolicies", "is from a later version");
        assertThat(kube.get(crd).at(fields).has("ofALaterVersion")).isTrue();
    }

    private void installOurs(String release, String... values) {
        sandbox.helm("install", release, CHART, "--set=image.repository=example", INGRESSES)
                .plus(values)
                .run()
                .checked();
    }

    private void helm(String... words) {
        sandbox.helm(words).run().checked();
    }

    private String asAdmin(String command) {
        return InProcessCommand.run((command + " --kubeconfig=" + sandbox.adminConfig()).split(" "))
                .out();
    }

    private Procedure procedure(String heading) {
        return new Procedure(sandbox, "install.md", heading);
    }

    private Lease servedByTheGoOperator(String host) {
        Lease lease = provider.deploy(aLease().withHost(host));
        kube.put(lease.routeOfTheGoOperator("Ingress"));
        OPERATOR.expectServed(lease);
        return lease;
    }

    private void expectStatus(Lease lease, int status) {
        eventually(() ->
                assertThat(sandbox.proxy().get(lease.host(), "/").status()).isEqualTo(status));
    }
}
