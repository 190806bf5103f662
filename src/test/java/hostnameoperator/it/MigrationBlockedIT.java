package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A mode change that would lose something waits for staff. Traefik serves both kinds of route on one port. */
class MigrationBlockedIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.shared("migration-blocked");

    private static final String TO_THE_GATEWAY = "{domains: [%s], mode: gateway-api}";

    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void start() {
        OPERATOR.provider.withOurPermissions().startInProcess("--gateway-provider", "standard");
    }

    private Lease served(String hostname) {
        Lease lease = OPERATOR.provider.deploy(aLease().withHost(hostname));
        OPERATOR.expectServed(lease);
        return lease;
    }

    @Test
    void anAllowListedSiteStaysClosedUntilStaffAcceptTheLoss() {
        Lease lease = served("office.example");
        kube.patch(
                lease.path("Ingress"),
                "{metadata: {annotations: {nginx.ingress.kubernetes.io/whitelist-source-range: 203.0.113.0/24}}}");
        eventually(
                () -> assertThat(OPERATOR.sandbox.proxy().get(lease.host(), "/").status())
                        .isEqualTo(403));

        OPERATOR.configure("office", TO_THE_GATEWAY, lease.host());

        assertThat(OPERATOR.expect(lease.host(), "Routed", "False/MigrationBlocked"))
                .contains("whitelist-source-range");
        OPERATOR.expectOperator("office", "Progressing", "True/MigrationBlocked");
        assertThat(kube.exists(lease.path("HTTPRoute"))).isFalse();
        assertThat(OPERATOR.sandbox.proxy().get(lease.host(), "/").status()).isEqualTo(403);

        kube.patch(lease.path("Ingress"), "{metadata: {annotations: {hostname.akash.network/accept-loss: 'true'}}}");
        OPERATOR.expectGone(lease.path("Ingress"));
        OPERATOR.expectServed(lease);
    }

    @Test
    void aBindingThatIsDeletedMeanwhileIsCreatedAgainAndListsTheIngress() {
        Lease lease = served("again.example");
        kube.patch(
                lease.path("Ingress"), "{metadata: {annotations: {nginx.ingress.kubernetes.io/auth-secret: users}}}");
        OPERATOR.configure("again", TO_THE_GATEWAY, lease.host());
        OPERATOR.expect(lease.host(), "Routed", "False/MigrationBlocked");
        String binding = OPERATOR.provider.path("HostnameBinding", lease.host());
        JsonNode before = kube.get(binding);

        kube.delete(binding);

        eventually(() -> assertThat(kube.list(OPERATOR.provider.path("HostnameBinding", "")))
                .anySatisfy(now -> {
                    assertThat(now.path("spec")).isEqualTo(before.path("spec"));
                    assertThat(now.at("/metadata/uid")).isNotEqualTo(before.at("/metadata/uid"));
                }));
        assertThat(kube.exists(lease.path("Ingress"))).isTrue();
    }

    @Test
    void anIngressStaysUntilTheNetworkPolicyLetsTheGatewayIn() {
        Lease lease = served("isolated.example");
        String policy = """
                apiVersion: networking.k8s.io/v1
                kind: NetworkPolicy
                metadata: {name: akash-deployment-restrictions, namespace: '%s'}
                spec: {podSelector: {}, ingress: [{from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}}}]}]}
                """;
        kube.put(policy, lease.namespace(), "ingress-nginx");

        OPERATOR.configure("isolated", TO_THE_GATEWAY, lease.host());

        OPERATOR.expectOperator("isolated", "Progressing", "True/MigrationBlocked");
        eventually(() -> assertThat(Conditions.of(OPERATOR.binding(lease.host()), "Routed"))
                .contains("akash-deployment-restrictions", "akash-gateway"));
        assertThat(kube.exists(lease.path("Ingress"))).isTrue();

        kube.put(policy, lease.namespace(), "akash-gateway");
        OPERATOR.expectGone(lease.path("Ingress"));
    }
}
