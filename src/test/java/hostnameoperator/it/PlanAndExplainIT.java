package hostnameoperator.it;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Yaml;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code plan} and {@code explain}, with no operator running and only the permissions to read. */
class PlanAndExplainIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("inspect");

    private static final Lease RIGHT = aLease().withHost("right.example");
    private static final Lease NEW = aLease().withHost("new.example");
    private static final Lease WIDENED = aLease().withHost("widened.example");
    private static final Lease CLOSED = aLease().withHost("dead.example");
    private static final Lease NO_NAMESPACE = aLease().withHost("no-namespace.example");
    private static final Lease REFUSED = aLease().exposing("nine_lives", 80).withHost("refused.example");
    private static final Lease GATEWAYED =
            aLease().withHost("a.gatewayed.example").withOptions("{max_body_size: 104857600}");

    private final Provider provider = OPERATOR.provider;

    @BeforeAll
    static void leaveAClusterAsTheGoOperatorMight() {
        Provider provider = OPERATOR.provider;
        provider.grant(
                "ClusterRole",
                "reader",
                Yaml.object("{rules: [{apiGroups: ['*'], resources: ['*'], verbs: [get, list]}]}")
                        .get("rules"));
        Stream.of(RIGHT, NEW, WIDENED, GATEWAYED).forEach(provider::deploy);
        provider.sendManifest(provider.startWorkload(CLOSED));
        Stream.of(RIGHT, WIDENED, CLOSED).forEach(lease -> OPERATOR.kube.put(lease.routeOfTheGoOperator("Ingress")));
        OPERATOR.kube.patch(
                WIDENED.path("Ingress"),
                "{metadata: {annotations: {nginx.ingress.kubernetes.io/proxy-body-size: 50m}}}");
        OPERATOR.sandbox.createNamespace(REFUSED.namespace());
        Stream.of(NO_NAMESPACE, REFUSED).map(provider::sendManifest).forEach(provider::declare);

        OPERATOR.configure(
                "gatewayed", "{domains: [gatewayed.example], mode: gateway-api, gateway: {provider: nginx}}");
        OPERATOR.kube.put(GATEWAYED.routeOfTheGoOperator("HTTPRoute"));
        OPERATOR.kube.put("""
                apiVersion: gateway.nginx.org/v1alpha1
                kind: ClientSettingsPolicy
                metadata: {name: global, namespace: akash-gateway}
                spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: akash-gateway}, body: {maxSize: 1500m}}
                """);
    }

    @Test
    void planPrintsADiffForEachRouteAndPointsOutLimitsThatShrink() {
        Command.Result plan = provider.runInProcess("plan");

        assertThat(plan.status()).as(plan.output()).isEqualTo(3);
        assertThat(plan.out())
                .contains("k8s-manifest-ns=inspect")
                .contains("create Ingress " + NEW.namespace() + "/new.example")
                .contains("change Ingress " + WIDENED.namespace() + "/widened.example")
                .contains("- metadata.annotations[nginx.ingress.kubernetes.io/proxy-body-size]: 50m")
                .contains("! shrinks max_body_size from 50m to 1048576")
                .contains("! shrinks max_body_size from 1500m (inherited) to 100m")
                .contains("delete Ingress " + CLOSED.namespace() + "/dead.example, because no ProviderHost asks for it")
                .contains("no-namespace.example is not Ready (NamespaceNotFound)")
                .contains("3 to create, 1 to change, 1 to delete")
                .doesNotContain("right.example", Lease.SECRET);
        assertThat(provider.writes()).isEmpty();
    }

    @Test
    void planGivesTheSameAsJson() {
        Command.Result plan = provider.runInProcess("plan", "--output", "json");

        JsonNode document = Yaml.json(plan.out());
        assertThat(plan.status()).isEqualTo(3);
        assertThat(document.get("summary"))
                .isEqualTo(
                        Yaml.object("{hostnames: 6, create: 3, change: 1, delete: 1, shrinkingLimits: 2, losses: 3}"));
        assertThat(document.at("/settings/k8s-manifest-ns/value").asText()).isEqualTo("inspect");
        assertThat(document.get("changes").findValuesAsText("name")).contains("new.example", "dead.example");
    }

    @Test
    void explainListsTheObjectsOfAHostnameThatIsReady() {
        String screen = provider.runInProcess("explain", "https://Right.Example/some/page")
                .checked();

        assertThat(screen)
                .contains(
                        "right.example is Ready.",
                        RIGHT.id().toString(),
                        "inspect/" + RIGHT.namespace(),
                        "\"web\", port 80",
                        "Ingress " + RIGHT.namespace());
        assertThat(screen.lines().takeWhile(line -> !line.endsWith("path:")))
                .as("the answer fits on one screen")
                .hasSizeLessThanOrEqualTo(24);
    }

    @ParameterizedTest
    @CsvSource({"no-namespace.example, NamespaceNotFound", "new.example, NotWritten", "unknown.example, No ProviderHost"
    })
    void explainSaysWhyAHostnameIsNotReady(String hostname, String words) {
        Command.Result explained = provider.runInProcess("explain", hostname);

        assertThat(explained.status()).isEqualTo(1);
        assertThat(explained.out()).contains(words);
    }

    @Test
    void explainShowsEachOptionOfEachRouteAndOnlyTheModeInEffect() {
        assertThat(provider.runInProcess("explain", GATEWAYED.host()).out())
                .contains("mode gateway-api (from spec.mode)")
                .doesNotContain("ingress-mode=")
                .containsSubsequence("Options on HTTPRoute", "max_body_size", "104857600 bytes", "because");
    }

    @Test
    void explainNamesTheLeaseThatHasTheDomainWithoutWww() {
        Command.Result explained = provider.runInProcess("explain", "www." + RIGHT.host());

        assertThat(explained.status()).isEqualTo(1);
        assertThat(explained.out())
                .contains(RIGHT.id().toString(), "add it to accept")
                .doesNotContain("no lease has");
    }

    @Test
    void explainFindsTheApiServersRefusalByADryRunIfItMay() {
        Command.Result explained = InProcessCommand.run(
                "explain",
                REFUSED.host(),
                "--k8s-manifest-ns=" + provider.namespace(),
                "--kubeconfig=" + OPERATOR.sandbox.adminConfig());

        assertThat(explained.status()).isEqualTo(1);
        assertThat(explained.out()).contains("Refused", "backend.service.name");
    }

    @Test
    void withNoPermissionToReadTheMessageSaysSo() {
        try (var stranger = new Provider(OPERATOR.sandbox, "no-rights")) {
            Command.Result plan = stranger.runInProcess("plan");

            assertThat(plan.status()).isEqualTo(1);
            assertThat(plan.output())
                    .contains("Cannot read providerhosts.akash.network", "forbidden")
                    .hasLineCount(1);
        }
    }

    @Test
    void planNamesTheOriginOfEachModeAndGatewayImplementation() {
        assertThat(provider.runInProcess("plan").out())
                .contains("HostnameOperator default: mode ingress (from detection)\n")
                .contains("HostnameOperator gatewayed: mode gateway-api (from spec.mode), Gateway implementation nginx "
                        + "(from spec.gateway.provider)");
        assertThat(provider.runInProcess("plan", "--ingress-mode=both").out())
                .contains("Gateway implementation standard (from the fallback for the unknown controller "
                        + "traefik.io/gateway-controller)");
        assertThat(provider.runInProcess("plan", "--ingress-mode=both", "--gateway-provider=standard")
                        .out())
                .contains(
                        "HostnameOperator default: mode both (from the command line), Gateway implementation standard "
                                + "(from the command line)");
    }
}
