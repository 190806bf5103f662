package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** How the commands treat HostnamePolicies. No operator runs. */
class PolicyCommandsIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("policy-commands");

    private static final AtomicInteger PROVIDERS = new AtomicInteger();

    private final Kube kube = OPERATOR.kube;
    private final Provider provider = OPERATOR.newProvider("policy-commands-" + PROVIDERS.incrementAndGet())
            .withOurPermissions();
    private final String host = provider.namespace() + ".example";
    private final Lease lease = provider.deploy(aLease().withHost(host));

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        provider.close();
    }

    private Command.Result planAsStaff(String spec, String output) throws IOException {
        Path file = Files.writeString(folder.resolve("policy.yaml"), """
                apiVersion: hostname.akash.network/v1alpha1
                kind: HostnamePolicy
                metadata: {name: draft}
                spec: {%s}
                """.formatted(spec));
        return InProcessCommand.run(
                "plan",
                "--filename=" + file,
                "--namespace=" + provider.namespace(),
                "--output=" + output,
                "--kubeconfig=" + OPERATOR.sandbox.adminConfig(),
                "--k8s-manifest-ns=" + provider.namespace());
    }

    @Test
    void planShowsWhatAPolicyInAFileWouldChangeAndWhichPolicySetsEachValue() throws IOException {
        kube.put(lease.routeOfTheGoOperator("Ingress"));
        OPERATOR.applyPolicy(provider, "wide", "{domains: [example], options: {read_timeout: 7000, next_tries: 7}}");

        Command.Result result = planAsStaff("hostnames: [" + host + "], options: {read_timeout: 600000}", "text");

        assertThat(result.out())
                .containsPattern("\\+ .*proxy-read-timeout.*600")
                .contains("HostnamePolicy draft sets options.read_timeout to 600000 ms for " + host + ".")
                .contains("HostnamePolicy wide sets options.next_tries to 7 for " + host + ".");
        assertThat(kube.exists(provider.path("HostnamePolicy", "draft"))).isFalse();
    }

    @Test
    void planShowsTheRoutesThatABlockInAFileWouldDelete() throws IOException {
        kube.put(lease.routeOfTheGoOperator("Ingress"));
        kube.patch(lease.path("Ingress"), "{metadata: {annotations: {nginx.ingress.kubernetes.io/limit-rps: '5'}}}");

        JsonNode plan = Yaml.json(planAsStaff("owners: [" + Lease.OWNER + "], block: {reason: abuse}", "json")
                .out());

        assertThat(plan.at("/changes/0/action").asText()).isEqualTo("delete");
        assertThat(plan.at("/changes/0/why").asText()).contains("HostnamePolicy draft blocks", "limit-rps");
        assertThat(plan.at("/policies/0/hostnames/0").asText()).isEqualTo(host);
        assertThat(kube.exists(lease.path("Ingress"))).isTrue();
    }

    @Test
    void planNamesAMistakeInAFile() throws IOException {
        assertThat(planAsStaff("hostnames: [a.example], allowFrom: [10.0.0.0/33]", "text")
                        .output())
                .contains("is invalid", "spec.allowFrom[0]");
        assertThat(planAsStaff("owners: [" + Lease.OWNER.replace("27", "28") + "]", "text")
                        .out())
                .contains("is not accepted", "spec.owners[0]");
        assertThat(planAsStaff("hostnames: [typo.example], block: {reason: abuse}", "text")
                        .out())
                .contains("draft sets no value for any hostname");
    }

    @Test
    void explainShowsWhichPolicySetsEachValue() {
        OPERATOR.applyPolicy(provider, "wide", "{domains: [example], options: {read_timeout: 7000, next_tries: 7}}");
        OPERATOR.applyPolicy(provider, "narrow", "{hostnames: [%s], options: {read_timeout: 9000}}", host);

        assertThat(provider.runInProcess("explain", host).out())
                .contains("options.read_timeout is 9000 ms, set by HostnamePolicy narrow.")
                .contains("options.next_tries is 7, set by HostnamePolicy wide.");
    }

    @Test
    void releaseStopsBeforeABlockOrAnAllowListLapses() {
        OPERATOR.applyPolicy(provider, "abuse", "{hostnames: [%s], block: {reason: abuse}}", host);
        OPERATOR.applyPolicy(provider, "office", "{hostnames: [later.example], allowFrom: [203.0.113.0/24]}");

        Command.Result refused = provider.runInProcess("release", "--leader-elect=false");

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.output())
                .contains(host + " would lose its block by HostnamePolicy abuse")
                .contains("The allow-list of HostnamePolicy office will lapse under the Go operator")
                .contains("--accept-loss");
    }

    @Test
    void releaseLeavesAnAllowListsObjectInPlaceAndSaysHowToDeleteIt() {
        OPERATOR.applyPolicy(provider, "office", "{hostnames: [%s], allowFrom: [203.0.113.0/24]}", host);
        kube.put(lease.routeOfTheGoOperator("HTTPRoute"));
        String filter = Kube.path("SnippetsFilter", lease.namespace(), host + "-policy");
        kube.put(
                "{apiVersion: gateway.nginx.org/v1alpha1, kind: SnippetsFilter, metadata: {name: %s-policy, "
                        + "namespace: '%s', annotations: {hostname.akash.network/policy-for: %1$s}, labels: %s}, "
                        + "spec: {snippets: [{context: http.server.location, value: 'deny all;'}]}}",
                host, lease.namespace(), Yaml.MAPPER.valueToTree(lease.id().labels()));

        String out = provider.runInProcess("release", "--leader-elect=false", "--accept-loss")
                .checked();

        assertThat(out).contains("would lose its allow-list", "delete snippetsfilter " + host + "-policy");
        assertThat(kube.exists(filter)).isTrue();
    }

    @Test
    void releaseStopsIfItMayNotListPolicies() {
        provider.withoutPermissionsFor("hostnamepolicies");

        eventually(() -> assertThat(
                        provider.runInProcess("release", "--leader-elect=false").output())
                .contains("You may not list HostnamePolicies", "Nothing was changed"));
    }

    @Test
    void migrateGatewayCreatesNoRouteIfItCannotSeeTheBlocks() {
        OPERATOR.applyPolicy(provider, "abuse", "{hostnames: [%s], block: {reason: abuse}}", host);
        provider.withoutPermissionsFor("hostnamepolicies");
        eventually(() -> assertThat(provider.runInProcess("plan").out()).contains("You may not list hostnamepolicies"));

        provider.runInProcess("migrate", "gateway", "--to=envoy", "--wait=0").checked();

        assertThat(kube.exists(lease.path("HTTPRoute"))).isFalse();
    }

    @Test
    void migrateGatewayCreatesNoRouteForABlockedHostnameAndKeepsAPolicysOptions() {
        Lease slow = provider.deploy(aLease().withHost("slow." + host));
        OPERATOR.applyPolicy(provider, "abuse", "{hostnames: [%s], block: {reason: abuse}}", host);
        OPERATOR.applyPolicy(provider, "slow", "{hostnames: [%s], options: {read_timeout: 777000}}", slow.host());

        Command.Result result = provider.runInProcess("migrate", "gateway", "--to=envoy", "--wait=0");

        assertThat(result.out()).contains("migrated:     1", "failed:       0");
        assertThat(kube.exists(lease.path("HTTPRoute"))).isFalse();
        assertThat(kube.list(Kube.path("BackendTrafficPolicy", slow.namespace(), ""))
                        .toString())
                .containsAnyOf("777s", "12m57s");
    }
}
