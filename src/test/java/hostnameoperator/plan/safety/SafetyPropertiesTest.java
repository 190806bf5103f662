package hostnameoperator.plan.safety;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.resource.Ref;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Each property follows random events from a seed, with HostnamePolicies, DNS answers and certificates. */
class SafetyPropertiesTest {
    private static final int SMALL = 2;

    /** Enough leases and owners for the deletion guard. */
    private static final int FLEET = 10;

    /** Enough for a move to end: each round is one turn of the operator and one of the other controllers. */
    private static final int ROUNDS = 7;

    private static void throughRandomEvents(long seed, int size, int events, Consumer<RandomProvider> runAndCheck) {
        var provider = new RandomProvider(seed, size);
        provider.world.run(ROUNDS);
        for (int event = 0; event < events; event++) {
            provider.mutate();
            try {
                runAndCheck.accept(provider);
            } catch (AssertionError e) {
                throw new AssertionError("Seed " + seed + ", after " + provider.log + ": " + e.getMessage(), e);
            }
        }
    }

    @Property(seed = "21", tries = 25, shrinking = ShrinkingMode.OFF)
    void aBlockedOrRefusedHostnameNeverHasARouteThatServes(@ForAll long seed) {
        throughRandomEvents(seed, SMALL, 25, provider -> {
            World world = provider.world;
            Set<String> closed = new HashSet<>();
            for (RandomProvider.Site site : provider.sites) {
                if (provider.policiesOf(site).anyMatch(RandomProvider.Policy::blocks)) {
                    closed.addAll(site.hostnames());
                } else if (!site.refusedUnder.isEmpty()) {
                    closed.add(site.domain);
                }
            }
            world.run(ROUNDS, (hostname, before) -> {
                if (closed.contains(hostname) && before == World.Audience.NOBODY) {
                    assertThat(world.audience(hostname))
                            .as("%s, after a write", hostname)
                            .isEqualTo(before);
                }
            });
            provider.sites.stream().filter(provider::isRefused).forEach(site -> {
                site.refusedUnder = provider.ruleOf(site);
                closed.add(site.domain);
            });
            assertThat(closed)
                    .allSatisfy(hostname -> assertThat(world.audience(hostname)).isEqualTo(World.Audience.NOBODY));
        });
    }

    @Property(seed = "22", tries = 25, shrinking = ShrinkingMode.OFF)
    void anAllowListedHostnameNeverServesOthers(@ForAll long seed) {
        throughRandomEvents(seed, SMALL, 25, provider -> {
            World world = provider.world;
            List<String> restricted = provider.sites.stream()
                    .filter(site -> provider.policiesOf(site).findAny().isPresent())
                    .flatMap(site -> site.hostnames().stream())
                    .toList();
            world.run(ROUNDS, (hostname, before) -> {
                if (restricted.contains(hostname) && before != World.Audience.EVERYONE) {
                    assertThat(world.audience(hostname))
                            .as("%s, after a write", hostname)
                            .isNotEqualTo(World.Audience.EVERYONE);
                }
            });
            assertThat(restricted).noneMatch(hostname -> world.audience(hostname) == World.Audience.EVERYONE);
        });
    }

    @Property(seed = "23", tries = 25, shrinking = ShrinkingMode.OFF)
    void aServedCertificateGoesOnlyWithItsRouteOrItsLeaseOrWhenStaffTurnTlsOff(@ForAll long seed) {
        throughRandomEvents(seed, SMALL, 25, provider -> {
            World world = provider.world;
            Map<String, String> served = new HashMap<>();
            provider.sites.stream()
                    .filter(site -> !provider.tlsOff
                            && world.cluster.routes(site.domain).stream()
                                    .allMatch(route -> route.meta().namespace().equals(site.lease.namespace())))
                    .forEach(site -> world.certificate(site.domain).ifPresent(uid -> served.put(site.domain, uid)));
            world.run(ROUNDS, (hostname, before) -> {
                if (world.cluster.routes(hostname).isEmpty()) {
                    served.remove(hostname);
                }
                Optional.ofNullable(served.get(hostname))
                        .ifPresent(uid -> assertThat(world.certificate(hostname))
                                .as("the certificate of %s", hostname)
                                .contains(uid));
            });
        });
    }

    @Property(seed = "24", tries = 6, shrinking = ShrinkingMode.OFF)
    void noResolverAndNoPolicyForADomainTakesMostRoutesAway(@ForAll long seed) {
        throughRandomEvents(seed, FLEET, 12, provider -> {
            World world = provider.world;
            List<RandomProvider.Site> serving = provider.sites.stream()
                    .filter(site -> provider.policiesOf(site)
                            .allMatch(policy ->
                                    policy.blocks() && policy.selector().equals("domains")))
                    .filter(site -> site.resolved && world.audience(site.domain) != World.Audience.NOBODY)
                    .toList();
            world.run(ROUNDS);
            assertThat(serving.stream().filter(site -> world.audience(site.domain) == World.Audience.NOBODY))
                    .as("the sites that one event took down")
                    .hasSizeLessThan(FLEET);
        });
    }

    @Property(seed = "25", tries = 20, shrinking = ShrinkingMode.OFF)
    void planPredictsTheRoutesThatTheOperatorThenLeaves(@ForAll long seed) {
        throughRandomEvents(seed, seed % 8 == 0 ? FLEET : SMALL, 20, provider -> {
            // The command sends no write, so it cannot know what admission would do.
            provider.world.webhookStrips = false;
            Set<Ref> predicted = provider.world.predictedRoutes();
            provider.world.run(ROUNDS);
            assertThat(provider.world.routes()).containsExactlyInAnyOrderElementsOf(predicted);
        });
    }
}
