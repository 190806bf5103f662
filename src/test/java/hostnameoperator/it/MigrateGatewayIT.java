package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code migrate gateway}, with provider v0.17's role and a view of HostnamePolicies. No Gateway controller runs. */
@Execution(ExecutionMode.SAME_THREAD)
class MigrateGatewayIT {
    // The command looks for incompatible routes in all namespaces, so it cannot share a cluster.
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "lease",
            sandbox -> sandbox.with(
                    Definitions.AKASH,
                    Definitions.GATEWAY_API,
                    Definitions.NGINX,
                    Definitions.ENVOY,
                    Definitions.OURS));

    private static final String ROUTE = "HTTPRoute";
    private static final String FILTER = "SnippetsFilter";
    private static final String POLICY = "BackendTrafficPolicy";
    private static final String OPTIONS =
            "{max_body_size: 5000, read_timeout: 90000, next_tries: 5, next_cases: [error]}";

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;
    private final FakeNginxGateway nginx = new FakeNginxGateway(kube);

    @BeforeAll
    static void grantTheRoleAndCreateBothClasses() {
        OPERATOR.provider.grant(
                "ClusterRole",
                "stock",
                Yaml.read(Path.of("src/test/resources/provider-v0.17/role.yaml"))
                        .get(0)
                        .get("rules"));
        grantOnPolicies("list");
        String gatewayClass =
                "{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: %s}, spec: {controllerName: %s}}";
        OPERATOR.kube.put(gatewayClass, "nginx", "gateway.nginx.org/nginx-gateway-controller");
        OPERATOR.kube.put(gatewayClass, "envoy", "gateway.envoyproxy.io/gatewayclass-controller");
    }

    private static void grantOnPolicies(String verb) {
        String rules = "{rules: [{apiGroups: [hostname.akash.network], resources: [hostnamepolicies], verbs: [%s]}]}";
        OPERATOR.provider.grant("Role", "policies", Yaml.object(rules, verb).get("rules"));
    }

    @BeforeEach
    void startWithNoHostnamesOnNginx() {
        Stream.of("ProviderHost", "HostnameOperator").forEach(kind -> kube.delete(provider.path(kind, "")));
        kube.list(Kube.path(ROUTE, "", ""))
                .forEach(route -> kube.delete(
                        Kube.path(ROUTE, route.at("/metadata/namespace").asText(), "")));
        OPERATOR.sandbox.createGateway(Sandbox.GATEWAY, "nginx");
    }

    @Test
    void toEnvoyReplacesTheFilterWithPoliciesEvenIfNoControllerReports() {
        Lease lease = servedByNginx("filtered.example");
        Lease unrouted = deploy("unrouted.example");
        String uid = OPERATOR.uid(lease.path(ROUTE));

        Command.Result result = migrate("--to=envoy", "--wait=0");

        assertThat(result.checked()).isEqualTo("""
                gateway migration to envoy
                  migrated:     2
                  failed:       0
                  no manifest:  0
                  incompatible: 0
                """);
        Stream.of(lease, unrouted).forEach(this::assertInEnvoyForm);
        assertThat(kube.exists(lease.path(FILTER))).isFalse();
        assertThat(OPERATOR.uid(lease.path(ROUTE))).isEqualTo(uid);
        assertThat(provider.writes())
                .allMatch(write -> write.matches("\\w+ (httproutes|snippetsfilters|backendtrafficpolicies) .* 20."));
    }

    @Test
    void toEnvoyKeepsTheFilterUntilNginxHasSeenTheRouteWithoutIt() {
        Lease lease = servedByNginx("patient.example");

        var running = CompletableFuture.supplyAsync(() -> migrate("--to=envoy", "--wait=600"));
        eventually(() -> assertThat(FakeNginxGateway.filters(kube.get(lease.path(ROUTE))))
                .isEmpty());
        long listsBefore = routeLists();
        eventually(() -> assertThat(routeLists()).isGreaterThan(listsBefore + 1));
        assertThat(kube.exists(lease.path(FILTER))).isTrue();
        nginx.accept(lease.path(ROUTE));

        running.join().checked();
        assertThat(kube.exists(lease.path(FILTER))).isFalse();
    }

    @Test
    void aHostnameThatMayBeBlockedUnseenGetsNoRoute() {
        Lease lease = deploy("unseen.example");
        grantOnPolicies("get");
        migrate("--to=envoy").checked();
        grantOnPolicies("list");
        assertThat(kube.exists(lease.path(ROUTE))).isFalse();
    }

    @Test
    void aSecondRunWritesNothing() {
        deploy("twice.example");
        migrate("--to=envoy").checked();
        List<String> writes = provider.writes();

        assertThat(migrate("--to=envoy").checked()).contains("migrated:     1");
        assertThat(provider.writes()).isNotEmpty().isEqualTo(writes);
    }

    @Test
    void aDryRunListsTheWritesMakesNoneAndSucceedsDespiteFailures() {
        Lease lease = routed("dry.example");
        pause(routed("dry-paused.example"));
        List<String> writes = provider.writes();

        assertThat(migrate("--to=envoy", "--dry-run").checked())
                .contains("to envoy (dry run)", "migrated:     1", "failed:       1")
                .contains("would update HTTPRoute " + lease.namespace() + "/dry.example", "would create " + POLICY);
        assertThat(provider.writes()).isEqualTo(writes);
    }

    @Test
    void aVariableCanAskForADryRun() {
        Lease lease = deploy("variable.example");

        InProcessCommand.run(
                        List.of("migrate", "gateway", "--to", "envoy"),
                        Map.of("AP_KUBECONFIG", provider.kubeconfig().toString(), "AP_DRY_RUN", "true"))
                .checked();

        assertThat(kube.exists(lease.path(ROUTE))).isFalse();
    }

    @Test
    void aRouteThatIsSkippedOrUndeclaredStaysAndIsIncompatibleIfItHasAFilter() {
        Lease skipped = servedByNginx("no-manifest.example");
        Lease undeclared = routed("undeclared.example");
        kube.delete(provider.path("Manifest", skipped.namespace()));
        OPERATOR.undeclare(undeclared.host());
        List<String> writes = provider.writes();

        Command.Result result = migrate("--to=envoy");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .contains("failed:       0", "no manifest:  1", "no manifest no-manifest.example", "incompatible: 1")
                .contains("INCOMPATIBLE " + skipped.namespace() + "/no-manifest.example");
        assertThat(provider.writes()).isEqualTo(writes);
    }

    @Test
    void oneFailureDoesNotStopTheOthers() {
        provider.declare(provider.sendManifest(aLease().withHost("a-no-namespace.example")));
        Lease good = routed("good.example");

        Command.Result result = migrate("--to=envoy", "--concurrency=1");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .contains("migrated:     1", "failed:       1", "FAILED a-no-namespace.example: Writing");
        assertInEnvoyForm(good);
    }

    @Test
    void aPausedOrSuspendedRouteFailsOnlyIfItNeedsAChange() {
        Lease done = routed("done.example");
        migrate("--to=envoy").checked();
        List<Lease> held = List.of(routed("paused.example"), routed("a.suspended.example"), routed("a.pinned.example"));
        Stream.of(done, held.get(0)).forEach(this::pause);
        OPERATOR.configure("suspended", "{domains: [suspended.example], suspend: true}");
        OPERATOR.configure("pinned", "{domains: [pinned.example], gateway: {provider: nginx}}");

        Command.Result result = migrate("--to=envoy", "--kubeconfig=" + OPERATOR.sandbox.adminConfig());

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .contains("migrated:     1", "failed:       3")
                .containsPattern("FAILED paused.example: .* is paused")
                .containsPattern("FAILED a.suspended.example: .* is suspended")
                .containsPattern("FAILED a.pinned.example: .*spec.gateway.provider to nginx");
        assertThat(held).noneMatch(lease -> kube.exists(lease.path(POLICY)));
    }

    @Test
    void itLeavesIngressesAndBindingsAloneEvenWithEveryPermission() {
        Lease both = deploy("a.both.example");
        Lease ingressOnly = deploy("a.ingress.example");
        OPERATOR.configure("both", "{domains: [both.example], mode: both}");
        OPERATOR.configure("ingress", "{domains: [ingress.example], mode: ingress}");

        assertThat(migrate("--to=envoy", "--kubeconfig=" + OPERATOR.sandbox.adminConfig())
                        .checked())
                .contains("migrated:     1");

        assertInEnvoyForm(both);
        assertThat(List.of(
                        both.path("Ingress"),
                        ingressOnly.path("Ingress"),
                        ingressOnly.path(ROUTE),
                        OPERATOR.bindingPath(both.host())))
                .noneMatch(kube::exists);
    }

    @Test
    void whatAnUnreadableHostnameOperatorPutOnARouteStays() {
        Lease lease = deploy("configured.example");
        OPERATOR.configure("default", "{gateway: {sectionName: http}, annotations: {example.com/team: blue}}");
        migrate("--to=nginx", "--wait=0", "--kubeconfig=" + OPERATOR.sandbox.adminConfig());

        migrate("--to=envoy").checked();

        assertInEnvoyForm(lease);
        JsonNode route = kube.get(lease.path(ROUTE));
        assertThat(route.at("/spec/parentRefs/0/sectionName").asText()).isEqualTo("http");
        assertThat(route.at("/metadata/annotations/example.com~1team").asText()).isEqualTo("blue");
    }

    @Test
    void toNginxRemovesThePoliciesAndRefersToTheFilterOnlyOnceItIsAccepted() {
        Lease lease = routed("back.example");
        migrate("--to=envoy").checked();

        Command.Result unaccepted = migrate("--to=nginx", "--wait=0");

        assertThat(unaccepted.status()).isEqualTo(1);
        assertThat(unaccepted.out()).containsPattern("FAILED back.example: Timed out.*SnippetsFilter");
        assertThat(FakeNginxGateway.filters(kube.get(lease.path(ROUTE)))).isEmpty();

        var running = CompletableFuture.supplyAsync(() -> migrate("--to=nginx", "--wait=600"));
        nginx.accept(lease.path(FILTER));

        assertThat(running.join().checked()).contains("migrated:     1");
        assertThat(nginx.location(lease)).contains("proxy_next_upstream_tries 5;");
        assertThat(kube.list(Kube.path(POLICY, lease.namespace(), ""))).isEmpty();
        assertThat(kube.get(lease.path(ROUTE)).at("/spec/rules")).hasSize(1);
    }

    @Test
    void toNginxFailsAtOnceOnARejectedFilter() {
        Lease lease = routed("rejected.example");

        var running = CompletableFuture.supplyAsync(() -> migrate("--to=nginx", "--wait=600"));
        nginx.reject(lease.path(FILTER));

        assertThat(running.join().status()).isEqualTo(1);
        assertThat(running.join().out()).containsPattern("FAILED rejected.example: .*rejected the SnippetsFilter");
    }

    @Test
    void toNginxChangesNothingWhileEnvoyStillServesTheGateway() {
        Lease lease = routed("early.example");
        migrate("--to=envoy").checked();
        OPERATOR.sandbox.createGateway(Sandbox.GATEWAY, "envoy");

        Command.Result result = migrate("--to=nginx");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains("Change its class first", "incompatible: 1");
        assertInEnvoyForm(lease);
    }

    @Test
    void aRunningOperatorDoesNotUndoTheMigration() {
        List<String> flags = List.of("--kubeconfig=" + OPERATOR.sandbox.adminConfig(), "--leader-elect=false");
        Lease lease = servedByNginx("beside.example");
        try (var operator = InProcessOperator.start(flags, InProcessOperator.FAST, Clock.systemUTC())) {
            OPERATOR.expect(lease.host(), "Routed", "True");

            migrate("--to=envoy", "--wait=0").checked();
            nginx.accept(lease.path(ROUTE));

            eventually(() -> assertThat(OPERATOR.expect(lease.host(), "OptionsEnforced", ""))
                    .contains("prepared for envoy"));
            assertInEnvoyForm(lease);
            assertThat(operator.log()).doesNotContain("Deleted " + POLICY);
        }
    }

    @Test
    void releaseLeavesEnvoysPoliciesAndSaysSo() {
        Lease lease = deploy("released.example");
        migrate("--to=envoy").checked();

        assertThat(InProcessCommand.run("release", "--kubeconfig=" + OPERATOR.sandbox.adminConfig())
                        .checked())
                .contains("Each BackendTrafficPolicy is left in place");
        assertInEnvoyForm(lease);
    }

    @Test
    void afterTheClassChangesPlanAndExplainDetectTheModeAndEnvoy() {
        Lease lease = deploy("detected.example");
        migrate("--to=envoy").checked();
        OPERATOR.sandbox.createGateway(Sandbox.GATEWAY, "envoy");
        String kubeconfig = "--kubeconfig=" + provider.kubeconfig();

        JsonNode plan =
                Yaml.json(InProcessCommand.run("plan", "-o", "json", kubeconfig).checked());
        String explained =
                InProcessCommand.run("explain", lease.host(), kubeconfig).checked();

        assertThat(plan.at("/settings/ingress-mode")).isEqualTo(Yaml.object("{value: gateway-api, origin: detection}"));
        assertThat(plan.at("/routing/0/gatewayImplementation"))
                .isEqualTo(Yaml.object("{value: envoy, origin: the Gateway's class}"));
        assertThat(plan.get("notices").toString()).doesNotContain("nginx");
        assertThat(explained)
                .contains("mode gateway-api (from detection), Gateway implementation envoy (from the Gateway's class)")
                .contains(POLICY + " " + lease.namespace() + "/detected.example-idempotent  no current status");
    }

    private Command.Result migrate(String... flags) {
        return InProcessCommand.run(Stream.concat(
                        Stream.of("provider-services", "migrate", "gateway", "--kubeconfig=" + provider.kubeconfig()),
                        Stream.of(flags))
                .toArray(String[]::new));
    }

    private Lease deploy(String hostname) {
        Lease lease = aLease().withHost(hostname).withOptions(OPTIONS);
        OPERATOR.sandbox.createNamespace(lease.namespace());
        return provider.declare(provider.sendManifest(lease));
    }

    private Lease routed(String hostname) {
        Lease lease = deploy(hostname);
        kube.put(lease.routeOfTheGoOperator(ROUTE));
        return lease;
    }

    /** A route that refers to an accepted filter, and that NGINX Gateway Fabric has reported on. */
    private Lease servedByNginx(String hostname) {
        Lease lease = routed(hostname);
        var running = CompletableFuture.supplyAsync(() -> migrate("--to=nginx", "--wait=600"));
        nginx.accept(lease.path(FILTER));
        running.join().checked();
        assertThat(FakeNginxGateway.filters(kube.get(lease.path(ROUTE)))).hasSize(1);
        nginx.accept(lease.path(ROUTE));
        return lease;
    }

    private void pause(Lease lease) {
        kube.patch(lease.path(ROUTE), "{metadata: {annotations: {hostname.akash.network/paused: 'true'}}}");
    }

    /** The command lists the routes once in each round. */
    private long routeLists() {
        return OPERATOR.sandbox.requestsOf(provider.namespace(), Provider.ACCOUNT).stream()
                .filter(request -> request.path("verb").asText().equals("list"))
                .filter(request -> request.at("/objectRef/resource").asText().equals("httproutes"))
                .count();
    }

    private void assertInEnvoyForm(Lease lease) {
        JsonNode route = kube.get(lease.path(ROUTE));
        assertThat(route.at("/spec/rules").findValuesAsText("request")).containsExactly("0s", "0s");
        assertThat(FakeNginxGateway.filters(route)).isEmpty();
        assertThat(kube.list(Kube.path(POLICY, lease.namespace(), "")))
                .hasSize(2)
                .allSatisfy(policy -> {
                    assertThat(policy.at("/spec/timeout/http/streamIdleTimeout").asText())
                            .isEqualTo("1m30s");
                    assertThat(policy.at("/metadata/ownerReferences/0/uid")).isEqualTo(route.at("/metadata/uid"));
                });
    }
}
