package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.policy.PolicyRemedies;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Program;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.status.HostnameReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Staff block a hostname with a HostnamePolicy. */
class BlockIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("blocks");

    private static final AtomicInteger PROVIDERS = new AtomicInteger();
    private static final String REASON = "phishing report 1234";

    private final Kube kube = OPERATOR.kube;
    private final Provider provider =
            OPERATOR.newProvider("blocks-" + PROVIDERS.incrementAndGet()).withOurPermissions();
    private final String host = provider.namespace() + ".example";
    private final Lease lease = provider.deploy(aLease().withHost(host));

    @AfterEach
    void stop() {
        provider.close();
    }

    private void block() {
        OPERATOR.applyPolicy(provider, "case-77", "{hostnames: [%s], block: {reason: %s}}", host, REASON);
    }

    private void expectDown() {
        OPERATOR.expect(provider, host, "Routed", "False/Blocked");
        eventually(() ->
                assertThat(OPERATOR.sandbox.proxy().get(host, "/").status()).isEqualTo(404));
    }

    /** Closes the lease, and waits until the operator has seen the hostname in a new one. */
    private Lease redeploy() {
        kube.delete(provider.path("ProviderHost", host));
        Lease next = provider.deploy(aLease().of(Lease.OTHER_OWNER).withHost(host));
        OPERATOR.expectField(provider.path("HostnameBinding", host), "/spec/leaseNamespace", next.namespace());
        return next;
    }

    private List<String> routesCreated() {
        return provider.writes().stream()
                .filter(write -> write.startsWith("create ingresses"))
                .toList();
    }

    @Test
    void aBlockedSiteStaysDownAcrossARedeployAndARestartUntilThePolicyIsDeleted() {
        InProcessOperator operator = provider.startInProcess();
        OPERATOR.expectServed(lease);
        kube.patch(lease.path("Ingress"), "{metadata: {annotations: {hostname.akash.network/paused: 'true'}}}");
        List<String> before = Await.patiently().until(this::routesCreated, writes -> !writes.isEmpty());

        block();
        expectDown();
        redeploy();
        operator.stop();
        provider.startInProcess();
        Lease last = redeploy();

        expectDown();
        assertThat(routesCreated()).isEqualTo(before);
        kube.delete(provider.path("HostnamePolicy", "case-77"));
        OPERATOR.expectServed(last);
    }

    @Test
    void staffSeeWhoBlockedItAndWhyAndTheTenantDoesNot() {
        provider.startInProcess();
        OPERATOR.expect(provider, host, "Ready", "True");

        OPERATOR.applyPolicy(provider, "case-77", "{hostnames: [%s], block: {reason: %s, by: kim}}", host, REASON);

        eventually(() -> {
            JsonNode status = kube.get(provider.path("HostnameBinding", host)).path("status");
            assertThat(status.path("state").asText()).isEqualTo("Blocked");
            assertThat(status.path("history").toString()).contains("Blocked", REASON, "kim");
            JsonNode policy = kube.get(provider.path("HostnamePolicy", "case-77"));
            assertThat(policy.at("/status/hostnames").asInt()).isEqualTo(1);
            assertThat(Conditions.of(policy, "Accepted")).startsWith("True");
            assertThat(Conditions.of(policy, "Enforced")).startsWith("True");
            assertThat(kube.list(Kube.path("Event", lease.namespace(), "")).toString())
                    .contains("The provider has blocked " + host);
        });
        assertThat(kube.list(Kube.path("Event", lease.namespace(), "")).toString())
                .doesNotContain(REASON, "case-77", "kim");
        assertThat(provider.runInProcess("explain", host).out()).contains("case-77", REASON, "kim");
    }

    @Test
    void theOfferedCommandBlocksItEvenUnderSuspend() {
        InProcessOperator operator = provider.startInProcess();
        OPERATOR.expect(provider, host, "Ready", "True");
        String defaults = provider.path("HostnameOperator", "default");
        OPERATOR.expectObject(defaults);
        kube.patch(defaults, "{spec: {suspend: true}}");
        Await.patiently().until(() -> report(operator).config().suspended());

        paste(
                PolicyRemedies.block(
                                report(operator).hostname(), report(operator).policy(), provider.namespace())
                        .orElseThrow()
                        .line(),
                "kim");

        expectDown();
        assertThat(OPERATOR.expect(provider, host, "Routed", "False/Blocked")).contains("Blocked by kim.");
    }

    @Test
    void anyReasonSurvivesTheShellAndASecondBlockKeepsTheFirst() throws IOException {
        InProcessOperator operator = provider.startInProcess();
        OPERATOR.expect(provider, host, "Ready", "True");
        String offered = PolicyRemedies.block(
                        report(operator).hostname(), report(operator).policy(), provider.namespace())
                .orElseThrow()
                .line();
        String recipe = Files.readString(Path.of("docs/policies.md"))
                .replaceFirst("(?s).*?### An abuse report.*?```sh\n(.*?)\nhostname-operator explain.*", "$1")
                .replace("shop.example.com", host)
                .replace("-n lease", "-n " + provider.namespace());
        String first = "customer's page: $HOME `id` \\n #1";
        String second = "report \"77\", {100%}";

        paste(offered.replace("abuse report", first), "kim");
        paste(recipe.replace("abuse report 1234", second), "o'neil");

        expectDown();
        assertThat(kube.list(provider.path("HostnamePolicy", "")))
                .map(policy -> policy.at("/spec/block/by").asText() + ": "
                        + policy.at("/spec/block/reason").asText())
                .containsExactlyInAnyOrder("kim: " + first, "o'neil: " + second);
    }

    private static HostnameReport report(InProcessOperator operator) {
        return Await.patiently()
                .until(() -> operator.overview().hostnames(), all -> !all.isEmpty())
                .get(0)
                .report();
    }

    private static void paste(String line, String user) {
        Command.of("sh", "-c", line)
                .with("PATH", Path.of(Program.KUBECTL.path()).getParent() + ":" + System.getenv("PATH"))
                .with("KUBECONFIG", OPERATOR.sandbox.adminConfig().toString())
                .with(
                        "KUBECACHEDIR",
                        OPERATOR.sandbox.folder().resolve("kubectl").toString())
                .with("USER", user)
                .run()
                .checked();
    }

    @Test
    void aBlockLastsAfterARestartWithoutThePermissionToReadPolicies() {
        block();
        InProcessOperator operator = provider.startInProcess();
        expectDown();
        operator.stop();

        provider.withoutPermissionsFor("hostnamepolicies");
        eventually(() -> assertThat(provider.runInProcess("plan").out()).contains("may not list hostnamepolicies"));
        provider.startInProcess();
        redeploy();

        expectDown();
        assertThat(routesCreated()).isEmpty();
    }

    @Test
    void nothingIsRoutedAtAStartUntilThePoliciesHaveBeenListed() {
        block();
        try (var proxy = new FaultProxy(OPERATOR.sandbox)) {
            var failures = new AtomicInteger();
            proxy.injectFaults(call -> call.uri().contains("/hostnamepolicies?") && failures.incrementAndGet() <= 6
                    ? FaultProxy.Fault.SERVER_ERROR
                    : FaultProxy.Fault.NONE);

            provider.replica("only", proxy).startInProcess();

            expectDown();
            assertThat(failures).hasValueGreaterThan(6);
            assertThat(routesCreated()).isEmpty();
        }
    }
}
