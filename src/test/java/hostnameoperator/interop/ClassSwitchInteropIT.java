package hostnameoperator.interop;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Procedure;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SteadyRequests;
import hostnameoperator.sandbox.Web;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs the commands of docs/routing.md to Envoy Gateway and back, with both controllers and the operator running. */
class ClassSwitchInteropIT {
    private static final Web NGINX = NginxGatewayFabric.HTTP;

    private final Sandbox sandbox = new Sandbox();
    private final Kube kube = sandbox.kube();
    private final EnvoyGateway envoy = new EnvoyGateway(sandbox);
    private final Lease lease = aLease().withHost("switch.example.com")
            .withOptions(
                    "{max_body_size: 1048576, read_timeout: 3000, send_timeout: 3000, next_tries: 2, next_cases: [error]}");
    private final Lease other = aLease().withHost("a.other.example.com")
            .withOptions("{max_body_size: 1048576, read_timeout: 3000, send_timeout: 3000}");
    private NginxGatewayFabric nginx;
    private ProviderV017 akash;

    @AfterEach
    void stop() {
        InteropLogs.save(sandbox, "switch");
        Stream.ofNullable(akash).forEach(ProviderV017::close);
        sandbox.close();
    }

    @Test
    void aTenantIsServedWithItsOptionsAfterEachChangeOfClass() {
        sandbox.start();
        Stream.of("akash", "gateway-api", "envoy-gateway").forEach(project -> InteropFolder.installCrds(kube, project));
        nginx = new NginxGatewayFabric(sandbox);
        sandbox.with(Definitions.OURS).withGarbageCollection();
        envoy.startController();
        akash = new ProviderV017(sandbox);
        akash.provider().grant("Role", "manifests", Provider.ourRules("manifestNamespace"));
        kube.put("{apiVersion: hostname.akash.network/v1alpha1, kind: HostnameOperator, "
                + "metadata: {name: other, namespace: lease}, spec: {domains: [other.example.com]}}");
        akash.startOperator();
        Stream.of(lease, other).forEach(akash::deploy);
        expectOptionsOnNginx();

        try (var steps = new Procedure(sandbox, "routing.md", "From NGINX Gateway Fabric to Envoy Gateway")) {
            switchToEnvoy(steps.with("ENVOY_CLASS", EnvoyGateway.CLASS));
        }
        try (var steps = new Procedure(sandbox, "routing.md", "From Envoy Gateway back to NGINX Gateway Fabric")) {
            switchToNginx(steps.with("NGINX_CLASS", "nginx")
                    .withOperatorCredentials(akash.provider().kubeconfig()));
        }

        assertThat(nginx.failedReloads()).isEmpty();
        assertThat(envoy.rejectedUpdates()).isEmpty();
        akash.checkLog();
    }

    private void switchToEnvoy(Procedure steps) {
        try (var requests = new SteadyRequests(NGINX, List.of(lease.host(), other.host()))) {
            steps.run("--dry-run");
            steps.run("--to envoy");
            // The operator has seen the command's work, and leaves it alone.
            eventually(
                    () -> assertThat(akash.condition(lease, "OptionsEnforced")).contains("prepared for envoy"));
            nginx.awaitReload();
            assertThat(requests.failures()).isEmpty();
        }
        JsonNode prepared = kube.get(lease.path("HTTPRoute")).get("spec");
        assertThat(prepared.findValues("extensionRef")).isEmpty();

        assertThat(nginx.failedReloads()).isEmpty();

        steps.run("gatewayClassName");
        nginx.nginx().delete();
        envoy.startProxy();

        steps.run("wait");
        expectOptionsOn(envoy.proxy());
        assertThat(kube.get(lease.path("HTTPRoute")).get("spec")).isEqualTo(prepared);
        eventually(() -> assertThat(inTheLease("SnippetsFilter")).isEmpty());
    }

    private void switchToNginx(Procedure steps) {
        steps.run("gatewayClassName");
        nginx.startNewPod();
        steps.run("--to nginx");

        assertThat(inTheLease("BackendTrafficPolicy")).isEmpty();
        expectOptionsOnNginx();
    }

    private void expectOptionsOnNginx() {
        for (Lease each : List.of(lease, other)) {
            eventually(() -> assertThat(nginx.nginx().directivesFrom(each.namespace()))
                    .anyMatch(line -> line.contains("proxy_read_timeout")));
        }
        nginx.awaitReload();
        expectOptionsOn(NGINX);
    }

    /** Without the tenant's timeout, neither proxy would answer a silent request before the client gives up. */
    private void expectOptionsOn(Web proxy) {
        for (Lease each : List.of(lease, other)) {
            ProviderV017.expectServed(proxy, each);
            akash.expect(each, "Ready", "True");
            akash.expect(each, "OptionsEnforced", "True");
            assertThat(proxy.get(each.host(), "/hang").status()).isEqualTo(504);
        }
    }

    private List<JsonNode> inTheLease(String kind) {
        return kube.list(Kube.path(kind, lease.namespace(), ""));
    }
}
