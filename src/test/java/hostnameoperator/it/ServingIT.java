package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Pods;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Webhook;
import hostnameoperator.sandbox.Workload;
import hostnameoperator.sandbox.Yaml;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The Serving condition on a real API server and proxy. No pods run, so the tests write their status. */
class ServingIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("serving");

    private static final String PROXY_NAMESPACE = "serving-proxy";
    private static final String OWN_CLASS = "serving-class";

    private static Kube kube;
    private static Provider provider;

    @BeforeAll
    static void start() {
        kube = OPERATOR.kube;
        provider = OPERATOR.provider.withOurPermissions();
        OPERATOR.sandbox.createNamespace(PROXY_NAMESPACE);
        Pods.put(kube, proxyPod("shared", "k8s.io/ingress-nginx", Pods.READY));
        provider.startInProcess("--retry-delay=1h");
    }

    @AfterAll
    static void removeTheProxysPods() {
        kube.delete(Kube.path("Pod", PROXY_NAMESPACE, ""));
    }

    private static ObjectNode proxyPod(String name, String controllerClass, String status) {
        ObjectNode pod = Pods.of(PROXY_NAMESPACE, name, Pods.INGRESS_NGINX, status);
        pod.withArray("/spec/containers/0/args").add("--controller-class=" + controllerClass);
        return pod;
    }

    private static Workload serving(String hostname) {
        var workload = new Workload(kube, provider.deploy(aLease().withHost(hostname)));
        OPERATOR.expect(hostname, "Serving", "True/Serving");
        return workload;
    }

    private static List<JsonNode> requests(Provider of, String resources) {
        return OPERATOR.sandbox.requestsOf(of.namespace(), Provider.ACCOUNT).stream()
                .filter(request -> request.at("/objectRef/resource").asText().matches(resources))
                .toList();
    }

    private static boolean podsWereRead(Lease lease) {
        return requests(provider, "pods").stream()
                .anyMatch(request -> request.at("/objectRef/namespace").asText().equals(lease.namespace()));
    }

    @Test
    void aCrashLoopIsNamedToStaffAndTheTenantAndOnlyThenArePodsRead() {
        Workload workload = serving("crash.serving.example");
        Lease lease = workload.lease();
        OPERATOR.expectServed(lease);
        assertThat(podsWereRead(lease)).isFalse();

        workload.crashLooping();

        assertThat(OPERATOR.expect(lease.host(), "Serving", "False/NoReadyEndpoints"))
                .contains("CrashLoopBackOff", "OOMKilled");
        OPERATOR.expect(lease.host(), "Ready", "True");
        eventually(() -> assertThat(podsWereRead(lease)).isTrue());
        eventually(() -> assertThat(
                        kube.list(Kube.path("Event", lease.namespace(), "")).toString())
                .contains("NoReadyEndpoints", "CrashLoopBackOff")
                .doesNotContain(Lease.SECRET));
        workload.ready();
        OPERATOR.expect(lease.host(), "Serving", "True");
    }

    @Test
    void aNewLeaseIsStartingUntilItsPodsShowAFault() {
        Lease lease = provider.startWorkload(aLease().withHost("starting.serving.example"));
        var workload = new Workload(kube, lease);
        workload.notReady(Pods.STARTING);
        provider.declare(provider.sendManifest(lease));
        eventually(() -> assertThat(OPERATOR.expect(lease.host(), "Serving", "Unknown/Starting"))
                .contains("pods of"));
        // The API server has Events of its own about Services.
        assertThat(kube.list(Kube.path("Event", lease.namespace(), "")))
                .noneMatch(event -> event.at("/source/component").asText().equals("hostname-operator"));

        Pods.put(kube, Pods.of(lease, Pods.waiting("ImagePullBackOff")));

        assertThat(OPERATOR.expect(lease.host(), "Serving", "False/NoReadyEndpoints"))
                .contains("ImagePullBackOff");
    }

    @Test
    void aWrongPortAndADeletedServiceAreNamed() {
        Workload workload = serving("service.serving.example");
        String host = workload.lease().host();

        kube.edit(
                workload.path("Service"),
                service -> service.withObject("/spec/ports/0").put("port", 81));
        assertThat(OPERATOR.expect(host, "Serving", "False/ServiceMissing")).contains("no TCP port 80", "81");

        kube.delete(workload.path("Service"));
        OPERATOR.expect(host, "Serving", "False/ServiceMissing: The lease has no Service");
    }

    @Test
    void aDenyAllPolicyBlocksUntilAnotherAdmitsTheProxy() {
        Workload workload = serving("policy.serving.example");

        workload.denyAll();
        assertThat(OPERATOR.expect(workload.lease().host(), "Serving", "False/BlockedByNetworkPolicy"))
                .contains("deny-all", PROXY_NAMESPACE);

        workload.restrictTo(PROXY_NAMESPACE);
        OPERATOR.expect(workload.lease().host(), "Serving", "True");
        assertThat(podsWereRead(workload.lease())).isFalse();
    }

    @Test
    void aDeadProxyAndADeletedIngressClassAreNamed() {
        String controller = "example.com/serving";
        kube.put(
                "{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: %s}, spec: {controller: %s}}",
                OWN_CLASS, controller);
        OPERATOR.configure("own-class", "{domains: [class.example], ingressClassName: %s}", OWN_CLASS);
        OPERATOR.expectOperator("own-class", "Accepted", "True");
        Lease lease = provider.deploy(aLease().withHost("a.class.example"));
        OPERATOR.expectObject(lease.path("Ingress"));
        kube.patch(lease.path("Ingress") + "/status", "{status: {loadBalancer: {ingress: [{ip: 127.0.0.1}]}}}");
        OPERATOR.expect(lease.host(), "Serving", "True");

        Pods.put(kube, proxyPod("own", controller, Pods.CRASH_LOOPING));
        eventually(() -> assertThat(OPERATOR.expect(lease.host(), "Serving", "False/ProxyDown"))
                .contains(PROXY_NAMESPACE, "CrashLoopBackOff"));

        kube.delete(Kube.path("Pod", PROXY_NAMESPACE, "own"));
        eventually(() -> assertThat(OPERATOR.expect(lease.host(), "Serving", "False/ProxyDown"))
                .contains("no pod"));

        ObjectNode renamed = proxyPod("renamed", controller, Pods.READY);
        renamed.withObject("/metadata/labels")
                .put("app.kubernetes.io/name", "rke2-ingress-nginx")
                .put("app.kubernetes.io/component", "controller");
        Pods.put(kube, renamed);
        new Workload(kube, lease).restrictTo("ingress-nginx");
        OPERATOR.expect(lease.host(), "Serving", "False/BlockedByNetworkPolicy");

        kube.delete(Kube.path("IngressClass", "", OWN_CLASS));
        assertThat(OPERATOR.expect(lease.host(), "Serving", "False/NotAdmitted"))
                .contains(OWN_CLASS);
    }

    @Test
    void anOlderIngressShadowsUntilItIsDeleted() {
        Lease lease = aLease().withHost("shadowed.serving.example");
        ObjectNode older = lease.routeOfTheGoOperator("Ingress");
        older.set("metadata", Yaml.object("{name: older, namespace: %s}", PROXY_NAMESPACE));
        Instant created = Instant.parse(
                kube.create(older).at("/metadata/creationTimestamp").asText());
        Await.patiently().until(() -> Instant.now().isAfter(created.plusSeconds(1)));

        provider.deploy(lease);
        assertThat(OPERATOR.expect(lease.host(), "Serving", "False/Shadowed")).contains(PROXY_NAMESPACE + "/older");

        kube.delete(Kube.path(older));
        OPERATOR.expect(lease.host(), "Serving", "True");
    }

    @Test
    void aProbeFindsADeadBackendAndOverrulesAPolicyThatIsNotEnforced() {
        Provider probing = OPERATOR.newProvider("serving-probe").withOurPermissions();
        Lease alive = probing.deploy(aLease().withHost("alive.probe.example"));
        new Workload(kube, alive).denyAll();
        Lease dead = probing.sendManifest(probing.startWorkload(aLease().withHost("dead.probe.example")));
        kube.edit(
                new Workload(kube, dead).path("EndpointSlice"),
                slice -> slice.withObject("/ports/0").put("port", Ports.free()));
        InProcessOperator unprobed = probing.startInProcess();
        probing.declare(dead);
        OPERATOR.expect(probing, alive.host(), "Serving", "False/BlockedByNetworkPolicy");
        OPERATOR.expectServed(alive);
        eventually(
                () -> assertThat(OPERATOR.sandbox.proxy().get(dead.host(), "/").status())
                        .isEqualTo(502));
        String flag = "--probe-address=127.0.0.1:" + OPERATOR.sandbox.proxy().port();

        unprobed.stop();
        InProcessOperator probed = probing.startInProcess(flag);

        assertThat(OPERATOR.expect(probing, dead.host(), "Serving", "False/ProbeFailed"))
                .contains("502", "8080");
        OPERATOR.expect(probing, alive.host(), "Serving", "True");
        assertThat(probing.runInProcess("explain", dead.host(), flag).output()).contains("ProbeFailed", "502");
        Command.Result list = probing.runInProcess("list");
        assertThat(list.status()).isEqualTo(3);
        assertThat(list.out()).containsPattern(dead.host() + ".*ProbeFailed").doesNotContain(alive.host());
        assertThat(kube.get(probing.path("HostnameBinding", alive.host()))
                        .at("/status/verified")
                        .asBoolean())
                .isTrue();

        // The operator's own address may mean something else where a command runs.
        String closed = "127.0.0.1:" + Ports.free();
        Command.Result inherited = InProcessCommand.run(
                List.of(
                        "explain",
                        alive.host(),
                        "--kubeconfig",
                        OPERATOR.sandbox.adminConfig().toString(),
                        "--k8s-manifest-ns",
                        probing.namespace()),
                Map.of("AP_PROBE_ADDRESS", closed));
        assertThat(inherited.status()).isZero();
        assertThat(inherited.output()).contains("last probe reached the site");

        probed.stop();
        probing.startInProcess("--probe-address=" + closed);
        OPERATOR.expect(probing, dead.host(), "Serving", "Unknown/ProbeUnavailable");
    }

    @Test
    void withoutPermissionsTheAnswerIsForbiddenAndExplainStillGivesItAll() {
        Provider limited = OPERATOR.newProvider("serving-limited");
        ArrayNode rules = Yaml.MAPPER.createArrayNode();
        Provider.ourRules("cluster")
                .valueStream()
                .filter(rule -> !rule.at("/resources/0").asText().matches("services|endpointslices|pods"))
                .forEach(rules::add);
        limited.grant("ClusterRole", "cluster", rules);
        limited.grant("Role", "manifests", Provider.ourRules("manifestNamespace"));
        InProcessOperator operator = limited.startInProcess();
        Lease lease = limited.deploy(aLease().withHost("limited.serving.example"));
        OPERATOR.expectServed(lease);
        new Workload(kube, lease).crashLooping();

        OPERATOR.expect(limited, lease.host(), "Serving", "Unknown/Forbidden");
        eventually(() -> assertThat(operator.overview().featuresOff()).anyMatch(off -> off.contains("endpointslices")));
        assertThat(requests(limited, "services|endpointslices|pods"))
                .noneMatch(
                        request -> request.at("/objectRef/namespace").asText().equals(lease.namespace()));
        Command.Result explained = InProcessCommand.run(
                "explain",
                lease.host(),
                "--kubeconfig",
                OPERATOR.sandbox.adminConfig().toString(),
                "--k8s-manifest-ns",
                limited.namespace());
        assertThat(explained.output())
                .contains("NoReadyEndpoints", "CrashLoopBackOff")
                .doesNotContain(Lease.SECRET);

        limited.withOurPermissions();
        OPERATOR.expect(limited, lease.host(), "Serving", "False/NoReadyEndpoints");
    }

    @Test
    void routingNeitherWaitsForNorDependsOnListsThatFail() {
        try (var proxy = new FaultProxy(OPERATOR.sandbox)) {
            proxy.injectFaults(call -> call.uri().matches(".*/(services|endpointslices|pods)\\?.*")
                    ? FaultProxy.Fault.SERVER_ERROR
                    : FaultProxy.Fault.NONE);
            Provider failing =
                    OPERATOR.newProvider("serving-failing").withOurPermissions().replica("a", proxy);
            InProcessOperator operator = failing.startInProcess();
            Lease lease = failing.deploy(aLease().withHost("failing.serving.example"));

            OPERATOR.expectServed(lease);
            OPERATOR.expect(failing, lease.host(), "Serving", "Unknown/ObjectNotRead");
            assertThat(OPERATOR.expect(failing, lease.host(), "Routed", "True")).endsWith("is up to date.");

            proxy.clearFaults();
            OPERATOR.expect(failing, lease.host(), "Serving", "True");
            operator.stop();
        }
    }

    @Test
    void aLostEndpointDoesNotEndTheBackoffOfARefusedWrite() {
        Workload workload = serving("backoff.serving.example");
        Lease lease = workload.lease();
        var refusing = new AtomicBoolean(true);
        try (var webhook = new Webhook(
                OPERATOR.sandbox,
                lease,
                "UPDATE",
                request -> refusing.get() ? Webhook.refusal(400, "not now") : Optional.empty())) {
            provider.sendManifest(lease.withOptions("{max_body_size: 5000}"));
            OPERATOR.expect(lease.host(), "Routed", "False/Refused");
            refusing.set(false);

            workload.crashLooping();

            OPERATOR.expect(lease.host(), "Serving", "False/NoReadyEndpoints");
            assertThat(Conditions.of(OPERATOR.binding(lease.host()), "Routed")).startsWith("False/Refused");
        }
    }
}
