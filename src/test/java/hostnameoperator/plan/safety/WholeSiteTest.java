package hostnameoperator.plan.safety;

import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A block or an allow-list on a tenant's domain covers the generated hostname of the same service. */
class WholeSiteTest {
    private static final String ADMIN = "admin.example.com";

    private final World world = new World();
    private final FakeCluster cluster = world.cluster;
    private final Lease lease = cluster.deployListing(aLease().numbered(7).withHost(ADMIN));
    private final String generated = cluster.declareGenerated(lease);

    private World.Audience audience(String hostname) {
        world.hostnames.add(hostname);
        world.run(6);
        return world.audience(hostname);
    }

    /** Python's uuid5 gives the same, for the text that the daemon hashes. */
    @Test
    void theGeneratedNameIsTheDaemons() {
        assertThat(generated).startsWith("jldet3ee2hd3j1ltpn3k9u8r8k.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hostnames: [admin.example.com], block: {reason: abuse}     | NOBODY
            domains: [example.com], block: {reason: abuse}             | NOBODY
            hostnames: [admin.example.com], allowFrom: [192.0.2.0/24]  | THE_LIST
            domains: [example.com], allowFrom: [192.0.2.0/24]          | THE_LIST
            hostnames: [other.example.com], block: {reason: abuse}     | EVERYONE
            """)
    void itIsCoveredEvenWhileTheDomainsProviderHostIsMissing(String policy, World.Audience audience) {
        cluster.applyPolicy("staff", "{%s, cors: {allowOrigins: ['*']}}", policy);
        assertThat(audience(generated)).isEqualTo(audience);
        assertThat(cluster.all("Ingress").toString()).doesNotContain("cors");

        cluster.hosts.remove(ADMIN);
        assertThat(audience(generated)).isEqualTo(audience);

        cluster.policies.clear();
        assertThat(audience(generated)).isEqualTo(World.Audience.EVERYONE);
    }

    @Test
    void aCorrectedPolicyLetsItGoWhileTheDomainsProviderHostIsMissing() {
        cluster.applyPolicy("staff", "{domains: [com], block: {reason: typo}}");
        audience(generated);
        cluster.hosts.remove(ADMIN);

        cluster.applyPolicy("staff", "{domains: [com], block: {reason: reworded}}");
        assertThat(audience(generated)).isEqualTo(World.Audience.NOBODY);

        cluster.applyPolicy("staff", "{domains: [shop.com], block: {reason: abuse}}");
        assertThat(audience(generated)).isEqualTo(World.Audience.EVERYONE);
    }

    @Test
    void listingItInTheManifestIsNoWayOutAndAnotherDomainIsNotCovered() {
        String other = "a".repeat(26) + ".example.org";
        cluster.applyPolicy("staff", "{hostnames: [%s], block: {reason: abuse}}", ADMIN);

        cluster.deployListing(lease.withHost(generated).withHost(other));

        assertThat(audience(generated)).isEqualTo(World.Audience.NOBODY);
        assertThat(audience(other)).isEqualTo(World.Audience.EVERYONE);
    }

    @Test
    void aPolicyThatNamesItOutranksItsDomainsList() {
        cluster.applyPolicy("staff", "{hostnames: [%s], allowFrom: [192.0.2.0/24]}", ADMIN);
        cluster.applyPolicy("then", "{hostnames: [%s], allowFrom: [0.0.0.0/0]}", generated);

        audience(generated);

        assertThat(cluster.all("Ingress").get(0).at(World.WHITELIST).asText()).isEqualTo("0.0.0.0/0");
    }
}
