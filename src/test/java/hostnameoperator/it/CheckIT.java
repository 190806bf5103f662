package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Procedure;
import hostnameoperator.sandbox.Program;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Yaml;
import hostnameoperator.sandbox.Zone;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code check} on a stock provider of v0.16, which then gains what it lacks and moves to Envoy Gateway. */
@Execution(ExecutionMode.SAME_THREAD)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CheckIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "lease", sandbox -> sandbox.with(Definitions.AKASH, Definitions.GATEWAY_API, Definitions.NGINX));

    private static final String GATEWAY = Kube.path("Gateway", Sandbox.GATEWAY, Sandbox.GATEWAY);
    private static final Lease OFFICE = aLease().withHost("office.example");

    private static Zone zone;

    private final Sandbox sandbox = OPERATOR.sandbox;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void startAStockProvider() {
        Sandbox sandbox = OPERATOR.sandbox;
        zone = new Zone().set("cname.ingress.provider.test", "A 127.0.0.1");
        zone.awaitLoaded();
        sandbox.helm("install", "--create-namespace", "akash-hostname-operator", "src/test/resources/stock-chart")
                .run()
                .checked();
        sandbox.createGatewayClass("nginx", "gateway.nginx.org/nginx-gateway-controller");
        sandbox.createGateway(Sandbox.GATEWAY, "nginx");
        OPERATOR.kube.patch(
                GATEWAY,
                "{spec: {listeners: [{name: http, port: 80, protocol: HTTP}, {name: daemon, port: 8443, protocol: TCP}]}}");
        OPERATOR.kube.put(
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: akash-provider-main, namespace: akash-services}, "
                        + "data: {AKASH_DEPLOYMENT_INGRESS_DOMAIN: ingress.provider.test}}");
        OPERATOR.kube.put(OPERATOR.provider.deploy(OFFICE).routeOfTheGoOperator("HTTPRoute"));
    }

    @AfterAll
    static void stopTheZone() {
        zone.close();
    }

    @Test
    @Order(1)
    void withNothingOfOursItNamesWhatIsMissingAndWritesNothing() {
        OPERATOR.provider.grant(
                "ClusterRole",
                "reader",
                Yaml.object("{rules: [{apiGroups: ['*'], resources: ['*'], verbs: [get, list]}]}")
                        .get("rules"));

        Command.Result result = OPERATOR.provider.runInProcess("check", zone.flag(), "--output=json");

        assertThat(result.status()).as(result.output()).isEqualTo(3);
        assertThat(unmet()).containsOnlyKeys("probe", "cert-manager", "listener-sets", "monitoring");
        assertThat(Yaml.json(result.out()).get("items"))
                .allSatisfy(item -> assertThat(item.fieldNames())
                        .toIterable()
                        .containsExactly("name", "ok", "message", "commands"));
        assertThat(OPERATOR.provider.writes()).isEmpty();
        assertThat(values()).isEqualTo(Yaml.object("""
                manifestNamespace: lease
                gatewayApi: {enabled: true, gatewayName: akash-gateway, gatewayNamespace: akash-gateway}
                domain: provider.test
                """));
    }

    @Test
    @Order(2)
    void itsCommandsFixWhatTheyCanAndTheValuesThenTurnEverythingOn() {
        ObjectNode proxy = Pods.of(
                Sandbox.GATEWAY, "proxy", "{gateway.networking.k8s.io/gateway-name: akash-gateway}", Pods.READY);
        proxy.withObject("/spec/containers/0").put("name", "nginx");
        Pods.put(kube, proxy);
        sandbox.with(Definitions.CERT_MANAGER);
        installCertManager("--v=2");
        assertThat(unmet().get("cert-manager").toString()).contains("--version v1.19.1", "enableGatewayAPI");
        installCertManager("--enable-gateway-api");
        for (String unfit : List.of(
                "acme-staging-v02.api.letsencrypt.org {}",
                "acme-v02.api.letsencrypt.org {dnsZones: [provider.test]}")) {
            String[] parts = unfit.split(" ", 2);
            JsonNode issuer = kube.put("""
                    apiVersion: cert-manager.io/v1
                    kind: ClusterIssuer
                    metadata: {name: %s}
                    spec:
                      acme:
                        server: https://%1$s/directory
                        privateKeySecretRef: {name: account}
                        solvers: [{selector: %2$s, http01: {gatewayHTTPRoute: {parentRefs: [{name: akash-gateway}]}}}]
                    """, parts[0], parts[1]);
            new FakeCertIssuer(OPERATOR).report(Kube.path(issuer), "Ready True Registered ok");
        }
        fix("listener-sets");
        Definitions.installStandIn(
                kube, "{group: monitoring.coreos.com, version: v1, kind: Prometheus, plural: prometheuses}");
        kube.put("""
                apiVersion: monitoring.coreos.com/v1
                kind: Prometheus
                metadata: {name: main, namespace: default}
                spec:
                  {serviceMonitorNamespaceSelector: {}, ruleNamespaceSelector: {}, ruleSelector: {matchLabels: {release: kps}}}
                """);

        assertThat(check().checked()).contains("To be fixed: 0 of");
        JsonNode values = values();
        assertThat(values.get("https")).isEqualTo(Yaml.object("{enabled: true}"));
        assertThat(values.at("/prometheusRule/labels/release").asText()).isEqualTo("kps");
        Path file = Io.get(() -> Files.writeString(sandbox.folder().resolve("values.yaml"), Yaml.write(values)));
        assertThat(sandbox.helm(
                                "template",
                                "deploy/helm/hostname-operator",
                                "--set=image.repository=a",
                                "-f",
                                file.toString())
                        .run()
                        .checked())
                .contains("kind: ServiceMonitor", "listenersets", "kind: ClusterIssuer");
    }

    private void installCertManager(String flag) {
        kube.put("""
                apiVersion: apps/v1
                kind: Deployment
                metadata:
                  {name: cert-manager, namespace: default, labels: {app.kubernetes.io/name: cert-manager, app.kubernetes.io/version: v1.19.1}}
                spec:
                  selector: {matchLabels: {app: a}}
                  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a, args: ['%s']}]}}
                """, flag);
    }

    @Test
    @Order(3)
    void anAllowListInTheGoOperatorsFilterBecomesAPolicyAndAnyOtherDirectiveIsALoss() {
        ObjectNode filter = Yaml.object(
                "{apiVersion: gateway.nginx.org/v1alpha1, kind: SnippetsFilter, metadata: %s}",
                OFFICE.routeOfTheGoOperator("HTTPRoute").get("metadata"));
        filter.withArray("/spec/snippets")
                .addObject()
                .put("context", "http.server.location")
                .put(
                        "value",
                        "proxy_read_timeout 60s;\nclient_max_body_size 500m;\n"
                                + "allow 203.0.113.0/24; # office\ndeny all;\ngzip on;\n");
        kube.put(filter);

        assertThat(values().at("/hostnamePolicies/by-hand.office.example"))
                .isEqualTo(Yaml.object("{hostnames: [office.example], options: {max_body_size: 524288000}, "
                        + "allowFrom: [203.0.113.0/24]}"));
        assertThat(unmet().get("switch").path("message").asText())
                .contains("\"gzip on\"")
                .doesNotContain("deny all");
        kube.delete(Kube.path(filter));
    }

    @Test
    @Order(4)
    void aPolicyInAnotherNamespaceIsFoundAndItsCommandMovesIt() {
        sandbox.with(Definitions.OURS);
        kube.put("{apiVersion: hostname.akash.network/v1alpha1, kind: HostnamePolicy, metadata: {name: abuse, "
                + "namespace: default}, spec: {hostnames: [spam.example], block: {reason: spam}}}");

        fix("custom-resources");

        assertThat(unmet()).doesNotContainKey("custom-resources");
        OPERATOR.expectField(OPERATOR.provider.path("HostnamePolicy", "abuse"), "/spec/block/reason", "spam");
    }

    @ParameterizedTest
    @Order(4)
    @CsvSource({"cname.ingress.provider.test, true", "127.0.0.1, false"})
    void laterValuesTurnOnHttpsUnlessStaffHaveWrittenTheHostnameOperator(String expected, boolean https) {
        sandbox.with(Definitions.OURS);
        JsonNode operator = kube.put(
                "{apiVersion: hostname.akash.network/v1alpha1, kind: HostnameOperator, "
                        + "metadata: {name: default, namespace: lease}, spec: {dns: {expect: ['%s']}}}",
                expected);

        assertThat(values().has("https")).isEqualTo(https);
        kube.delete(Kube.path(operator));
    }

    @Test
    @Order(4)
    void whatHttpsLacksUnderAnotherHostnameOperatorIsNamed() {
        sandbox.with(Definitions.OURS);
        JsonNode operator = kube.put(
                "{apiVersion: hostname.akash.network/v1alpha1, kind: HostnameOperator, "
                        + "metadata: {name: apps, namespace: lease}, spec: {domains: [apps.test], tls: {issuerRef: {name: none}}}}");

        assertThat(unmet().get("https-apps").path("message").asText()).contains("ClusterIssuer none does not exist");
        kube.delete(Kube.path(operator));
    }

    @Test
    @Order(5)
    void eachStepOfTheMoveToEnvoyGatewayIsVerified() {
        sandbox.with(Definitions.ENVOY).createGatewayClass("envoy", "gateway.envoyproxy.io/gatewayclass-controller");
        Definitions.installStandIn(
                kube, "{group: gateway.envoyproxy.io, version: v1alpha1, kind: EnvoyProxy, plural: envoyproxies}");
        assertThat(unmet()).containsOnlyKeys("envoy-deploy-mode", "envoy-ports", "envoy-tcp-routes");

        fix("envoy-ports");
        kube.put("{apiVersion: v1, kind: ConfigMap, metadata: {name: envoy-gateway-config, namespace: default}, "
                + "data: {envoy-gateway.yaml: 'provider: {kubernetes: {deploy: {type: GatewayNamespace}}}'}}");
        Definitions.installStandIn(
                kube, "{group: gateway.networking.k8s.io, version: v1, kind: TCPRoute, plural: tcproutes}");
        eventually(() -> assertThat(unmet()).isEmpty());

        kube.patch(GATEWAY, "{spec: {gatewayClassName: envoy}}");
        assertThat(unmet()).containsKey("envoy-alone");
        kube.delete(Kube.path("Pod", Sandbox.GATEWAY, "proxy"));
        assertThat(unmet()).doesNotContainKey("envoy-alone");
    }

    @Test
    @Order(6)
    void theValuesOfAProviderOfV017Install() {
        JsonNode role = Yaml.read(Path.of("src/test/resources/provider-v0.17/role.yaml"))
                .get(0);
        sandbox.helm("upgrade", "akash-hostname-operator", "src/test/resources/stock-chart")
                .plus("--set-json=global.rules=" + role.get("rules"), "--set=global.unsetFlags={ingress-mode}")
                .plus("--set=gatewayApi.implementation=envoy")
                .run()
                .checked();
        kube.delete(Kube.path("Prometheus", "default", "main"));

        try (var steps = new Procedure(sandbox, "install.md", "Day one").with("check ", "check " + zone.flag() + " ")) {
            steps.run("check");
            steps.run("helm install");
        }

        assertThat(kube.get(Kube.path("ConfigMap", "akash-services", "hostname-operator"))
                        .get("data")
                        .toString())
                .contains("\"ingress-mode\":\"gateway-api\"")
                .doesNotContain("gateway-provider");
    }

    private void fix(String name) {
        for (JsonNode line : unmet().get(name).get("commands")) {
            Command.of("bash", "-o", "pipefail", "-c", line.asText())
                    .with("PATH", Path.of(Program.KUBECTL.path()).getParent() + ":" + System.getenv("PATH"))
                    .with("KUBECONFIG", sandbox.adminConfig().toString())
                    .with("KUBECACHEDIR", sandbox.folder().resolve("kubectl").toString())
                    .run()
                    .checked();
        }
    }

    private Map<String, JsonNode> unmet() {
        return Yaml.json(check("--output=json").out())
                .get("items")
                .valueStream()
                .filter(item -> !item.get("ok").asBoolean())
                .peek(item -> assertThat(item.get("commands")).as("%s", item).isNotEmpty())
                .collect(Collectors.toMap(item -> item.get("name").asText(), item -> item));
    }

    private JsonNode values() {
        return Yaml.objects(check("--output=values").checked()).get(0);
    }

    private Command.Result check(String... flags) {
        return InProcessCommand.run(Stream.concat(
                        Stream.of("check", zone.flag(), "--kubeconfig=" + sandbox.adminConfig()), Stream.of(flags))
                .toArray(String[]::new));
    }
}
