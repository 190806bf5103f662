package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Webhook;
import hostnameoperator.sandbox.Yaml;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the path from a ProviderHost to a response from the tenant's backend, and what bad input does. */
class RoutingIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("routing");

    private static InProcessOperator operator;

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void start() {
        operator = OPERATOR.provider
                .withOurPermissions()
                .startInProcess("--retry-delay", "300ms", "--prune-interval", "1h");
    }

    @Test
    void aProviderHostBecomesAnIngressThatServes() {
        Lease lease = provider.deploy(aLease().exposing("web", 80).withHost("plain.example"));

        OPERATOR.expectServed(lease);
        OPERATOR.expect(lease.host(), "Admitted", "True");
        JsonNode ingress = kube.get(lease.path("Ingress"));
        JsonNode expected = lease.routeOfTheGoOperator("Ingress");
        assertThat(ingress.get("spec")).isEqualTo(expected.get("spec"));
        assertThat(ingress.at("/metadata/annotations")).isEqualTo(expected.at("/metadata/annotations"));
        assertThat(ingress.at("/metadata/labels/akash.network~1lease.id.owner").asText())
                .isEqualTo(Lease.OWNER);
        assertThat(OPERATOR.routeWrites(lease.host())).hasSize(1);
        assertThat(provider.writes()).noneMatch(write -> write.contains(" providerhosts"));
    }

    @Test
    void aBindingIsOwnedByItsProviderHostAndShownByKubectl() {
        Lease lease = provider.deploy(aLease().withHost("bound.example"));
        OPERATOR.expect(lease.host(), "Ready", "True");

        JsonNode metadata = OPERATOR.binding(lease.host()).get("metadata");
        assertThat(metadata.at("/ownerReferences/0/uid").asText())
                .isEqualTo(OPERATOR.uid(provider.path("ProviderHost", lease.host())));
        assertThat(metadata.at("/ownerReferences/0").has("blockOwnerDeletion")).isFalse();
        assertThat(metadata.at("/finalizers/0").asText()).isEqualTo("hostname.akash.network/route");
        assertThat(OPERATOR.sandbox
                        .kubectl("-n", "routing", "get", "hb", lease.host())
                        .run()
                        .checked())
                .containsPattern("NAME +SITE +REASON +ACTOR +STATE +SERVING +SERVICE +LEASE NAMESPACE +AGE")
                .containsPattern("bound.example +\\w+ +Ready +nobody +Active +\\w+ +web +" + lease.namespace());
    }

    @Test
    void aServiceNameThatTheApiServerRefusesDoesNotDelayOtherHostnames() {
        Lease bad = aLease().exposing("nine_lives", 80).withHost("cats.example");
        OPERATOR.sandbox.createNamespace(bad.namespace());
        provider.declare(provider.sendManifest(bad));
        Lease good = aLease();
        IntStream.range(0, 10).forEach(i -> good.withHost("good" + i + ".example"));

        OPERATOR.expectServed(provider.deploy(good));
        assertThat(OPERATOR.expect(bad.host(), "Ready", "False/Refused"))
                .contains("nine_lives", "backend.service.name");
        assertThat(OPERATOR.binding(bad.host()).at("/status/state").asText()).isEqualTo("Failed");
        assertThat(OPERATOR.expectOperator("default", "Degraded", "True")).contains("Not Ready");
    }

    @Test
    void aMissingNamespaceIsRetriedWithBackoffUntilItExists() {
        Lease lease = provider.declare(provider.sendManifest(aLease().withHost("homeless.example")));

        assertThat(OPERATOR.expect(lease.host(), "Routed", "False/NamespaceNotFound"))
                .contains(lease.namespace());
        OPERATOR.expectField(OPERATOR.bindingPath(lease.host()), "/status/state", "Failed");
        assertThat(operator.overview().synced()).as("readiness").isTrue();
        assertThat(operator.overview().stuck()).as("liveness").isFalse();

        OPERATOR.expectServed(provider.startWorkload(lease));
        OPERATOR.expect(lease.host(), "Ready", "True");
        // The delay doubles from 300 ms, so twelve attempts would take twenty minutes.
        assertThat(OPERATOR.routeWrites(lease.host())).hasSizeBetween(2, 12);
    }

    @Test
    void aProviderHostThatComesBeforeItsManifestWaitsForIt() {
        Lease lease = provider.declare(provider.startWorkload(aLease().withHost("early.example")));
        OPERATOR.expect(lease.host(), "Resolved", "False/ManifestNotFound");
        OPERATOR.expectField(OPERATOR.bindingPath(lease.host()), "/status/state", "Failed");

        OPERATOR.expectServed(provider.sendManifest(lease));
    }

    @Test
    void aChangeToTheManifestAloneReachesTheIngress() {
        Lease lease = provider.deploy(
                aLease().withHost("timeout.example").withOptions("{max_body_size: 1048576, read_timeout: 60000}"));
        OPERATOR.expectField(lease.path("Ingress"), OperatorExtension.nginxAnnotation("proxy-read-timeout"), "60");

        provider.sendManifest(lease.withOptions("{max_body_size: 1048576, read_timeout: 1500}"));

        OPERATOR.expectField(lease.path("Ingress"), OperatorExtension.nginxAnnotation("proxy-read-timeout"), "2");
    }

    @Test
    void theProxyEnforcesTheBodyLimit() {
        Lease lease = provider.deploy(aLease().withHost("upload.example"));
        OPERATOR.expectServed(lease);
        assertThat(OPERATOR.sandbox.proxy().upload(lease.host(), 2 << 20).status())
                .isEqualTo(413);

        provider.sendManifest(lease.withOptions("{max_body_size: 4194304}"));

        eventually(() -> assertThat(
                        OPERATOR.sandbox.proxy().upload(lease.host(), 2 << 20).status())
                .isEqualTo(200));
    }

    @Test
    void whatStaffAddStaysWhenAnOptionChanges() {
        Lease lease = provider.deploy(aLease().withHost("staff.example"));
        OPERATOR.expectObject(lease.path("Ingress"));
        kube.patch(lease.path("Ingress"), """
                metadata: {annotations: {nginx.ingress.kubernetes.io/enable-cors: "true"}}
                spec: {tls: [{hosts: [staff.example], secretName: by-hand}]}
                """);

        provider.sendManifest(lease.withOptions("{max_body_size: 5000}"));

        OPERATOR.expectField(lease.path("Ingress"), OperatorExtension.nginxAnnotation("proxy-body-size"), "5000");
        JsonNode ingress = kube.get(lease.path("Ingress"));
        assertThat(ingress.at("/spec/tls/0/secretName").asText()).isEqualTo("by-hand");
        assertThat(ingress.at(OperatorExtension.nginxAnnotation("enable-cors")).asText())
                .isEqualTo("true");
    }

    @Test
    void invalidCasesAndHugeNumbersAreDroppedAndTheHostnameIsRouted() {
        Lease lease = provider.deploy(aLease().withHost("injected.example")
                .withOptions("{max_body_size: 9223372036854775807, next_cases: ['', 'error; return 302 /', '503']}"));

        OPERATOR.expectServed(lease);
        assertThat(OPERATOR.expect(lease.host(), "OptionsEnforced", "False/InvalidOption"))
                .contains("\"\"", "\"error; return 302 /\"", "max_body_size");
        OPERATOR.expect(lease.host(), "Ready", "True");
        OPERATOR.expectField(
                lease.path("Ingress"), OperatorExtension.nginxAnnotation("proxy-next-upstream"), "http_503");
        OPERATOR.expectField(lease.path("Ingress"), OperatorExtension.nginxAnnotation("proxy-body-size"), "1048576");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            no-spec  | spec is missing    |
            negative | spec.dseq          | {dseq: -1}
            port     | spec.external_port | {external_port: 70000}
            wrapping | spec.gseq          | {gseq: 4294967297}
            checksum | spec.owner         | {owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx28}
            wildcard | spec.hostname      | {hostname: '*.example'}
            """)
    void anInvalidProviderHostNamesItsFieldAndLaterOnesStillWork(String name, String field, String change) {
        ObjectNode host = aLease().providerHost("routing", name + ".example");
        if (change == null) {
            host.remove("spec");
        } else {
            host.withObject("/spec").setAll(Yaml.object(change));
        }
        kube.put(host);

        assertThat(OPERATOR.expect(name + ".example", "Resolved", "False/InvalidSpec"))
                .contains(field);
        assertThat(OPERATOR.binding(name + ".example").at("/status/state").asText())
                .isEqualTo("Failed");
        OPERATOR.expect(
                provider.deploy(aLease().withHost("after-" + name + ".example")).host(), "Ready", "True");
    }

    @Test
    void aHostnameTypedByHandGetsTheSameRoute() {
        Lease lease = provider.sendManifest(provider.startWorkload(aLease().withHost("shop.example.com")));
        ObjectNode host = lease.providerHost("routing", "by-hand");
        host.withObject("/spec").put("hostname", " Shop.Example.COM. ");
        kube.put(host);

        OPERATOR.expectServed(lease);
        assertThat(kube.get(lease.path("Ingress")).get("spec"))
                .isEqualTo(lease.routeOfTheGoOperator("Ingress").get("spec"));
        OPERATOR.expect("by-hand", "Ready", "True");

        provider.declare(lease);

        assertThat(OPERATOR.expect("by-hand", "Ready", "False/HostnameConflict"))
                .contains("ProviderHost shop.example.com");
        OPERATOR.expect("shop.example.com", "Ready", "True");
    }

    @Test
    void aRouteThatIsTamperedWithOrDeletedIsRestored() {
        Lease lease = provider.deploy(aLease().withHost("tampered.example"));
        OPERATOR.expect(lease.host(), "Ready", "True");
        String path = lease.path("Ingress");
        JsonNode original = kube.get(path);

        kube.patch(
                path,
                "{metadata: {labels: null, annotations: null}, spec: {ingressClassName: other, rules: "
                        + "[{host: other.example}]}}");
        eventually(() -> Stream.of("/spec", "/metadata/labels", "/metadata/annotations")
                .forEach(part -> assertThat(kube.get(path).at(part)).isEqualTo(original.at(part))));

        kube.delete(path);
        assertThat(OPERATOR.uid(path)).isNotEqualTo(original.at("/metadata/uid").asText());
    }

    @Test
    void aPausedRouteIsNotChangedButStillRemoved() {
        Lease lease = provider.deploy(aLease().withHost("paused.example"));
        OPERATOR.expectObject(lease.path("Ingress"));
        kube.patch(
                lease.path("Ingress"),
                "{metadata: {annotations: {hostname.akash.network/paused: 'true'}}, spec: {ingressClassName: "
                        + "debugging}}");

        OPERATOR.expect(lease.host(), "Routed", "False/Paused");
        assertThat(kube.get(lease.path("Ingress")).at("/spec/ingressClassName").asText())
                .isEqualTo("debugging");

        OPERATOR.undeclare(lease.host());
        OPERATOR.expectGone(lease.path("Ingress"));
    }

    @Test
    void someoneElsesIngressOfTheSameNameIsLeftAloneUntilItGoes() {
        Lease lease = provider.startWorkload(aLease().withHost("taken.example"));
        ObjectNode foreign = lease.routeOfTheGoOperator("Ingress");
        foreign.withObject("/metadata").remove("labels");
        kube.put(foreign);
        provider.declare(provider.sendManifest(lease));

        OPERATOR.expect(lease.host(), "Routed", "False/RouteConflict");
        assertThat(OPERATOR.routeWrites(lease.host())).allMatch(write -> write.endsWith("409"));

        kube.delete(lease.path("Ingress"));
        OPERATOR.expect(lease.host(), "Routed", "True");
    }

    @Test
    void aTransientErrorIsRetriedAndReportedWithTheServersMessage() {
        Lease lease = provider.startWorkload(aLease().withHost("flaky.example"));
        var code = new AtomicInteger(503);
        try (var webhook = new Webhook(
                OPERATOR.sandbox,
                lease,
                "CREATE",
                request -> code.get() == 0 ? Optional.empty() : Webhook.refusal(code.get(), "not today"))) {
            provider.declare(provider.sendManifest(lease));

            assertThat(OPERATOR.expect(lease.host(), "Routed", "False/Refused")).contains("not today");
            code.set(0);
            OPERATOR.expectServed(lease);
        }
    }

    @Test
    void theDefaultHostnameOperatorComesBack() {
        String path = provider.path("HostnameOperator", "default");
        String first = OPERATOR.uid(path);

        kube.delete(path);

        assertThat(OPERATOR.uid(path)).isNotEqualTo(first);
        OPERATOR.expectOperator("default", "Ready", "True");
    }
}
