package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests what the operator does after a start, on a cluster that has no garbage collector to help it. */
class RestartIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "restart",
            sandbox -> sandbox.with(Definitions.AKASH, Definitions.GATEWAY_API, Definitions.NGINX, Definitions.OURS));

    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void createIngressClass() {
        OPERATOR.sandbox.createIngressClass();
    }

    @Test
    void changesWhileTheOperatorWasDownAreAppliedAndNothingElseIsWritten() {
        Provider provider = OPERATOR.newProvider("catch-up").withOurPermissions();
        Lease kept = provider.deploy(aLease().withHost("kept.example"));
        Lease broken = provider.declare(aLease().withHost("broken.example"));
        Lease closed = provider.deploy(aLease().withHost("closed.example"));
        InProcessOperator first = provider.startInProcess("--retry-delay", "100ms");
        OPERATOR.expect(provider, kept.host(), "Ready", "True");
        OPERATOR.expect(provider, closed.host(), "Ready", "True");
        OPERATOR.expectField(provider.path("HostnameBinding", broken.host()), "/status/state", "Failed");
        OPERATOR.expectField(provider.path("HostnameOperator", "default"), "/metadata/name", "default");
        first.stop();
        int before = provider.writes().size();

        kube.delete(provider.path("ProviderHost", closed.host()));
        kube.delete(provider.path("Manifest", closed.namespace()));
        provider.startInProcess("--prune-interval", "1s");

        OPERATOR.expectGone(closed.path("Ingress"));
        OPERATOR.expectGone(provider.path("HostnameBinding", closed.host()));
        assertThat(provider.writes().stream().skip(before))
                .isNotEmpty()
                .allMatch(write -> write.contains("/closed.example") || write.contains("hostnameoperators/status"));
    }

    @Test
    void aRouteIsDeletedOnlyAfterALiveReadConfirmsTheCache() {
        Provider provider = OPERATOR.newProvider("unconfirmed").withOurPermissions();
        Lease lease = provider.deploy(aLease().withHost("unconfirmed.example"));
        provider.startInProcess("--retry-delay", "200ms");
        OPERATOR.expect(provider, lease.host(), "Ready", "True");
        JsonNode watchOnly = Provider.ourRules("manifestNamespace");
        assertThat(watchOnly.at("/0/resources/0").asText()).isEqualTo("providerhosts");
        ((ObjectNode) watchOnly.get(0)).putArray("verbs").add("watch");
        provider.grant("Role", "manifests", watchOnly);
        try {
            kube.delete(provider.path("ProviderHost", lease.host()));

            eventually(() -> assertThat(kube.get(provider.path("HostnameBinding", lease.host()))
                            .at("/status/message")
                            .asText())
                    .contains("cannot list"));
            assertThat(kube.exists(lease.path("Ingress"))).isTrue();
        } finally {
            provider.withOurPermissions();
        }
        OPERATOR.expectGone(provider.path("HostnameBinding", lease.host()));
        assertThat(kube.exists(lease.path("Ingress"))).isFalse();
    }

    @Test
    void aWrongManifestNamespaceDeletesNothing() {
        Provider provider = OPERATOR.newProvider("intended").withOurPermissions();
        Lease lease = provider.deploy(aLease().withHost("innocent.example"));
        kube.put(lease.routeOfTheGoOperator("Ingress"));
        try (var mistaken = new Provider(OPERATOR.sandbox, "mistyped")) {
            Lease sentinel = mistaken.sendManifest(mistaken.startWorkload(aLease().withHost("sentinel.example")));
            kube.put(sentinel.routeOfTheGoOperator("Ingress"));
            mistaken.withOurPermissions().startInProcess();

            OPERATOR.expectGone(sentinel.path("Ingress"));
            eventually(() -> assertThat(mistaken.writes())
                    .filteredOn(write -> write.startsWith("delete"))
                    .hasSize(1));
        }
        provider.startInProcess();
        OPERATOR.expect(provider, lease.host(), "Ready", "True");
        assertThat(provider.writes())
                .as("the Go operator's route is adopted as it is")
                .noneMatch(write -> write.contains(" ingresses "));
    }

    @Test
    void aKillBetweenARouteAndItsFilterLeavesAValidRouteAndTheFilterFollows() {
        Provider provider = OPERATOR.newProvider("killed").withOurPermissions();
        Lease lease = provider.deploy(
                aLease().withHost("half.example").withOptions("{max_body_size: 1048576, next_tries: 7}"));
        // The quota stops the operator after it has written the route, and before it has written the filter.
        String quota = Kube.path(kube.put(
                "{apiVersion: v1, kind: ResourceQuota, metadata: {name: none, namespace: '%s'}, spec: {hard: {%s: 0}}}",
                lease.namespace(), "count/snippetsfilters.gateway.nginx.org"));
        kube.patch(
                quota + "/status",
                "{status: {hard: {%s: 0}, used: {%1$s: 0}}}",
                "count/snippetsfilters.gateway.nginx.org");
        OPERATOR.sandbox.createGateway("killed", "nginx");
        String[] flags = {"--ingress-mode=gateway-api", "--gateway-provider=nginx", "--gateway-name=killed"};
        InProcessOperator first = provider.startInProcess(flags);
        assertThat(OPERATOR.expect(provider, lease.host(), "OptionsEnforced", "False/Unsupported"))
                .contains("next_tries", "quota");
        first.kill();

        JsonNode rule = kube.get(lease.path("HTTPRoute")).at("/spec/rules/0");
        assertThat(rule.at("/backendRefs/0/name").asText()).isEqualTo("web");
        assertThat(rule.has("filters")).isFalse();

        kube.delete(quota);
        provider.startInProcess(flags);
        OPERATOR.expectField(lease.path("SnippetsFilter"), "/spec/snippets/0/value", "proxy_next_upstream_tries 7;\n");
    }
}
