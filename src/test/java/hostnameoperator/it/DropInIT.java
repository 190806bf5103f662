package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Web;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Runs in place of the Go operator, with the arguments, variables and role of Akash's chart and none of our CRDs. */
@Execution(ExecutionMode.SAME_THREAD)
class DropInIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "lease",
            sandbox -> sandbox.with(Definitions.AKASH, Definitions.GATEWAY_API, Definitions.NGINX)
                    .withProxy());

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @AfterEach
    void closeTheLeases() {
        provider.close();
        Stream.of("ProviderHost", "Manifest").forEach(kind -> kube.delete(provider.path(kind, "")));
    }

    private void installStockChart() {
        OPERATOR.sandbox
                .helm("upgrade", "--install", "--create-namespace", "operator", "src/test/resources/stock-chart")
                .run()
                .checked();
    }

    @Test
    void itAdoptsWithNoWriteAndRoutesWithTheStockRole() {
        installStockChart();
        Lease kept = provider.deploy(aLease().withHost("kept.example"));
        kube.put(kept.routeOfTheGoOperator("HTTPRoute"));

        provider.startAsDeployed();
        Lease fresh = provider.deploy(
                aLease().withHost("fresh.example").withOptions("{max_body_size: 104857600, next_tries: 5}"));

        OPERATOR.expectServed(fresh);
        OPERATOR.expectServed(kept);
        eventually(() -> assertThat(Conditions.of(OPERATOR.reported(kept.host()), "Admitted"))
                .startsWith("True"));
        eventually(() -> assertThat(Conditions.of(OPERATOR.reported(fresh.host()), "OptionsEnforced"))
                .matches("False/Unsupported: .*max_body_size, next_tries.*may not list.*"));
        eventually(() -> assertThat(provider.web()
                        .get("/api/v1/hostnameoperators/default")
                        .json()
                        .at("/hostnames/ready")
                        .asInt())
                .isEqualTo(2));
        assertThat(provider.web().get("/").body()).contains(kept.host(), "HostnameBinding resources: off");
        assertThat(OPERATOR.reported(fresh.host()).path("gatewayProvider").textValue())
                .isEqualTo("nginx");
        assertThat(provider.web().get("/hostnames/" + fresh.host()).body())
                .containsPattern("Gateway implementation</dt>\\s*<dd>\\s*nginx");

        OPERATOR.undeclare(fresh.host());
        kube.delete(provider.path("Manifest", fresh.namespace()));
        OPERATOR.expectGone(fresh.path("HTTPRoute"));

        assertThat(OPERATOR.routeWrites(kept.host())).isEmpty();
        assertThat(provider.writes()).noneMatch(write -> write.endsWith(" 403"));
        assertThat(provider.operator().log())
                .containsOnlyOnce("HostnameBinding resources: off")
                .doesNotContain("forbidden", "WARN");

        expectNoBlockToBeOffered(kept.host());
        expectOnlyLocalRequestsToBeAnswered(kept.host());
    }

    private void expectNoBlockToBeOffered(String host) {
        assertThat(provider.web().get("/hostnames/" + host).body())
                .contains("Blocks are off, because")
                .doesNotContain("kind: HostnamePolicy", "Take this hostname offline");
    }

    /** The stock role may not review tokens. */
    private void expectOnlyLocalRequestsToBeAnswered(String host) {
        for (Web client : List.of(provider.web(), provider.web().with("Authorization", "Bearer any"))) {
            for (String path : List.of("/", "/api/v1/hostnames", "/managed-hostnames", "/ignore-list")) {
                Web.Answer answer = client.get("akash-hostname-operator.localhost", path);

                assertThat(answer.status()).isEqualTo(403);
                assertThat(answer.body())
                        .contains("kubectl -n akash-services port-forward service/operator-hostname 8080")
                        .doesNotContain(host);
                assertThat(client.get(path).status()).isEqualTo(200);
            }
        }
    }

    @Test
    void aFeatureTurnsOnWhenItsCrdAndPermissionsAreAdded() {
        installStockChart();
        InProcessOperator operator = provider.startAsDeployedInProcess("--gateway-provider=nginx");
        assertThat(operator.overview().featuresOff()).isNotEmpty();
        Lease lease = provider.deploy(aLease().withHost("granted.example").withOptions("{max_body_size: 104857600}"));
        OPERATOR.expectServed(lease);
        String role = Kube.path("ClusterRole", "", "akash-operator-hostname");
        JsonNode stockRules = kube.get(role).get("rules");
        try {
            Definitions.OURS.install(kube);
            kube.edit(
                    role,
                    edited -> edited.withArray("/rules")
                            .addAll((ArrayNode) Provider.ourRules("cluster"))
                            .addAll((ArrayNode) Provider.ourRules("manifestNamespace"))
                            .addAll((ArrayNode) Provider.ourRules("election")));

            OPERATOR.expect(lease.host(), "Ready", "True");
            OPERATOR.expectOperator("default", "Ready", "True");
            OPERATOR.expectField(lease.path("ClientSettingsPolicy"), "/spec/body/maxSize", "100m");
            eventually(() -> assertThat(operator.overview().featuresOff()).isEmpty());
        } finally {
            operator.kill();
            kube.edit(role, edited -> edited.set("rules", stockRules));
            kube.patch(OPERATOR.bindingPath(lease.host()), "{metadata: {finalizers: null}}");
            Definitions.OURS.remove(kube);
            // The next helm upgrade would conflict with the rules that this test has edited.
            OPERATOR.sandbox.helm("uninstall", "operator").run().checked();
        }
    }
}
