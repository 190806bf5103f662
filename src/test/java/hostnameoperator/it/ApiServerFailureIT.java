package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.sandbox.Await;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.FaultProxy;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Ports;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Web;
import hostnameoperator.sandbox.Yaml;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Tests failures of the API server and of etcd. They affect the whole cluster, so they run one at a time. */
@Execution(ExecutionMode.SAME_THREAD)
class ApiServerFailureIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "outage", sandbox -> sandbox.with(Definitions.AKASH, Definitions.NGINX, Definitions.OURS));

    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void createIngressClass() {
        OPERATOR.sandbox.createIngressClass();
    }

    @AfterEach
    void stopThePackagedOperator() {
        OPERATOR.provider.close();
    }

    @Test
    void thePackagedOperatorWaitsForTheApiServerAndStaysHealthyDuringAnOutage() {
        Provider provider = OPERATOR.provider.withOurPermissions();
        OPERATOR.sandbox.killApiServer();
        Web web = provider.web();
        provider.launch(provider.command("--listen", "127.0.0.1:" + web.port()))
                .until(() -> web.get("/health/live").status() == 200
                        && web.get("/version").status() == 200);
        assertThat(web.get("/health").status()).isEqualTo(503);
        assertThat(web.get("/health/ready").status()).isEqualTo(503);
        assertThat(web.get("/managed-hostnames").status()).isEqualTo(204);
        assertThat(web.get("/ignore-list").status()).isEqualTo(204);
        assertThat(web.get("/?query=a.example").body())
                .contains("<title>The operator is starting")
                .doesNotContain("No hostname matches");
        assertThat(web.get("/hostnames/a.example").body()).contains("The operator is starting");

        OPERATOR.sandbox.startApiServer();
        provider.operator().until(() -> web.get("/health").status() == 200);

        OPERATOR.sandbox.killApiServer();
        eventually(() -> assertThat(web.get("/").body())
                .contains("<title>The API server is unreachable", "API server has been unreachable")
                .doesNotContain("Live from the cluster"));
        assertThat(web.get("/health").status()).isEqualTo(200);
        OPERATOR.sandbox.startApiServer();
        eventually(() -> assertThat(web.get("/").body()).contains("Live from the cluster"));
        OPERATOR.checkStatusesOf("HostnameBinding");
        OPERATOR.checkStatusesOf("HostnameOperator");
        awaitCrds();
        OPERATOR.expect(
                provider.deploy(aLease().withHost("after-outage.example")).host(), "Ready", "True");
    }

    @Test
    void aKindThatTheApiServerFailsToListDelaysNoRoute() {
        // A filter is stored in a second version. Listing it then needs a conversion webhook, which is down.
        String crd = Kube.path("CustomResourceDefinition", "", "snippetsfilters.gateway.nginx.org");
        Definitions.awaitServed(kube, kube.edit(crd, extended -> {
            ObjectNode first = extended.withObject("/spec/versions/0");
            extended.withArray("/spec/versions").add(first.deepCopy().put("name", "v2"));
            first.put("storage", false);
        }));
        JsonNode filter = kube.send(
                "POST",
                "/apis/gateway.nginx.org/v2/namespaces/default/snippetsfilters",
                Yaml.object("{apiVersion: gateway.nginx.org/v2, kind: SnippetsFilter, metadata: {name: "
                        + "unreadable}, spec: {snippets: [{context: http, value: '#'}]}}"));
        kube.patch(
                crd,
                "{spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], "
                        + "clientConfig: {url: 'https://127.0.0.1:%d/'}}}}}",
                Ports.free());
        try (Provider provider = OPERATOR.newProvider("unlistable").withOurPermissions()) {
            provider.startInProcess();

            OPERATOR.expect(
                    provider,
                    provider.deploy(aLease().withHost("regardless.example")).host(),
                    "Ready",
                    "True");
            assertThat(provider.log()).contains("Cannot read snippetsfilters");
        } finally {
            kube.patch(crd, "{spec: {conversion: {strategy: None, webhook: null}}}");
            Await.patiently()
                    .ignoreException(Kube.Refusal.class)
                    .until(() -> kube.list(Kube.path("SnippetsFilter", "", "")).size() > 0);
            kube.delete(Kube.path(filter));
        }
    }

    @Test
    void anEtcdThatIsRestoredBehindALoadBalancerIsNoticed() {
        try (Provider provider = OPERATOR.newProvider("restored").withOurPermissions();
                var proxy = new FaultProxy(OPERATOR.sandbox)) {
            InProcessOperator operator = provider.replica("only", proxy).startInProcess("--leader-elect=false");
            Lease early = routed(provider, "early.example");
            OPERATOR.sandbox.etcd().backUp();
            awaitCrds();
            // The restored etcd must stay behind the operator's versions, although a starting API server writes to it.
            IntStream.range(0, 300)
                    .forEach(i -> kube.patch(
                            Kube.path("Namespace", "", "default"), "{metadata: {labels: {count: '%d'}}}", i));
            Lease late = routed(provider, "late.example");
            kube.delete(provider.path("ProviderHost", early.host()));
            OPERATOR.expectGone(early.path("Ingress"));

            // No request fails and each watch ends normally, so only the resource versions reveal the restore.
            proxy.holdRequests();
            proxy.stallWatches();
            OPERATOR.sandbox.etcd().restore();
            awaitCrds();
            proxy.clearFaults();
            proxy.endWatches(FaultProxy.End.CLEANLY);

            routed(provider, "after.example");
            kube.delete(early.path("Ingress"));
            OPERATOR.expectObject(early.path("Ingress"));
            eventually(
                    () -> assertThat(operator.overview().hostname(late.host())).isEmpty());
        }
    }

    private Lease routed(Provider provider, String hostname) {
        Lease lease = provider.deploy(aLease().withHost(hostname));
        OPERATOR.expectObject(lease.path("Ingress"));
        return lease;
    }

    private void awaitCrds() {
        Stream.of(Definitions.AKASH, Definitions.NGINX, Definitions.OURS)
                .flatMap(group -> group.crds().stream())
                .forEach(crd -> Definitions.awaitServed(kube, crd));
    }
}
