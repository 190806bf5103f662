package hostnameoperator.plan.safety;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.akash.Manifest;
import hostnameoperator.api.Mode;
import hostnameoperator.cluster.DeletionHolds;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.plan.FakeZone;
import hostnameoperator.sandbox.Lease;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The one guard stands before ownership refusals and policies too. Each lease has a domain and a generated name. */
class MassRemovalTest {
    private static final List<String> OWNERS = List.of(Lease.OWNER, Lease.OTHER_OWNER, Lease.MORE_OWNERS.get(0));

    private final World world = new World();
    private final FakeCluster cluster = world.cluster;

    private void deploy(int leases, int owners) {
        for (int i = 0; i < leases; i++) {
            Lease lease =
                    cluster.deployListing(aLease().of(OWNERS.get(i % owners)).withHost("h" + i + ".example"));
            cluster.zone
                    .set(lease.host(), "A 203.0.113.5")
                    .set("_akash-owner." + lease.host(), "TXT " + lease.id().owner());
            world.hostnames.addAll(List.of(lease.host(), cluster.declareGenerated(lease)));
        }
        world.run(6);
    }

    private long serving() {
        world.run(6);
        return world.hostnames.stream()
                .filter(hostname -> world.audience(hostname) != World.Audience.NOBODY)
                .count();
    }

    private long held() {
        return world.hostnames.stream().filter(world::isHeld).count();
    }

    private void release(String hostname) {
        cluster.edit(
                cluster.routes(hostname).get(0).meta().ref(),
                route -> route.withObject("/metadata/labels").put(DeletionHolds.LABEL, DeletionHolds.RELEASED));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INGRESS     | 10 | 3 | domains: [example], block: {reason: typo}     | 20 | 20
            INGRESS     | 9  | 3 | domains: [example], block: {reason: typo}     | 0  | 0
            INGRESS     | 10 | 2 | domains: [example], block: {reason: typo}     | 0  | 0
            INGRESS     | 10 | 3 | domains: [h1.example], block: {reason: abuse} | 18 | 0
            INGRESS     | 10 | 3 | owners: OWNERS, block: {reason: abuse}        | 0  | 0
            INGRESS     | 10 | 3 | domains: [example], allowFrom: [192.0.2.0/24] | 20 | 20
            GATEWAY_API | 10 | 3 | domains: [example], allowFrom: [192.0.2.0/24] | 20 | 20
            GATEWAY_API | 10 | 3 | owners: OWNERS, allowFrom: [192.0.2.0/24]     | 0  | 0
            """)
    void aPolicyIsHeldOnlyIfItSelectsByDomain(Mode mode, int leases, int owners, String policy, int serving, int held) {
        cluster.flagMode = mode;
        cluster.controller = "example.com/no-allow-lists";
        cluster.ingressController = cluster.controller;
        deploy(leases, owners);

        cluster.applyPolicy("staff", "{%s}", policy.replace("OWNERS", OWNERS.toString()));

        assertThat(serving()).isEqualTo(serving);
        assertThat(held()).isEqualTo(held);
        cluster.policies.clear();
        assertThat(serving()).isEqualTo(2L * leases);
        assertThat(held()).isZero();
    }

    @Test
    void aHeldBlockSaysSoAndLandsWhenItIsReleasedOrCorrected() {
        deploy(10, 3);
        cluster.applyPolicy("staff", "{domains: [example], block: {reason: typo}}");
        world.run(6);
        assertThat(cluster.condition("h0.example", "Routed"))
                .startsWith("False/PolicyNotEnforced")
                .contains("It is held");

        release("h0.example");
        world.restart();
        assertThat(serving()).isEqualTo(19);

        cluster.applyPolicy("staff", "{domains: [h1.example], block: {reason: abuse}}");
        assertThat(serving()).isEqualTo(18);
        assertThat(world.audience("h1.example")).isEqualTo(World.Audience.NOBODY);
        assertThat(held()).isZero();
    }

    @Test
    void aCorrectionLandsEvenIfItsHostnameIsPlannedLongBeforeTheOthers() {
        deploy(10, 3);
        cluster.applyPolicy("staff", "{domains: [example], block: {reason: typo}}");
        world.run(6);
        Set<String> all = Set.copyOf(world.hostnames);

        cluster.applyPolicy("staff", "{domains: [h1.example], block: {reason: abuse}}");
        world.hostnames.retainAll(Set.of("h1.example"));
        world.run(1);
        world.hostnames.addAll(all);

        assertThat(serving()).isEqualTo(18);
    }

    @Test
    void aHostnameThatATenantDropsLaterIsNoPartOfAHold() {
        deploy(12, 3);
        cluster.applyPolicy("staff", "{domains: [example], block: {reason: typo}}");
        Lease other = cluster.deployListing(aLease().withHost("other.test"));
        world.hostnames.add(other.host());
        assertThat(serving()).isEqualTo(25);

        cluster.hosts.remove(other.host());

        assertThat(serving()).isEqualTo(24);
    }

    @Test
    void aRefusalThatWaitsForTheGuardOutlastsAFailedLookUpAndAnUnreadableManifest() {
        cluster.applyOperator("default", "dns: {}");
        deploy(10, 3);
        cluster.zone.set("_akash-owner.h0.example", "TXT none");
        cluster.settle("h0.example");
        cluster.zone.resolver = FakeZone.Resolver.FAILS;
        cluster.settle("h0.example");
        assertThat(world.audience("h0.example")).isEqualTo(World.Audience.EVERYONE);

        cluster.manifests.replaceAll((name, manifest) -> new Manifest(manifest.meta(), List.of(), "too many", null));

        assertThat(serving()).isEqualTo(19);
        assertThat(world.audience("h0.example")).isEqualTo(World.Audience.NOBODY);
    }

    @Test
    void aRecordThatRefusesOneOwnerDoesNotJoinTheHoldOfMissingRecords() {
        cluster.applyOperator("default", "dns: {check: false, ownership: required}");
        deploy(11, 3);
        IntStream.range(0, 10).forEach(i -> cluster.zone.set("_akash-owner.h" + i + ".example"));
        assertThat(serving()).isEqualTo(22);
        assertThat(held()).isEqualTo(10);

        cluster.zone.set("_akash-owner.h10.example", "TXT none");

        assertThat(serving()).isEqualTo(21);
        assertThat(held()).isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 10})
    void refusalsByRecordAreHeldIfTheyMakeAMass(int records) {
        cluster.applyOperator("default", "dns: {check: false, ownership: required}");
        deploy(10, 3);

        IntStream.range(0, records).forEach(i -> cluster.zone.set("_akash-owner.h" + i + ".example", "TXT none"));
        IntStream.range(records, 10).forEach(i -> cluster.zone.set("_akash-owner.h" + i + ".example"));

        assertThat(serving()).isEqualTo(20);
        assertThat(held()).isEqualTo(10);
    }

    @Test
    void aResolverThatDropsTxtRecordsTakesNoRouteEvenAcrossARestart() {
        cluster.applyOperator("default", "dns: {check: false, ownership: required}");
        deploy(10, 3);

        cluster.zone.resolver = FakeZone.Resolver.DROPS_TXT;
        assertThat(serving()).isEqualTo(20);
        assertThat(held()).isEqualTo(10);

        cluster.zone.pending = true;
        world.restart();
        release("h0.example");
        assertThat(serving()).isEqualTo(19);
        assertThat(held()).isEqualTo(9);

        cluster.zone.resolver = FakeZone.Resolver.HEALTHY;
        cluster.zone.pending = false;
        assertThat(serving()).isEqualTo(20);
        assertThat(held()).isZero();
        assertThat(cluster.records).isEmpty();
    }
}
