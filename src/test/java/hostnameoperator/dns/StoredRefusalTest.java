package hostnameoperator.dns;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.akash.HttpOptions;
import hostnameoperator.akash.Manifest;
import hostnameoperator.plan.FakeZone;
import hostnameoperator.sandbox.Lease;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A refusal ends only when DNS allows the owner, the owner changes, or staff turn the check off. */
class StoredRefusalTest extends DnsFixture {
    private static final String RECORD = "_akash-owner." + SHOP;
    private static final String REFUSED = "False/OwnerNotAuthorized";

    private String routed() {
        return cluster.condition(SHOP, "Routed");
    }

    private void refuse(String spec) {
        configure(spec);
        zone.set(SHOP, "A 203.0.113.5").set(RECORD, "TXT none");
        assertThat(routed()).startsWith(REFUSED);
    }

    private void expectStillRefused() {
        assertThat(routed()).startsWith(REFUSED);
        assertThat(cluster.routes(SHOP)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"FAILS", "DROPS_TXT", "DENIES_EVERY_NAME"})
    void aBrokenResolverDoesNotEndItButAProvenAbsenceDoes(FakeZone.Resolver resolver) {
        refuse("dns: {ownership: ifPresent}");

        zone.resolver = resolver;
        expectStillRefused();

        zone.resolver = FakeZone.Resolver.HEALTHY;
        zone.set(RECORD);
        assertThat(routed()).startsWith("True");
    }

    @Test
    void itOutlastsItsHostnameOperatorARedeployAndARestart() {
        refuse("dns: {ownership: required}");
        cluster.operators.clear();
        cluster.hosts.remove(SHOP);
        cluster.settle(SHOP);
        restart();

        deploy(aLease().withHost(SHOP));
        expectStillRefused();
        zone.set(RECORD);
        expectStillRefused();

        zone.set(RECORD, "TXT " + Lease.OWNER);
        assertThat(routed()).startsWith("True");
        assertThat(cluster.records).isEmpty();
    }

    @Test
    void itEndsWithItsOwner() {
        refuse("dns: {ownership: required}");
        cluster.operators.clear();

        deploy(aLease().of(Lease.OTHER_OWNER).withHost(SHOP));

        assertThat(routed()).startsWith("True");
    }

    @Test
    void aHostnameOperatorThatIsInvalidCannotTurnItOff() {
        refuse("dns: {ownership: required}");

        configure("dns: {ownership: 'off', proxies: [10.0.0.0/33]}");

        expectStillRefused();
    }

    @ParameterizedTest
    @ValueSource(strings = {"victim.test", "abcdefghijklmnopqrstuvwxyz.victim.test"})
    void renamingTheServiceAndRestoringItWithoutTheHostnameDoesNotEndIt(String hostname) {
        configure("dns: {ownership: required}");
        zone.set(RECORD);
        Lease other = deploy(aLease().withHost(hostname));
        cluster.settle(hostname);

        cluster.sendManifest(other, new Manifest.Service("renamed", true, List.of()));
        cluster.settle(hostname);
        cluster.states.clear();
        cluster.sendManifest(other, HttpOptions.DEFAULTS);

        assertThat(cluster.condition(hostname, "Routed")).startsWith(REFUSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"left.test", "abcdefghijklmnopqrstuvwxyz.left.test"})
    void aRoutedHostnameThatLeavesTheManifestIsStillChecked(String hostname) {
        configure("dns: {ownership: ifPresent}");
        zone.set(RECORD);
        Lease other = deploy(aLease().withHost(hostname));
        cluster.settle(hostname);
        cluster.sendManifest(other, HttpOptions.DEFAULTS);

        zone.set("_akash-owner.left.test", "TXT none");

        assertThat(cluster.condition(hostname, "Routed")).startsWith(REFUSED);
        assertThat(cluster.routes(hostname)).isEmpty();
    }

    @Test
    void withOwnershipUnsetNoRouteWaitsButARecordIsObeyed() {
        configure("dns: {}");
        assertThat(routed()).startsWith("True");
        zone.set(RECORD, "TXT some-token");
        assertThat(routed()).startsWith("True");

        zone.set(RECORD, "TXT " + Lease.OTHER_OWNER);
        expectStillRefused();

        restart();
        expectStillRefused();
    }

    @Test
    void aRefusalThatWasOnlyPreviewedUnderSuspendEndsWithItsRule() {
        cluster.settle(SHOP);
        refuse("suspend: true, dns: {ownership: required}");

        configure("");

        assertThat(routed()).startsWith("True");
    }

    @Test
    void aManifestThatIsTooLargeToReadCannotPassAListedNameOffAsGenerated() {
        String hostname = "abcdefghijklmnopqrstuvwxyz.victim.test";
        configure("dns: {ownership: required}");
        zone.set(RECORD);
        Lease other = deploy(aLease().withHost(hostname));
        cluster.manifests.replaceAll((name, manifest) -> new Manifest(manifest.meta(), List.of(), "too many", null));
        cluster.settle(hostname);

        cluster.sendManifest(other, HttpOptions.DEFAULTS);

        assertThat(cluster.condition(hostname, "Routed")).startsWith(REFUSED);
    }
}
