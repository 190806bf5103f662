package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Condition;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Yaml;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Runs with provider v0.17's role, an Envoy Gateway, and no flag for the mode or the provider. The interop suite adds
 * traffic.
 */
class EnvoyIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("envoy");

    private static final String POLICY = "BackendTrafficPolicy";

    private static InProcessOperator operator;

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void start() {
        OPERATOR.sandbox.createGatewayClass("envoy", "gateway.envoyproxy.io/public-controller");
        OPERATOR.sandbox.createGateway("envoy", "envoy");
        OPERATOR.provider.grant(
                "ClusterRole",
                "v017",
                Yaml.read(Path.of("src/test/resources/provider-v0.17/role.yaml"))
                        .get(0)
                        .get("rules"));
        operator = OPERATOR.provider.startInProcess("--gateway-name", "envoy");
    }

    /** Returns the condition as {@code Status/Reason: message}. This role allows no bindings. */
    private static String condition(Lease lease, String type) {
        return operator.overview()
                .hostname(lease.host())
                .flatMap(host -> Condition.find(host.status().conditions(), type))
                .map(found -> found.status() + "/" + found.reason() + ": " + found.message())
                .orElse("");
    }

    @Test
    void aProviderHostBecomesAnHttpRouteWithTwoPoliciesThatAreDeletedWithIt() {
        Lease lease = provider.deploy(aLease().withHost("plain.envoy.example"));
        String uid = OPERATOR.uid(lease.path("HTTPRoute"));

        OPERATOR.expectField(lease.path(POLICY), "/metadata/ownerReferences/0/uid", uid);
        OPERATOR.expectField(lease.path(POLICY) + "-idempotent", "/metadata/ownerReferences/0/uid", uid);
        OPERATOR.expectField(lease.path("HTTPRoute"), "/spec/rules/1/backendRefs/0/name", "web");
        eventually(() -> assertThat(condition(lease, "OptionsEnforced")).startsWith("True"));
        assertThat(kube.get(lease.path("HTTPRoute")).at("/spec/rules").findValuesAsText("request"))
                .containsExactly("0s", "0s");
        // The route is created as a placeholder, and gets its backend once its policies exist.
        eventually(() -> assertThat(OPERATOR.routeWrites(lease.host()))
                .map(write -> write.split(" ")[0])
                .containsExactly("create", "update"));

        OPERATOR.undeclare(lease.host());
        eventually(() ->
                assertThat(kube.list(Kube.path(POLICY, lease.namespace(), ""))).isEmpty());
    }

    @Test
    void whatTheGoOperatorWroteIsAdoptedWithNoWrite() {
        Lease lease = provider.declare(provider.startWorkload(aLease().withHost("shop.example.com")));
        eventually(() -> assertThat(condition(lease, "Resolved")).startsWith("False/ManifestNotFound"));
        String owner = "";
        for (ObjectNode object : Yaml.read(Path.of("src/test/resources/go-operator/envoy.yaml"))) {
            ObjectNode metadata = object.withObject("/metadata").put("namespace", lease.namespace());
            lease.id().labels().forEach(metadata.withObject("/labels")::put);
            if (owner.isEmpty()) {
                owner = kube.create(object).at("/metadata/uid").asText();
            } else {
                metadata.withObject("/ownerReferences/0").put("uid", owner);
                kube.create(object);
            }
        }
        // Watches of different kinds keep no common order. Later objects of both kinds show that these have been seen.
        Lease marker = provider.deploy(aLease().withHost("marker.envoy.example"));
        for (String path : List.of(marker.path("HTTPRoute"), marker.path(POLICY))) {
            String first = OPERATOR.uid(path);
            kube.delete(path);
            eventually(() ->
                    assertThat(kube.get(path).at("/metadata/uid").asText(first)).isNotEqualTo(first));
        }

        provider.sendManifest(lease);

        eventually(() -> assertThat(condition(lease, "Routed")).startsWith("True"));
        assertThat(provider.writes()).noneMatch(write -> write.contains(lease.namespace()));
    }

    @Test
    void theCrdAcceptsTheLargestOptionsAndTheLongestHostname() {
        Lease lease = provider.deploy(aLease().withHost(("a".repeat(61) + ".").repeat(4) + "envoy")
                .withOptions("{max_body_size: 4294967295, read_timeout: 86399999, send_timeout: 4294967295, "
                        + "next_tries: 4294967295, proxy_connect_timeout: 86400000, "
                        + "next_cases: [error, '403', '404', '429', '500', '502', '503', '504']}"));

        eventually(() -> assertThat(condition(lease, "OptionsEnforced"))
                .startsWith("False/Unsupported")
                .contains("max_body_size"));
        assertThat(kube.list(Kube.path(POLICY, lease.namespace(), "")))
                .map(policy -> policy.at("/spec/timeout/http/streamIdleTimeout").asText())
                .containsExactly("23h59m59s999ms", "23h59m59s999ms");
    }

    @Test
    void anEditedPolicyIsRepaired() {
        Lease lease = provider.deploy(aLease().withHost("edited.envoy.example"));
        OPERATOR.expectObject(lease.path(POLICY));

        kube.patch(lease.path(POLICY), "{spec: {retry: {numRetries: 7}}}");

        OPERATOR.expectField(lease.path(POLICY), "/spec/retry/numRetries", "2");
    }
}
