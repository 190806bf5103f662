package hostnameoperator.plan.safety;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.HttpOptions;
import hostnameoperator.api.Mode;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A certificate ends only when someone asks for that, and goes to another owner only with consent. */
class KeptCertificateTest {
    private static final String SHOP = "shop.example";
    private static final String TLS = "dns: {check: false}, tls: {issuerRef: {name: le}}";

    private final World world = new World();
    private final FakeCluster cluster = world.cluster;
    private Lease lease;

    private String serve(Mode mode, String spec) {
        cluster.flagMode = mode;
        cluster.zone.set(SHOP, "A 203.0.113.5");
        cluster.applyOperator("default", spec);
        deploy(Lease.OWNER);
        return world.certificate(SHOP).orElseThrow();
    }

    private void deploy(String owner) {
        lease = cluster.deployListing(aLease().of(owner).withHost(SHOP));
        run();
    }

    private void close() {
        cluster.hosts.remove(SHOP);
        run();
        assertThat(cluster.bindings).doesNotContainKey(SHOP);
    }

    private void run() {
        world.hostnames.add(SHOP);
        world.run(10);
    }

    private List<String> certificateNamespaces() {
        return cluster.all("Certificate").stream()
                .map(found -> found.at("/metadata/namespace").asText())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "INGRESS, deleted",
        "INGRESS, emptied",
        "INGRESS, taken over",
        "GATEWAY_API, deleted",
        "GATEWAY_API, emptied",
        "GATEWAY_API, taken over"
    })
    void itStaysWhenItsHostnameOperatorIs(Mode mode, String change) {
        String certificate = serve(mode, TLS);

        switch (change) {
            case "deleted" -> cluster.operators.clear();
            case "emptied" -> cluster.applyOperator("default", "");
            default -> cluster.applyOperator("shop", "domains: [%s], annotations: {team: a}", SHOP);
        }
        world.restart();
        run();

        assertThat(world.certificate(SHOP)).contains(certificate);
        assertThat(cluster.all("Certificate").get(0).at("/spec/issuerRef/name").asText())
                .isEqualTo("le");
        assertThat(cluster.condition(SHOP, "CertificateReady"))
                .startsWith("True")
                .contains("has no spec.tls");
        cluster.settle(cluster.deployListing(aLease().withHost("new." + SHOP)).host());
        assertThat(cluster.all("Certificate")).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"INGRESS", "GATEWAY_API"})
    void aKeptOneFollowsItsHostnameAndEndsWhenTlsIsTurnedOff(Mode mode) {
        serve(mode, TLS);
        cluster.operators.clear();
        run();

        deploy(Lease.OWNER);
        assertThat(world.certificate(SHOP)).isPresent();

        cluster.applyOperator("default", "tls: {enabled: false}");
        run();
        assertThat(cluster.documents).containsOnlyKeys(world.routes());
        assertNoRecordOutlastsTheLimits();
    }

    @Test
    void anUnsetPlacementKeepsHttpsThroughARedeploy() {
        String certificate = serve(Mode.GATEWAY_API, TLS);

        close();
        deploy(Lease.OWNER);

        assertThat(certificateNamespaces()).containsExactly("akash-gateway");
        assertThat(world.certificate(SHOP)).contains(certificate);
        assertNoRecordOutlastsTheLimits();
    }

    @Test
    void oneInTheLeasesNamespaceStaysThereUntilItsHostnameMoves() {
        serve(Mode.GATEWAY_API, "dns: {check: false}, tls: {issuerRef: {name: le}, placement: lease}");

        cluster.applyOperator("default", TLS);
        assertThat(cluster.plan(SHOP).actions()).isEmpty();

        deploy(Lease.OWNER);
        assertThat(certificateNamespaces()).containsExactly("akash-gateway");
    }

    @ParameterizedTest
    @CsvSource({"INGRESS, true, TXT", "INGRESS, false, CNAME", "GATEWAY_API, true, CNAME", "GATEWAY_API, false, TXT"})
    void theNextOwnerGetsHttpsOnlyOnceDnsAgrees(Mode mode, boolean closedFirst, String consent) {
        serve(mode, TLS);
        if (closedFirst) {
            close();
            cluster.now = cluster.now.plus(Duration.ofDays(80));
            run();
        }
        world.restart();

        deploy(Lease.OTHER_OWNER);
        world.restart();

        assertThat(world.audience(SHOP)).isEqualTo(World.Audience.EVERYONE);
        assertThat(world.certificate(SHOP)).isEmpty();
        assertThat(cluster.all("ListenerSet")).isEmpty();
        assertThat(cluster.condition(SHOP, "CertificateReady")).startsWith("False/OwnerChanged");
        assertThat(cluster.plan(SHOP).reports().get(0).tenantAdvice())
                .anyMatch(advice -> advice.message().contains("_akash-owner.shop.example TXT \"" + Lease.OTHER_OWNER))
                .noneMatch(advice -> advice.message().contains(Lease.OWNER));

        if (consent.equals("TXT")) {
            cluster.zone.set("_akash-owner." + SHOP, "TXT " + Lease.OTHER_OWNER);
        } else {
            cluster.zone.set(SHOP, "CNAME " + cluster.declareGenerated(lease));
        }
        run();
        cluster.zone.set("_akash-owner." + SHOP).set(SHOP, "A 203.0.113.5");
        run();
        assertThat(world.certificate(SHOP)).isPresent();
        assertNoRecordOutlastsTheLimits();
    }

    @Test
    void neitherARedeployNorTakingTheFormerGeneratedHostnameGetsAroundConsent() {
        serve(Mode.INGRESS, TLS);
        String generated = lease.generatedHost();
        cluster.zone.set(SHOP, "CNAME " + generated);
        close();
        deploy(Lease.OTHER_OWNER);
        close();

        Lease thief = cluster.deployListing(
                aLease().of(Lease.OTHER_OWNER).withHost(SHOP).withHost(generated));
        cluster.settle(generated);
        cluster.sendManifest(thief, HttpOptions.DEFAULTS);
        run();

        assertThat(cluster.condition(SHOP, "CertificateReady")).startsWith("False/OwnerChanged");
    }

    @Test
    void aFormerOwnerIsForgottenAfterNinetyDays() {
        serve(Mode.INGRESS, TLS);
        close();

        cluster.now = cluster.now.plus(Duration.ofDays(90));
        run();
        assertThat(cluster.records).isEmpty();

        deploy(Lease.OTHER_OWNER);
        assertThat(world.certificate(SHOP)).isPresent();
    }

    @Test
    void aCertificateThatIsRestoredBeforeItsProviderHostIsLeftAlone() {
        serve(Mode.GATEWAY_API, TLS);
        List<ObjectNode> backup = cluster.all("Certificate");
        cluster.documents.clear();
        cluster.hosts.clear();
        cluster.bindings.clear();
        world.restart();

        cluster.put(backup.get(0).without("status"));

        assertThat(cluster.plan(SHOP).actions()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"deleted, THE_LIST", "taken over, THE_LIST", "emptied, EVERYONE"})
    void anAnnotationThatRestrictsAccessGoesOnlyWhenItsOwnHostnameOperatorDropsIt(
            String change, World.Audience audience) {
        serve(
                Mode.INGRESS,
                TLS + ", annotations: {team: a, nginx.ingress.kubernetes.io/whitelist-source-range: 192.0.2.0/24}");

        switch (change) {
            case "deleted" -> cluster.operators.clear();
            case "emptied" -> cluster.applyOperator("default", "");
            default -> cluster.applyOperator("shop", "domains: [%s]", SHOP);
        }
        run();
        world.restart();
        deploy(Lease.OWNER);

        assertThat(world.audience(SHOP)).isEqualTo(audience);
        assertThat(cluster.all("Ingress").toString()).doesNotContain("team");

        close();
        deploy(Lease.OWNER);
        assertThat(world.audience(SHOP)).as("after a redeploy").isEqualTo(audience);

        cluster.edit(
                cluster.routes(SHOP).get(0).meta().ref(),
                route -> route.withObject("/metadata/annotations")
                        .remove("nginx.ingress.kubernetes.io/whitelist-source-range"));
        run();
        close();
        deploy(Lease.OWNER);
        assertThat(world.audience(SHOP)).as("after staff have removed it").isEqualTo(World.Audience.EVERYONE);
    }

    private void assertNoRecordOutlastsTheLimits() {
        cluster.now = cluster.now.plus(Duration.ofDays(8));
        run();
        assertThat(cluster.records).isEmpty();
    }
}
