package hostnameoperator.interop;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.it.PolicyTraffic;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Visitor;
import hostnameoperator.sandbox.Web;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** HostnamePolicies and tenants' settings on a real Envoy Gateway. Some tests read counters of the whole proxy. */
@Execution(ExecutionMode.SAME_THREAD)
class EnvoyPolicyInteropIT implements PolicyTraffic {
    private static Sandbox sandbox;
    private static EnvoyGateway envoy;
    private static Provider provider;
    private static Workloads workloads;

    @BeforeAll
    static void start() {
        sandbox = new Sandbox();
        envoy = new EnvoyGateway(sandbox);
        sandbox.start();
        Stream.of("akash", "gateway-api", "envoy-gateway")
                .forEach(project -> InteropFolder.installCrds(sandbox.kube(), project));
        provider = new Provider(sandbox, "lease");
        sandbox.helm("install", "--create-namespace", "hostname-operator", "deploy/helm/hostname-operator")
                .plus("--set=image.repository=unused,gatewayApi.enabled=true")
                .run()
                .checked();
        sandbox.withGarbageCollection();
        envoy.startController().createGateway().startProxy();
        workloads = new Workloads(sandbox);
        provider.startAsDeployedInProcess();
    }

    @AfterEach
    void envoyHasLoadedEveryUpdate() {
        assertThat(envoy.rejectedUpdates()).isEmpty();
        assertThat(envoy.modifiedListeners()).as("listeners that were drained").isZero();
        assertThat(envoy.stalledClusters())
                .as("clusters that held back all others")
                .isZero();
    }

    @AfterAll
    static void stop() {
        InteropLogs.save(sandbox, "envoy-policy");
        Stream.ofNullable(provider).forEach(Provider::close);
        Stream.ofNullable(workloads).forEach(Workloads::close);
        sandbox.close();
    }

    @Override
    public Sandbox sandbox() {
        return sandbox;
    }

    @Override
    public Provider provider() {
        return provider;
    }

    @Override
    public void deploy(Lease lease) {
        workloads.start(lease, 1);
        provider.declare(provider.sendManifest(lease));
    }

    @Override
    public Web proxy() {
        return envoy.proxy();
    }

    @Test
    void aGrpcCallIsAnswered() {
        expectAGrpcCallToBeAnswered();
    }

    @Test
    void twoThousandWebSocketsStayOpenOnceThePolicyAllowsThem() throws IOException {
        Lease lease = serve(aLease().withHost("chat.policy.example"));
        try (var sockets = new WebSockets(proxy(), lease.host())) {
            assertThat(sockets.open(1100)).isLessThan(1100);
        }

        applyPolicy(lease.host(), "maxConnections: 10000");

        eventually(() -> {
            try (var sockets = new WebSockets(proxy(), lease.host())) {
                assertThat(sockets.open(2000)).isEqualTo(2000);
                assertThat(sockets.echoing()).isEqualTo(2000);
            }
        });
    }

    @Test
    void aTenantWhoKeepsChangingSettingsDisturbsNobodyElse() {
        Lease restless = serve(aLease().withHost("restless.tenant.example"));

        for (String setting : List.of(
                "DENY_FROM=10.0.0.1",
                "RATE_LIMIT=50",
                "CORS_ORIGINS=*",
                "BACKEND_PROTOCOL=h2c",
                "BACKEND_PROTOCOL=http")) {
            provider.sendManifest(restless.withSettings(setting));
            eventually(() -> assertThat(Conditions.of(
                            sandbox.kube().get(provider.path("HostnameBinding", restless.host())), "SettingsEnforced"))
                    .startsWith("True")
                    .contains(setting.replace("=", " is ")));
            serve(aLease().withHost("new-" + UUID.randomUUID() + ".tenant.example"));
        }

        assertThat(envoy.modifiedClusters()).isPositive();
    }

    @Test
    void aTenantsListDoesNotLetInWhomTheGatewayDenies() {
        JsonNode policy = sandbox.kube().put("""
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: SecurityPolicy
    metadata: {name: all, namespace: %s}
    spec:
      targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: %1$s}]
      authorization: {defaultAction: Allow, rules: [{action: Deny, principal: {clientCIDRs: [127.0.0.5/32]}}]}
    """, Sandbox.GATEWAY);

        Lease lease = serve(aLease().withHost("wide.tenant.example").withSettings("ALLOW_FROM=127.0.0.0/29"));

        assertThat(Stream.of("127.0.0.5", "127.0.0.9"))
                .allMatch(address ->
                        new Visitor(proxy(), address).get(lease.host()).equals("403"));
        sandbox.kube().delete(Kube.path(policy));
    }

    private Lease serve(Lease lease) {
        deploy(lease);
        eventually(() -> assertThat(proxy().get(lease.host(), "/").summary()).isEqualTo(lease.greeting()));
        return lease;
    }
}
