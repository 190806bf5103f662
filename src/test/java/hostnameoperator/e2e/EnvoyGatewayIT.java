package hostnameoperator.e2e;

import static hostnameoperator.e2e.Node.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.interop.InteropFolder;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** A provider of v0.17, with Envoy Gateway from its own chart. kube-router enforces NetworkPolicies. */
@EnabledIf(value = "hostnameoperator.e2e.Prerequisites#hasInteropFolder", disabledReason = "INTEROP_DIR is not set")
class EnvoyGatewayIT extends NodeChecks {
    private static final String CONTROLLER_NAMESPACE = "envoy-gateway-system";

    @Override
    void startProxy(Images images) {
        Sandbox sandbox = node.sandbox();
        images.pushProgram("envoy", InteropFolder.program("envoy"));
        images.pushProgram("envoy-gateway", InteropFolder.program("envoy-gateway"));
        eventually(() -> assertThat(node.readyPods("kube-system")).isNotEmpty());
        sandbox.run(
                "kube-router",
                Command.of(InteropFolder.program("kube-router"), "--kubeconfig=" + sandbox.adminConfig())
                        .plus("--run-router=false", "--run-service-proxy=false", "--hostname-override=" + Node.NAME)
                        .plus("--service-cluster-ip-range=10.96.0.0/16"));
        Path chart = InteropFolder.file("gateway-helm");
        sandbox.helm("install", "eg", chart.toString(), "--values=" + chart.resolve("values.tmpl.yaml"))
                .plus("--namespace=" + CONTROLLER_NAMESPACE, "--create-namespace")
                .plus("--set=global.images.envoyGateway.image=" + Images.REGISTRY + "/envoy-gateway:1")
                .plus("--set=global.images.envoyGateway.pullPolicy=IfNotPresent")
                .plus("--set=config.envoyGateway.provider.kubernetes.deploy.type=GatewayNamespace")
                .run()
                .checked();
        node.apply("envoy.yaml");
    }

    @Override
    String proxyNamespace() {
        return Sandbox.GATEWAY;
    }

    @Nested
    @Order(3)
    class EnvoyGateway {
        @Test
        void aSiteIsDownWhileANetworkPolicyShutsTheProxyOut() {
            Tenant tenant = deployWorking(Scenario.NETWORK_POLICY);

            tenant.workload().restrictTo("elsewhere");
            // Envoy's open connections outlast a policy.
            tenant.rollOut();
            views.expectDown(tenant, "BlockedByNetworkPolicy", "provider");

            tenant.workload().restrictTo(Sandbox.GATEWAY);
            views.expectWorking(tenant);
        }

        @Test
        void aPodThatIsReplacedWhileTheControllerIsAwayIsTheProvidersFault() {
            Tenant tenant = deployWorking(Scenario.CONTROLLER_DEATH);
            scaleController(0);
            try {
                tenant.rollOut();
                views.expectDown(tenant, "ControllerDown", "provider");
            } finally {
                scaleController(1);
            }

            views.expectWorking(tenant);
        }

        private void scaleController(int replicas) {
            String deployment = Kube.path("Deployment", CONTROLLER_NAMESPACE, "envoy-gateway");
            node.kube().patch(deployment, "{spec: {replicas: %d}}", replicas);
            eventually(() -> assertThat(node.pods(CONTROLLER_NAMESPACE))
                    .filteredOn(pod -> pod.at("/status/phase").asText().equals("Running"))
                    .hasSize(replicas));
        }
    }
}
