package hostnameoperator.it;

import static hostnameoperator.sandbox.Await.eventually;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.controller.InProcessOperator;
import hostnameoperator.resource.Kind;
import hostnameoperator.sandbox.Conditions;
import hostnameoperator.sandbox.Definitions;
import hostnameoperator.sandbox.Fleet;
import hostnameoperator.sandbox.Kube;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.sandbox.Provider;
import hostnameoperator.sandbox.Zone;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** One mistake by staff that would hit every hostname. */
@Execution(ExecutionMode.SAME_THREAD)
class AccidentsIT {
    @RegisterExtension
    static final OperatorExtension OPERATOR = OperatorExtension.dedicated(
            "accidents", sandbox -> sandbox.with(Definitions.AKASH, Definitions.OURS, Definitions.CERT_MANAGER));

    private static Zone zone;
    private static InProcessOperator running;
    private static List<Lease> leases;

    private final Provider provider = OPERATOR.provider;
    private final Kube kube = OPERATOR.kube;

    @BeforeAll
    static void start() {
        zone = new Zone().set("*.fleet.test", "A 203.0.113.5");
        OPERATOR.provider.withOurPermissions().grant("ClusterRole", "tls", Provider.ourRules("tls"));
        OPERATOR.sandbox.createIngressClass();
        running = OPERATOR.provider.startInProcess(zone.flag());
        leases = IntStream.range(0, 12)
                .mapToObj(i -> aLease().of(Lease.MORE_OWNERS.get(i % 4)).withHost("h" + i + ".fleet.test"))
                .toList();
        new Fleet(leases).declare(OPERATOR.sandbox, OPERATOR.provider);
        leases.forEach(lease -> OPERATOR.expect(lease.host(), "Routed", "True"));
    }

    @AfterAll
    static void stop() {
        zone.close();
    }

    private List<JsonNode> held() {
        return kube.list(Kube.path("Ingress", "", "") + "?labelSelector=" + DeletionHolds.LABEL + "%3DMassDeletion");
    }

    @Test
    void aBlockOfTooShortADomainIsHeldAndLandsOnceItIsCorrected() {
        OPERATOR.applyPolicy(provider, "typo", "{domains: [test], block: {reason: abuse}}");

        eventually(() -> assertThat(held()).hasSize(leases.size()));
        assertThat(OPERATOR.expectOperator("default", "Degraded", "True/DeletionsHeld"))
                .contains("Correct the HostnamePolicy", "kubectl label ingresses");
        eventually(() -> assertThat(Conditions.of(kube.get(provider.path("HostnamePolicy", "typo")), "Enforced"))
                .startsWith("False")
                .contains("guard"));
        assertThat(provider.runInProcess("plan", zone.flag()).out())
                .contains("No route would change", "It is held", "Routes held back from a mass deletion: 12.");
        assertThat(provider.runInProcess("explain", leases.get(0).host(), zone.flag())
                        .out())
                .contains("It is held until staff release it");
        assertThat(provider.writes())
                .noneMatch(write -> write.startsWith("delete ingresses") && write.contains("fleet.test"));

        kube.patch(leases.get(0).path("Ingress"), "{metadata: {labels: {%s: released}}}", DeletionHolds.LABEL);
        OPERATOR.expect(leases.get(0).host(), "Routed", "False/Blocked");
        OPERATOR.applyPolicy(
                provider,
                "typo",
                "{domains: [%s], block: {reason: abuse}}",
                leases.get(1).host());
        OPERATOR.expect(leases.get(1).host(), "Routed", "False/Blocked");
        eventually(() -> assertThat(held()).isEmpty());

        kube.delete(provider.path("HostnamePolicy", "typo"));
        leases.forEach(lease -> OPERATOR.expect(lease.host(), "Routed", "True"));
    }

    @Test
    void replacingTheHostnameOperatorCrdEndsNoCertificateAndNoRefusal() {
        OPERATOR.configure(
                "own", "{domains: [own.test], dns: {check: false, ownership: required}, tls: {issuerRef: {name: le}}}");
        OPERATOR.expectOperator("own", "Accepted", "True");
        zone.set("_akash-owner.shop.own.test", "TXT " + Lease.OWNER).awaitLoaded();
        Lease shop = provider.deploy(aLease().withHost("shop.own.test"));
        Lease refused = provider.deploy(aLease().withHost("refused.own.test"));
        new FakeCertIssuer(OPERATOR).issue(shop);
        OPERATOR.expect(shop.host(), "CertificateReady", "True");
        OPERATOR.expect(refused.host(), "Routed", "False/OwnerNotAuthorized");

        String crd = Kube.path("CustomResourceDefinition", "", Kind.OPERATOR.resource());
        kube.delete(crd);
        OPERATOR.expectGone(crd);
        Definitions.OURS.install(kube);

        eventually(() ->
                assertThat(OPERATOR.expectOperator("default", "Ready", "")).contains("keep their certificate"));
        eventually(() -> assertThat(running.overview()
                        .hostname(refused.host())
                        .orElseThrow()
                        .report()
                        .config()
                        .operator())
                .isEqualTo("default"));
        OPERATOR.expect(refused.host(), "Routed", "False/OwnerNotAuthorized");
        assertThat(kube.get(shop.path("Ingress")).at("/spec/tls")).hasSize(1);
        assertThat(provider.writes())
                .noneMatch(write -> write.startsWith("delete certificates") || write.contains(refused.namespace()));
        Stream.of(shop, refused).forEach(lease -> OPERATOR.undeclare(lease.host()));
        OPERATOR.expectGone(shop.path("Ingress"));
    }
}
