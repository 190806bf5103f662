package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Sandbox;
import hostnameoperator.sandbox.Visitor;
import hostnameoperator.sandbox.Web;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a HostnamePolicy, or a tenant's setting, does to real requests. Each proxy has a class that implements this. */
public interface PolicyTraffic {
    String OFFICE = "127.0.0.2";
    String ALLOW_THE_OFFICE = "allowFrom: ['127.0.0.2/32', '2001:db8::/32']";

    Sandbox sandbox();

    Provider provider();

    Web proxy();

    /** Starts the lease's workload, and declares its hostname. */
    void deploy(Lease lease);

    @Test
    default void aRefusedAddressIsNeverServedWhileTheRouteIsCreatedOrMoved() {
        String hostname = "office.policy.example";
        applyPolicy(hostname, ALLOW_THE_OFFICE);

        expectOnlyTheOfficeToBeServed(aLease().withHost(hostname), aLease().withHost(hostname));
    }

    @Test
    default void aTenantsAllowListLeavesNoOpenMomentWhenItArrivesWithANewLease() {
        String hostname = "private.tenant.example";
        Lease second = aLease().withHost(hostname).withSettings("ALLOW_FROM=\"2001:db8::1, " + OFFICE + "\"");

        expectOnlyTheOfficeToBeServed(aLease().withHost(hostname).withSettings("ALLOW_FROM=" + OFFICE), second);

        expectEvent(second, "Normal", "In force: ALLOW_FROM is 2001:db8::1/128, 127.0.0.2/32.");
    }

    private void expectOnlyTheOfficeToBeServed(Lease first, Lease second) {
        var office = new Visitor(proxy(), OFFICE);
        var stranger = new Visitor(proxy(), "127.0.0.3");

        Set<String> answers = ConcurrentHashMap.newKeySet();
        ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
        try {
            Future<?> requests = thread.scheduleWithFixedDelay(
                    () -> answers.add(stranger.get(first.host())), 0, 5, TimeUnit.MILLISECONDS);
            eventually(() -> assertThat(answers).contains("404"));

            for (Lease lease : List.of(first, second)) {
                deploy(lease);
                eventually(() -> assertThat(office.get(lease.host())).isEqualTo(lease.greeting()));
                answers.remove("403");
                eventually(() -> assertThat(answers).contains("403"));
            }
            eventually(() -> assertThat(List.of(first.path("Ingress"), first.path("HTTPRoute")))
                    .noneMatch(sandbox().kube()::exists));

            assertThat(requests).isNotDone();
            assertThat(answers).noneMatch(answer -> answer.startsWith("Hello"));
        } finally {
            thread.shutdownNow();
        }
    }

    @Test
    default void anAllowListComesToALiveSiteAndGoesWithItsPolicy() {
        Lease lease = aLease().withHost("live.policy.example");
        var stranger = new Visitor(proxy(), "127.0.0.3");
        deploy(lease);
        eventually(() -> assertThat(stranger.get(lease.host())).isEqualTo(lease.greeting()));

        String policy = applyPolicy(lease.host(), ALLOW_THE_OFFICE);

        eventually(() -> assertThat(stranger.get(lease.host())).isEqualTo("403"));
        expectEnforced(lease);
        eventually(
                () -> assertThat(new Visitor(proxy(), OFFICE).get(lease.host())).isEqualTo(lease.greeting()));
        assertThat(proxy().with("X-Forwarded-For", OFFICE)
                        .get(lease.host(), "/")
                        .status())
                .isEqualTo(403);

        sandbox().kube().delete(policy);
        eventually(() -> assertThat(stranger.get(lease.host())).isEqualTo(lease.greeting()));
    }

    @Test
    default void aPreflightPassesOnlyForTheListedOrigins() {
        Lease lease = aLease().withHost("api.policy.example");
        var browser = new Visitor(proxy(), OFFICE);
        applyPolicy(lease.host(), "cors: {allowOrigins: ['https://app.example.com'], allowCredentials: true}");

        deploy(lease);

        eventually(() -> {
            Web.Answer answer = browser.preflight(lease.host(), "https://app.example.com");
            assertThat(answer.status()).isIn(200, 204);
            assertThat(answer.headers().get("Access-Control-Allow-Origin")).isEqualTo("https://app.example.com");
            assertThat(answer.headers().get("Access-Control-Allow-Methods")).contains("PUT");
            assertThat(answer.headers().get("Access-Control-Allow-Headers")).contains("Authorization");
            assertThat(answer.headers().get("Access-Control-Allow-Credentials")).isEqualTo("true");
        });
        assertThat(browser.preflight(lease.host(), "https://app.example.com.evil.example")
                        .headers()
                        .get("Access-Control-Allow-Origin"))
                .isNull();
        expectEnforced(lease);
    }

    @Test
    default void aDeniedAddressIsRefusedThoughTheTenantAllowsIt() {
        Lease lease = aLease().withHost("denied.policy.example").withSettings("ALLOW_FROM=127.0.0.0/29");
        var abuser = new Visitor(proxy(), "127.0.0.3");
        var office = new Visitor(proxy(), OFFICE);
        deploy(lease);
        eventually(() -> assertThat(abuser.get(lease.host())).isEqualTo(lease.greeting()));

        applyPolicy(lease.host(), "denyFrom: [127.0.0.3/32]");

        eventually(() -> assertThat(abuser.get(lease.host())).isEqualTo("403"));
        expectEnforced(lease);
        eventually(() -> assertThat(office.get(lease.host())).isEqualTo(lease.greeting()));
        var outsider = new Visitor(proxy(), "127.0.0.9");
        assertThat(outsider.get(lease.host())).isEqualTo("403");

        provider().sendManifest(lease.withSettings());

        eventually(() -> assertThat(outsider.get(lease.host())).isEqualTo(lease.greeting()));
        assertThat(abuser.get(lease.host())).isEqualTo("403");
    }

    @Test
    default void aFloodGets429AndAnotherSiteDoesNot() {
        Lease flooded = aLease().withHost("flooded.policy.example").withSettings("RATE_LIMIT=1000");
        Lease other = aLease().withHost("quiet.policy.example");
        var visitor = new Visitor(proxy(), OFFICE);
        List.of(flooded, other).forEach(lease -> {
            deploy(lease);
            eventually(() -> assertThat(visitor.get(lease.host())).isEqualTo(lease.greeting()));
        });

        applyPolicy(flooded.host(), "rateLimit: {requestsPerSecond: 1}");

        eventually(() -> assertThat(
                        Stream.generate(() -> visitor.get(flooded.host())).limit(20))
                .contains("429"));
        assertThat(Stream.generate(() -> visitor.get(other.host())).limit(20)).containsOnly(other.greeting());
        eventually(() -> assertThat(visitor.get(flooded.host())).isEqualTo(flooded.greeting()));
        expectEnforced(flooded);
        expectEvent(flooded, "Warning", "the provider has set a lower limit");
    }

    @Test
    default void anAllowListThatCannotBeReadServesNobodyUntilTheTenantCorrectsIt() {
        Lease lease = aLease().withHost("typo.tenant.example");
        var office = new Visitor(proxy(), OFFICE);
        deploy(lease);
        eventually(() -> assertThat(office.get(lease.host())).isEqualTo(lease.greeting()));

        provider().sendManifest(lease.withSettings("ALLOW_FROM=" + OFFICE + "," + Lease.SECRET));

        eventually(() -> assertThat(office.get(lease.host())).isEqualTo("404"));
        expectEvent(lease, "Warning", "HOSTNAME_OPERATOR_ALLOW_FROM has an entry, number 2, that is not an address");
        assertThat(provider().log() + events(lease)).doesNotContain(Lease.SECRET);

        provider().sendManifest(lease.withSettings("ALLOW_FROM=" + OFFICE));

        eventually(() -> assertThat(office.get(lease.host())).isEqualTo(lease.greeting()));
        assertThat(new Visitor(proxy(), "127.0.0.3").get(lease.host())).isEqualTo("403");
    }

    private void expectEvent(Lease lease, String type, String text) {
        eventually(() -> assertThat(events(lease)).anyMatch(event -> event.startsWith(type) && event.contains(text)));
    }

    private List<String> events(Lease lease) {
        return sandbox().kube().list(Kube.path("Event", lease.namespace(), "")).stream()
                .map(event -> event.path("type").asText() + " "
                        + event.path("message").asText())
                .toList();
    }

    /** The backend is the sandbox's etcd, which is a real gRPC server without TLS. */
    default void expectAGrpcCallToBeAnswered() {
        Lease lease = aLease().withHost("grpc.policy.example");
        sandbox().createNamespace(lease.namespace());
        lease.workload(URI.create(sandbox().etcd().url()).getPort())
                .forEach(sandbox().kube()::put);
        applyPolicy(lease.host(), "backendProtocol: h2c");

        provider().declare(provider().sendManifest(lease));

        String serving = "grpc-status 0: 00000000020801";
        eventually(() -> assertThat(new Visitor(proxy(), OFFICE).checkGrpcHealth(lease.host()))
                .isEqualTo(serving));
        expectEnforced(lease);
    }

    /** Returns the policy's path once the operator has seen it. */
    default String applyPolicy(String hostname, String fields) {
        Kube kube = sandbox().kube();
        String path = Kube.path(kube.put(
                "{apiVersion: hostname.akash.network/v1alpha1, kind: HostnamePolicy, "
                        + "metadata: {name: %s, namespace: %s}, spec: {hostnames: [%1$s], %3$s}}",
                hostname, provider().namespace(), fields));
        eventually(() -> assertThat(Conditions.of(kube.get(path), "Accepted")).startsWith("True"));
        return path;
    }

    private void expectEnforced(Lease lease) {
        eventually(() -> assertThat(Conditions.of(
                        sandbox().kube().get(provider().path("HostnamePolicy", lease.host())), "Enforced"))
                .startsWith("True"));
        eventually(() -> assertThat(Conditions.of(
                        sandbox().kube().get(provider().path("HostnameBinding", lease.host())), "Ready"))
                .startsWith("True"));
    }
}
