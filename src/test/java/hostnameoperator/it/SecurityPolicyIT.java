package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * An allow-listed HTTPRoute on Envoy Gateway, whose SecurityPolicy goes missing. The test reports as its controller.
 */
class SecurityPolicyIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("security-policy");

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void start() {
        OPERATOR.sandbox.createGatewayClass("security-policy", FakeCluster.ENVOY);
        OPERATOR.sandbox.createGateway("security-policy", "security-policy");
        OPERATOR.applyPolicy(OPERATOR.provider, "office", "{owners: [%s], allowFrom: [192.0.2.0/24]}", Lease.OWNER);
        OPERATOR.provider
                .withOurPermissions()
                .startInProcess("--ingress-mode=gateway-api", "--gateway-name=security-policy");
    }

    private static String policyOf(Lease lease) {
        return lease.path("SecurityPolicy") + "-policy";
    }

    private void expectBackend(Lease lease, String name) {
        OPERATOR.expectField(lease.path("HTTPRoute"), "/spec/rules/0/backendRefs/0/name", name);
    }

    private void accept(Lease lease) {
        OPERATOR.expectObject(policyOf(lease));
        new FakeNginxGateway(kube).accept(policyOf(lease));
        expectBackend(lease, "web");
        new FakeNginxGateway(kube).accept(lease.path("HTTPRoute"));
    }

    @Test
    void aRouteThatIsRestoredBeforeEverythingElseIsClosed() {
        Lease lease = provider.deploy(aLease().withHost("restored.envoy.test"));
        accept(lease);
        var backup = (ObjectNode) kube.get(lease.path("HTTPRoute"));
        OPERATOR.undeclare(lease.host());
        kube.delete(provider.path("Manifest", lease.namespace()));
        Stream.of(policyOf(lease), OPERATOR.bindingPath(lease.host())).forEach(OPERATOR::expectGone);

        backup.withObject("/metadata").remove(List.of("uid", "resourceVersion"));
        String uid = kube.create(backup).at("/metadata/uid").asText();

        expectBackend(lease, "");
        provider.declare(provider.sendManifest(lease));
        accept(lease);
        assertThat(OPERATOR.uid(lease.path("HTTPRoute"))).isEqualTo(uid);
    }

    @Test
    void deletingThePolicyAgainAndAgainIsBlamedOnThatAndNotOnOurOwnEdits() {
        Lease lease = provider.deploy(aLease().withHost("deleted.envoy.test"));
        accept(lease);

        for (int round = 0; round < 5; round++) {
            kube.delete(policyOf(lease));
            expectBackend(lease, "");
            accept(lease);
        }

        eventually(() -> assertThat(OPERATOR.binding(lease.host())
                        .at("/status/history")
                        .valueStream()
                        .filter(entry -> entry.path("reason").asText().equals("Reverted"))
                        .map(entry -> entry.path("message").asText()))
                .isNotEmpty()
                .allMatch(message -> message.startsWith("Something keeps deleting SecurityPolicy")));
    }

    @Test
    void aPolicyThatGetsNoStatusGetsANewGeneration() {
        Lease lease = provider.deploy(aLease().withHost("silent.envoy.test"));

        OPERATOR.expectField(policyOf(lease), "/metadata/generation", "2");
        expectBackend(lease, "");

        accept(lease);
        OPERATOR.expect(lease.host(), "Routed", "True");
    }
}
