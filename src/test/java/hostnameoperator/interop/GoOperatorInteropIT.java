package hostnameoperator.interop;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.SteadyRequests;
import hostnameoperator.sandbox.Web;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Follows docs/install.md from Akash's real Go operator to ours and back. Traefik serves the Ingresses, and the real
 * NGINX Gateway Fabric serves the HTTPRoutes.
 */
@Execution(ExecutionMode.SAME_THREAD)
class GoOperatorInteropIT {
    private static final String GO_NAMESPACE = "akash-services";
    private static final String SDL_DEFAULTS = """
            {max_body_size: 1048576, read_timeout: 60000, send_timeout: 60000, next_tries: 3, next_timeout: 0,
             next_cases: [error, timeout]}""";
    private static final String LIMITS = """
            {max_body_size: 2048, read_timeout: 1500, send_timeout: 30000, next_tries: 3, next_timeout: 0,
             next_cases: [error, timeout]}""";
    private static final String RETRIES = """
            {max_body_size: 104857600, read_timeout: 60000, send_timeout: 60000, next_tries: 5, next_timeout: 2500,
             next_cases: [error, '503']}""";

    private static Sandbox sandbox;
    private static Kube kube;
    private static NginxGatewayFabric gateway;
    private static Workloads workloads;

    enum Mode {
        INGRESS("ingress", "Ingress"),
        GATEWAY_API("gateway-api", "HTTPRoute");

        final String flag;
        final String kind;

        Mode(String flag, String kind) {
            this.flag = flag;
            this.kind = kind;
        }

        Web proxy() {
            return this == INGRESS ? sandbox.proxy() : NginxGatewayFabric.HTTP;
        }
    }

    @BeforeAll
    static void start() {
        PrivateNetwork.require();
        sandbox = new Sandbox();
        // The Go operator watches with no resource version, and crashes if that watch fails.
        sandbox.etcd().reportProgressOften();
        sandbox.start().with(Definitions.OURS);
        kube = sandbox.kube();
        Stream.of("akash", "gateway-api").forEach(project -> InteropFolder.installCrds(kube, project));
        sandbox.withProxy();
        gateway = new NginxGatewayFabric(sandbox);
        workloads = new Workloads(sandbox);
        // The chart gives the Go operator its service account and its role.
        sandbox.helm("install", "--create-namespace", "operator", "src/test/resources/stock-chart")
                .run()
                .checked();
    }

    @AfterAll
    static void stop() {
        Stream.ofNullable(sandbox).forEach(started -> InteropLogs.save(started, "go"));
        Stream.ofNullable(workloads).forEach(Workloads::close);
        Stream.ofNullable(sandbox).forEach(Sandbox::close);
    }

    @ParameterizedTest
    @EnumSource
    void weAdoptItsRoutesAndItTakesOursBackWithNoFailedRequest(Mode mode) {
        var provider = new Provider(sandbox, mode.flag).withOurPermissions();
        Daemon go = startGoOperator(mode, new Web(Ports.free()));
        List<Lease> adopted = Stream.of("{}", SDL_DEFAULTS, LIMITS, RETRIES)
                .map(options -> deploy(mode, provider, options))
                .toList();
        expectTheFixtureToMatch(mode, adopted.get(0));

        try (provider;
                var requests = new SteadyRequests(mode.proxy(), hosts(adopted))) {
            go.stop();
            provider.start("--ingress-mode=" + mode.flag);
            adopted.forEach(lease -> expectInForce(provider, lease));
            Lease ours = deploy(mode, provider, RETRIES);
            expectInForce(provider, ours);
            expectNoNeedlessWrite(mode, provider, adopted, ours);

            try (var moreRequests = new SteadyRequests(mode.proxy(), ours.hosts())) {
                provider.operator().stop();
                provider.command("release", "--rollback", "--accept-loss").run().checked();
                expectTakenBack(
                        mode, Stream.concat(adopted.stream(), Stream.of(ours)).toList());
                assertThat(moreRequests.failures()).isEmpty();
            }

            kube.delete(provider.path("ProviderHost", ours.host()));
            Await.patiently().until(() -> !kube.exists(ours.path(mode.kind)));
            assertThat(requests.failures()).isEmpty();
            assertThat(gateway.failedReloads()).isEmpty();
        }
    }

    private static Daemon startGoOperator(Mode mode, Web web) {
        String kubeconfig = sandbox.kubeconfig("go", sandbox.token(GO_NAMESPACE, Provider.ACCOUNT))
                .toString();
        Command command = Command.of(InteropFolder.program("provider-services"), "operator", "hostname")
                .plus("--kubeconfig=" + kubeconfig, "--k8s-manifest-ns=" + mode.flag, "--ingress-mode=" + mode.flag)
                .plus("--rest-address=127.0.0.1", "--rest-port=" + web.port(), "--web-refresh-interval=200ms")
                .with("HOME", sandbox.folder().toString());
        return sandbox.run("go-operator-" + web.port(), command)
                .until(() -> web.get("/health").status() == 200);
    }

    private static Lease deploy(Mode mode, Provider provider, String options) {
        Lease lease = aLease().withOptions(options);
        workloads.start(lease.withHost("site-" + lease.id().dseq() + ".example"), 1);
        provider.declare(provider.sendManifest(lease));
        eventually(
                () -> assertThat(mode.proxy().get(lease.host(), "/").summary()).isEqualTo(lease.greeting()));
        return lease;
    }

    private static List<String> hosts(List<Lease> leases) {
        return leases.stream().map(Lease::host).toList();
    }

    /** The ordinary tests use this fixture in place of the Go operator. */
    private static void expectTheFixtureToMatch(Mode mode, Lease lease) {
        var fixture = lease.routeOfTheGoOperator(mode.kind);
        fixture.withObject("/metadata").put("name", "fixture");
        JsonNode stored = kube.send("POST", Kube.path(mode.kind, lease.namespace(), "") + "?dryRun=All", fixture);
        JsonNode real = kube.get(lease.path(mode.kind));
        Stream.of("/metadata/labels", "/metadata/annotations", "/spec")
                .forEach(field -> assertThat(stored.at(field)).as(field).isEqualTo(real.at(field)));
    }

    private static void expectInForce(Provider provider, Lease lease) {
        Stream.of("Ready", "OptionsEnforced")
                .forEach(type -> eventually(() -> assertThat(
                                Conditions.of(kube.get(provider.path("HostnameBinding", lease.host())), type))
                        .as("%s of %s", type, lease.host())
                        .startsWith("True")));
    }

    /**
     * NGINX Gateway Fabric ignores the Go operator's annotations. So there, options need policies, and retries need a
     * filter and one update that makes the route refer to it.
     */
    private static void expectNoNeedlessWrite(Mode mode, Provider provider, List<Lease> adopted, Lease ours) {
        List<String> needed = mode == Mode.INGRESS
                ? List.of()
                : List.of(
                        write("create clientsettingspolicies", adopted.get(2)),
                        write("create proxysettingspolicies", adopted.get(2)),
                        write("create clientsettingspolicies", adopted.get(3)),
                        write("create snippetsfilters", adopted.get(3)),
                        write("update httproutes", adopted.get(3)));
        assertThat(provider.writes())
                .filteredOn(write -> !write.contains(" hostname") && !write.contains(ours.namespace()))
                // An update conflicts if the Gateway's controller has just written the status, and changes nothing.
                .filteredOn(write -> !write.matches("update .* 409"))
                .map(write -> write.replaceFirst(" 20[01]$", ""))
                .containsExactlyInAnyOrderElementsOf(needed);
    }

    private static String write(String request, Lease lease) {
        return request + " " + lease.namespace() + "/" + lease.host();
    }

    private static void expectTakenBack(Mode mode, List<Lease> leases) {
        int earlier = sandbox.requestsOf(GO_NAMESPACE, Provider.ACCOUNT).size();
        var web = new Web(Ports.free());
        startGoOperator(mode, web);

        eventually(() -> assertThat(sandbox.requestsOf(GO_NAMESPACE, Provider.ACCOUNT).stream()
                        .skip(earlier)
                        .filter(request -> request.path("verb").asText().equals("update"))
                        .filter(request -> request.at("/responseStatus/code").asInt() == 200)
                        .map(request -> request.at("/objectRef/name").asText()))
                .containsAll(hosts(leases)));
        eventually(() -> assertThat(web.get("/managed-hostnames").body()).contains(hosts(leases)));
        leases.forEach(lease -> {
            assertThat(mode.proxy().get(lease.host(), "/").summary()).isEqualTo(lease.greeting());
            // A directive that we left behind would be repeated by a Go operator that writes filters.
            eventually(() -> assertThat(gateway.nginx().directivesFrom(lease.namespace()))
                    .isEmpty());
        });
    }
}
