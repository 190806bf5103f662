package hostnameoperator.serving;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.Mode;
import hostnameoperator.api.ReasonEntry;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Yaml;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the proxy's pods, its Service and its controller show, and where they send probes. */
class ServingProxyTest extends ServingFixture {
    private static final String ENVOY = "{gateway.envoyproxy.io/owning-gateway-name: akash-gateway}";

    private void proxyService(String namespace, String selector, String ports) {
        Meta meta = cluster.newMeta(new Ref(Service.KIND, namespace, "proxy"));
        workloads.services.put(
                Service.OUTSIDE_LEASES,
                List.of(Service.decode(meta, Yaml.object("{spec: {selector: %s, ports: [%s]}}", selector, ports))));
    }

    private void behindEnvoy() {
        cluster.controller = FakeCluster.ENVOY;
        admitted(Mode.GATEWAY_API);
        proxy("akash-gateway", ENVOY, Pods.READY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INGRESS     |                                | 8080
            INGRESS     | {port: 80, targetPort: 8000}   | 8000
            INGRESS     | {port: 80, targetPort: http}   | 8080
            INGRESS     | {port: 443, targetPort: 8443}  | 8080
            GATEWAY_API | {port: 80, targetPort: 10080}  | 10080
            GATEWAY_API | {port: 80}                     | 80
            """)
    void theProxysPodAndServiceGiveTheAddress(Mode mode, String port, int expected) {
        admitted(mode);
        workloads.probing = Probing.Mode.FIND_PROXY;
        assertThat(probes()).isEmpty();
        assertThat(serving()).startsWith("True").contains("No request was tried");

        String labels = mode == Mode.INGRESS ? Pods.INGRESS_NGINX : ENVOY;
        proxy("edge", labels, Pods.READY);
        proxyService("edge", labels, port == null ? "" : port);

        assertThat(probes()).map(Probe::proxy).containsExactly(new ProxyAddress("10.1.0.5", expected));
    }

    @Test
    void aTenantsPodWithTheProxysLabelsIsNeverProbed() {
        admitted(Mode.INGRESS);
        workloads.probing = Probing.Mode.FIND_PROXY;

        proxy(lease.namespace(), Pods.INGRESS_NGINX, Pods.READY);

        assertThat(probes()).isEmpty();
    }

    @Test
    void withoutItsControllerOnlyASiteThatFailsIsDownAndStaffMustAct() {
        behindEnvoy();
        probed(200);
        assertThat(serving()).startsWith("True");

        probed(503, 503);
        assertThat(serving())
                .as("nothing shows that its pods should have the usual label")
                .startsWith("False/ProbeFailed");

        proxyService("envoy-gateway-system", "{control-plane: envoy-gateway}", "{port: 18000}");
        assertThat(serving()).startsWith("False/ControllerDown").contains("no ready pod");
        assertThat(report().actor()).contains(ReasonEntry.Actor.PROVIDER);

        List<Probe> before = probes();
        workloads.controllerPods.add(decode(Pods.of("envoy-gateway-system", "controller", "{}", Pods.READY)));
        assertThat(probes()).doesNotContainAnyElementsOf(before);
        advance(44);
        assertThat(serving()).startsWith("False/ControllerDown").contains("only just started");
        assertThat(report().tenantAdvice()).isEmpty();

        advance(1);
        assertThat(serving()).startsWith("False/ProbeFailed");
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aProxyWhosePodsHaveGoneIsDownEvenAfterARestart(boolean envoy) {
        if (envoy) {
            behindEnvoy();
        } else {
            admitted(Mode.INGRESS);
            readyProxy();
        }
        assertThat(serving()).startsWith("True");

        workloads.proxyPods.clear();
        assertThat(serving()).startsWith("False/ProxyDown").endsWith("It has no pod.");
        cluster.states.clear();
        assertThat(serving()).startsWith("False/ProxyDown");

        probed(200);
        assertThat(serving()).startsWith("True");
    }

    @Test
    void aProxyThatWasReplacedByAnUnknownOneIsNotDownForEver() {
        admitted(Mode.INGRESS);
        readyProxy();
        serving();
        workloads.proxyPods.clear();
        assertThat(serving()).startsWith("False/ProxyDown");

        advance(900);

        assertThat(serving()).startsWith("True").contains("No request was tried");
    }

    @ParameterizedTest
    @CsvSource({"200, True/Serving, true", "503, False/ProbeFailed, false", "504, True/Serving, false"})
    void withTwoRoutesTheOneThatCanBeProbedTellsAboutThePods(int status, String result, boolean verified) {
        admitted(Mode.BOTH);
        proxy("akash-gateway", ENVOY, Pods.READY);
        probed(status, status);
        workloads.probing = Probing.Mode.FIND_PROXY;

        assertThat(serving()).startsWith(result);
        assertThat(report().verified()).isEqualTo(verified);
    }

    @Test
    void aServiceWithoutPodsShowsAProxyThatWasNeverSeen() {
        admitted(Mode.INGRESS);
        proxyService("monitoring", "{app.kubernetes.io/name: grafana}", "{port: 80}");
        assertThat(serving()).startsWith("True");

        proxyService("ingress-nginx", Pods.INGRESS_NGINX, "{port: 80}");

        assertThat(serving()).startsWith("False/ProxyDown");
    }

    @ParameterizedTest
    @CsvSource({
        "rke2-ingress-nginx, , False/Blocked",
        "edge, k8s.io/ingress-nginx, False/Blocked",
        "cert-manager, , True"
    })
    void aRenamedIngressNginxIsJudgedByItsOwnLabels(String name, String controllerClass, String result) {
        admitted(Mode.INGRESS);
        networkPolicy("{ingress: [{from: [{namespaceSelector: {}, podSelector: {matchLabels: %s}}]}]}"
                .formatted(Pods.INGRESS_NGINX));
        ObjectNode pod = Pods.of(
                "kube-system",
                "proxy",
                "{app.kubernetes.io/name: %s, app.kubernetes.io/component: controller}".formatted(name),
                Pods.READY);
        if (controllerClass != null) {
            pod.withArray("/spec/containers/0/args").add("--controller-class=" + controllerClass);
        }

        workloads.proxyPods.add(decode(pod));

        assertThat(serving()).startsWith(result);
    }
}
