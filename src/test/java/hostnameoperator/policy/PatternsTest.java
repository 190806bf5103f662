package hostnameoperator.policy;

import static hostnameoperator.sandbox.Lease.aLease;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Selector;
import hostnameoperator.core.PolicyField;
import hostnameoperator.plan.FakeCluster;
import hostnameoperator.sandbox.Lease;
import hostnameoperator.status.PolicyStatusBuilder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PatternsTest {
    private static final String HOST = "login.paypal-secure.example.com";

    private final FakeCluster cluster = new FakeCluster();
    private final Lease lease = cluster.deployListing(aLease().withHost(HOST));

    @Test
    void aPatternMatchesAsItsRegularExpressionDoes() {
        var random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            String hostname = "a" + text(random, "ab.");
            var pattern = new Selector(Selector.Type.PATTERN, text(random, "ab*.") + "*" + text(random, "ab*"));

            assertThat(Selector.of(hostname, null, List.of(pattern)).contains(pattern))
                    .as("%s on %s", pattern, hostname)
                    .isEqualTo(
                            hostname.matches(pattern.value().replace(".", "[.]").replace("*", ".*")));
        }
    }

    private static String text(Random random, String letters) {
        return random.ints(random.nextInt(4), 0, letters.length())
                .mapToObj(i -> letters.substring(i, i + 1))
                .collect(joining());
    }

    @Test
    void patternsRankAfterDomainsAndBeforeOwnersAndThenByAge() {
        List<String> selectors = List.of(
                "owners: [" + Lease.OWNER + "]",
                "patterns: ['*secure*']",
                "patterns: ['login.*']",
                "patterns: ['*secure*']",
                "domains: [com]");
        for (int i = 0; i < selectors.size(); i++) {
            cluster.now = cluster.now.plusSeconds(1);
            cluster.applyPolicy("p" + i, "{%s, maxConnections: 5}", selectors.get(i));
        }

        for (String winner : List.of("p4", "p1", "p2", "p3", "p0")) {
            assertThat(PolicyResolver.resolve(HOST, cluster, "lease").sourceOf(PolicyField.MAX_CONNECTIONS))
                    .contains(winner);
            cluster.policies.remove(winner);
        }
    }

    @Test
    void aBlockByPatternTakesTheWholeSiteDownWhoeverOwnsIt() {
        String generated = cluster.declareGenerated(lease);
        Lease next = cluster.deploy(aLease().of(Lease.OTHER_OWNER).withHost("paypal.other.example"));
        Lease innocent = cluster.deploy(aLease().withHost("pay.example"));
        cluster.applyPolicy("kit", "{patterns: ['*paypal*'], block: {reason: phishing}}");

        assertThat(List.of(HOST, generated, next.host()))
                .allMatch(hostname -> cluster.condition(hostname, "Routed").startsWith("False/Blocked"));
        assertThat(cluster.condition(innocent.host(), "Routed")).startsWith("True");
        var statuses = new PolicyStatusBuilder(
                cluster.policies.values(),
                cluster.hosts.keySet().stream()
                        .map(name -> cluster.settle(name).reports().get(0))
                        .toList());
        assertThat(statuses.statusOf(cluster.policies.get("kit"), cluster.now).hostnames())
                .isEqualTo(3);
    }

    @Test
    void theDeletionGuardAppliesToABlockByPattern() {
        cluster.applyPolicy("kit", "{patterns: ['*'], block: {reason: mistake}}");

        assertThat(PolicyResolver.resolve(HOST, cluster, "lease").blockedByName())
                .isFalse();
    }
}
