package hostnameoperator.it;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Procedure;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SteadyRequests;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.sandbox.Zone;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Runs the commands of docs/install.md and docs/routing.md, while requests flow through Traefik. No pod runs in the
 * sandbox, so a test starts and stops the operator where the kubelet would, and writes the Go operator's routes itself.
 */
@Execution(ExecutionMode.SAME_THREAD)
class ProceduresIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "lease",
            sandbox -> sandbox.with(Definitions.AKASH, Definitions.GATEWAY_API, Definitions.NGINX)
                    .withGarbageCollection()
                    .withProxy());

    private static final String RELEASE = "akash-hostname-operator";
    private static final String CHART = "deploy/helm/hostname-operator";
    private static final String IMAGE = "registry.example.com/hostname-operator";
    private static final String DEPLOYMENT = Kube.path("Deployment", "akash-services", "operator-hostname");
    private static final String HTTPS_EXAMPLE = "deploy/examples/https.yaml";

    /** Traefik stands in for a stock provider's NGINX Gateway Fabric. */
    private static final String AS_NGINX = "--gateway-provider=nginx";

    private final Sandbox sandbox = OPERATOR.sandbox;
    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @AfterEach
    void emptyTheCluster() {
        Releases.removeAll(OPERATOR);
    }

    @Test
    void aProviderChangesOnlyTheImageAndGoesBackWithNoWriteToARoute() {
        installTheStockChart(false);
        Lease lease = servedByTheGoOperator(aLease().withHost("image.example"), "Ingress");

        try (var requests = new SteadyRequests(sandbox.proxy(), lease.hosts())) {
            try (var steps = switching("Change only the image")) {
                assertThat(steps.run("plan")).contains("No route would change", "From ConfigMap");
                steps.run("helm upgrade");
            }
            InProcessOperator operator = startThePod();
            OPERATOR.expectServed(provider.deploy(aLease().withHost("new.image.example")));

            try (var steps = goingBack("ingress")) {
                assertThat(steps.run("--dry-run")).doesNotContain("would lose the", "left over");
                steps.run("kubectl");
                operator.stop();
                steps.run("release");
                steps.run("--accept-loss");
                rollBack(steps);
            }
            assertThat(requests.failures()).isEmpty();
        }
        assertThat(OPERATOR.routeWrites(lease.host())).isEmpty();
        assertThat(provider.writes()).noneMatch(write -> write.endsWith(" 403"));
    }

    @Test
    void aProviderHasOurChartUnderAkashsNameAndGetsBackToTheGoOperatorAfterASecondUpgrade() {
        installTheStockChart(true);
        Lease plain = servedByTheGoOperator(aLease().withHost("plain.example"), "HTTPRoute");
        Lease limited = servedByTheGoOperator(
                aLease().withHost("limited.example").withOptions("{max_body_size: 5000}"), "HTTPRoute");
        Lease trial = servedByTheGoOperator(aLease().withHost("a.trial.example"), "HTTPRoute");
        List<String> uids = uidsOfTheChartsObjects();

        try (var requests = new SteadyRequests(sandbox.proxy(), hosts(plain, limited, trial))) {
            assertThat(InProcessCommand.run("plan", AS_NGINX, "--kubeconfig=" + sandbox.adminConfig())
                            .out())
                    .contains("create ClientSettingsPolicy", "! shrinks max_body_size");
            InProcessOperator operator = upgradeToOurChart();
            assertThat(uidsOfTheChartsObjects()).isEqualTo(uids);
            OPERATOR.expectObject(limited.path("ClientSettingsPolicy"));
            OPERATOR.configure("trial", "{domains: [trial.example], mode: both}");
            OPERATOR.expectObject(trial.path("Ingress"));
            sandbox.helm("upgrade", RELEASE, CHART, "--reset-then-reuse-values", "--set=replicas=3")
                    .run()
                    .checked();

            try (var steps = goingBack("gateway-api")) {
                assertThat(steps.run("--dry-run"))
                        .contains("! limited.example would lose", "The operator is running")
                        .contains("Ingress " + trial.namespace() + "/a.trial.example is left over")
                        .doesNotContain("! plain.example");
                steps.run("kubectl");
                operator.stop();
                steps.run("release", 1);
                assertThat(steps.run("--accept-loss")).contains("a.trial.example is left over", "Released.");
                // The Go operator's filter would repeat the directives of a policy, and nginx would stop reloading.
                assertThat(kube.exists(DEPLOYMENT)).isFalse();
                assertThat(Stream.of("ClientSettingsPolicy", "HostnameBinding").flatMap(kind -> all(kind).stream()))
                        .isEmpty();
                rollBack(steps);
            }
            assertThat(requests.failures()).isEmpty();
        }
        assertThat(OPERATOR.routeWrites(plain.host())).isEmpty();
    }

    @Test
    void theHostnamesOfEveryHostnameOperatorMoveToTheGatewayAndBackWithNoFailedRequest() {
        String wildcard = "ingress.provider.example.com";
        Lease[] leases = Stream.of("a", "b", "c")
                .map(name -> aLease().withHost(name + ".tenant.example").withHost(name + "." + wildcard))
                .toArray(Lease[]::new);
        Lease annotated = aLease().withHost("annotated.example");
        List<String> hosts = Stream.concat(hosts(leases).stream(), annotated.hosts().stream())
                .toList();
        try (var zone = new Zone()) {
            sandbox.helm("install", "--create-namespace", "hostname-operator", CHART, "--set=image.repository=" + IMAGE)
                    .plus("--set=gatewayApi.enabled=false", "--set=flags.dns-server=127.0.0.1:" + zone.port())
                    .run()
                    .checked();
            Definitions.OURS.crds().forEach(crd -> Definitions.awaitServed(kube, crd));
            Yaml.read(Path.of(HTTPS_EXAMPLE)).stream()
                    .filter(object -> object.path("kind").asText().equals("HostnameOperator"))
                    .forEach(kube::put);
            OPERATOR.configure("wildcard", "{domains: [%s]}", wildcard);
            OPERATOR.configure("heir", "{domains: [c.tenant.example], inherit: true}");
            provider.startAsDeployedInProcess();
            Stream.concat(Stream.of(leases), Stream.of(annotated))
                    .map(provider::deploy)
                    .toList()
                    .forEach(OPERATOR::expectServed);
            kube.patch(
                    annotated.path("Ingress"),
                    "{metadata: {annotations: {nginx.ingress.kubernetes.io/enable-access-log: 'false'}}}");

            try (var requests = new SteadyRequests(sandbox.proxy(), hosts)) {
                try (var steps = migration()) {
                    assertThat(steps.run("plan --mode gateway-api", 3))
                            .contains("default: 2 of 3 hostnames", "heir: 1 of 1", "wildcard: 3 of 3 hostnames")
                            .containsPattern("! annotated.example: .*enable-access-log");
                    acceptTheLoss(annotated);
                    migrate(steps, hosts, "Ingress");
                }
                assertThat(requests.failures()).isEmpty();
                try (var steps = migration().with("gateway-api", "ingress").with("enabled=true", "enabled=false")) {
                    assertThat(steps.run("plan --mode", 3)).contains("default: 3 of 3 hostnames");
                    migrate(steps, hosts, "HTTPRoute");
                }
                assertThat(requests.failures()).isEmpty();
            }
        }
    }

    /** Checks the routes as soon as the page says that a step is done. */
    private void migrate(Procedure steps, List<String> hosts, String oldKind) {
        boolean toGateway = oldKind.equals("Ingress");
        steps.run("both");
        steps.run("wait");
        steps.repeat("plan --mode both");
        assertThat(names("Ingress")).containsExactlyInAnyOrderElementsOf(hosts);
        assertThat(names("HTTPRoute")).containsExactlyInAnyOrderElementsOf(hosts);
        assertThat(steps.with("HOSTNAME", hosts.get(0)).run("curl")).startsWith("Hello");
        steps.run("patch");
        steps.run("wait");
        steps.repeat("plan --mode");
        assertThat(names(oldKind)).isEmpty();
        assertThat(kube.get(provider.path("HostnameOperator", "heir"))
                        .get("spec")
                        .has("mode"))
                .isFalse();
        steps.run("helm upgrade");
        OPERATOR.expectField(
                Kube.path("ConfigMap", "akash-services", "hostname-operator"),
                "/data/ingress-mode",
                toGateway ? "gateway-api" : "ingress");
    }

    private void acceptTheLoss(Lease lease) {
        try (var steps = new Procedure(sandbox, "routing.md", "When a migration is blocked")) {
            steps.with("LEASE_NAMESPACE", lease.namespace())
                    .with("HOSTNAME", lease.host())
                    .run("accept-loss");
        }
    }

    private InProcessOperator upgradeToOurChart() {
        sandbox.helm("upgrade", RELEASE, CHART, "--reset-then-reuse-values", "--set=image.repository=" + IMAGE)
                .run()
                .checked();
        InProcessOperator operator = startThePod(AS_NGINX);
        OPERATOR.expect("plain.example", "Ready", "True");
        OPERATOR.expectOperator("default", "Ready", "True");
        return operator;
    }

    /** Runs the steps that only look at Helm's history. The Go operator's revision is the first. */
    private Procedure goingBack(String mode) {
        Procedure steps =
                switching("Going back under Akash's name").with("REVISION", "1").with("MODE", mode);
        assertThat(steps.run("helm history")).containsPattern("(?m)^1 .*superseded");
        assertThat(steps.run("ingress-mode")).containsPattern("ingress-mode\\W+" + mode);
        return steps;
    }

    private void rollBack(Procedure steps) {
        steps.run("helm rollback");
        assertThat(steps.run("get deployment")).contains("stock/provider");
        assertThat(kube.get(DEPLOYMENT).at("/spec/replicas").asInt()).isEqualTo(1);
    }

    private void installTheStockChart(boolean gatewayApi) {
        sandbox.helm("install", "--create-namespace", RELEASE, "src/test/resources/stock-chart")
                .plus("--set=gatewayApi.enabled=" + gatewayApi)
                .run()
                .checked();
    }

    private InProcessOperator startThePod(String... flags) {
        assertThat(kube.get(DEPLOYMENT)
                        .at("/spec/template/spec/containers/0/image")
                        .asText())
                .startsWith(IMAGE + ":");
        return provider.startAsDeployedInProcess(flags);
    }

    private Lease servedByTheGoOperator(Lease lease, String kind) {
        kube.put(provider.deploy(lease).routeOfTheGoOperator(kind));
        OPERATOR.expectServed(lease);
        return lease;
    }

    private Procedure switching(String heading) {
        return new Procedure(sandbox, "install.md", heading);
    }

    private Procedure migration() {
        return new Procedure(sandbox, "routing.md", "From ingress-nginx to a Gateway")
                .with("GATEWAY_ADDRESS", "127.0.0.1:" + sandbox.proxy().port());
    }

    private List<String> uidsOfTheChartsObjects() {
        return Stream.of("Deployment", "Service", "ServiceAccount", "ConfigMap")
                .map(kind -> OPERATOR.uid(Kube.path(kind, "akash-services", "operator-hostname")))
                .toList();
    }

    private List<JsonNode> all(String kind) {
        return kube.list(Kube.path(kind, "", ""));
    }

    private List<String> names(String kind) {
        return all(kind).stream()
                .map(object -> object.at("/metadata/name").asText())
                .toList();
    }

    private static List<String> hosts(Lease... leases) {
        return Stream.of(leases).flatMap(lease -> lease.hosts().stream()).toList();
    }
}
