package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code migrate gateway}, with a role that knows only Envoy Gateway. */
class MigrateGatewayPermissionsIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "envoy-only", sandbox -> sandbox.with(Definitions.AKASH, Definitions.GATEWAY_API, Definitions.ENVOY));

    private static final String ROLE = """
            rules:
            - apiGroups: [akash.network, gateway.networking.k8s.io, gateway.envoyproxy.io]
              resources: ['*']
              verbs: ['*']
            """;

    @Test
    void anotherImplementationsKindsNeedAPermissionOnlyIfTheyAreInstalled() {
        Provider provider = OPERATOR.provider;
        provider.grant("ClusterRole", "envoy-only", Yaml.object(ROLE).get("rules"));
        OPERATOR.sandbox.createGatewayClass("envoy", "gateway.envoyproxy.io/gatewayclass-controller");
        OPERATOR.sandbox.createGateway(Sandbox.GATEWAY, "envoy");
        Lease lease = aLease().withHost("envoy-only.example");
        OPERATOR.sandbox.createNamespace(lease.namespace());
        provider.declare(provider.sendManifest(lease));
        String[] migrate = {"migrate", "gateway", "--to=envoy"};

        // RBAC and discovery each take a moment to catch up.
        eventually(() -> assertThat(provider.runInProcess(migrate).output()).containsPattern("migrated: +1"));
        assertThat(OPERATOR.kube.list(Kube.path("BackendTrafficPolicy", lease.namespace(), "")))
                .isNotEmpty();

        Definitions.NGINX.install(OPERATOR.kube);
        eventually(() -> assertThat(provider.runInProcess(migrate).output())
                .containsPattern("You may not list \\w+.gateway.nginx.org"));
    }
}
