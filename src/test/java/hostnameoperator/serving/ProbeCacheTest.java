package hostnameoperator.serving;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.core.Need;
import hostnameoperator.core.Needs;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProbeCacheTest {
    private static final Ref SERVICE = new Ref(Service.KIND, "a", "web");

    private final ManualClock clock = new ManualClock();
    private final List<String> sent = new ArrayList<>();
    private final List<Instant> times = new ArrayList<>();
    private final List<String> changed = new ArrayList<>();
    private final Set<String> down = new HashSet<>();
    private final ProbeCache cache = new ProbeCache(
            hostname -> {
                sent.add(hostname);
                times.add(clock.now());
                return CompletableFuture.completedFuture(ProbeResult.of(down.contains(hostname) ? 502 : 200, true));
            },
            changed::addAll,
            clock);

    private void run(int seconds) {
        for (int i = 0; i < seconds * 100; i++) {
            cache.tick(clock.now());
            clock.advance(Duration.ofMillis(10));
        }
    }

    private void track(String hostname, Ref... services) {
        Map<Need<?>, Optional<?>> seen = new LinkedHashMap<>();
        Stream.of(services)
                .map(service -> new Probe(hostname, service))
                .forEach(probe -> seen.put(probe, cache.latest(probe)));
        cache.track(hostname, "tenant", new Needs(seen, Set.of()), clock.now());
    }

    private void track(int hostnames) {
        IntStream.range(0, hostnames).forEach(i -> track("h" + i, SERVICE));
    }

    @Test
    void noSecondHasMoreThanTenProbesAndEachHostnameGetsItsTurn() {
        track(200);

        run(30);

        assertThat(sent).hasSize(200).doesNotHaveDuplicates();
        for (int i = 10; i < times.size(); i++) {
            assertThat(times.get(i)).isAfter(times.get(i - 10).plusSeconds(1));
        }
    }

    @Test
    void aHealthyHostnameIsProbedOnceAMinuteAndReportedOnce() {
        track(1);
        run(59);
        track(1);
        assertThat(sent).hasSize(1);

        run(2);

        assertThat(sent).hasSize(2);
        assertThat(changed).containsExactly("h0");
    }

    @Test
    void theSecondProbeOfAFailingHostnameGoesBeforeABacklog() {
        down.add("down");
        track("down", SERVICE);
        cache.tick(clock.now());
        track(200);
        assertThat(cache.latest(new Probe("down", SERVICE)).orElseThrow().failed())
                .isFalse();

        run(3);

        assertThat(cache.latest(new Probe("down", SERVICE)).orElseThrow().failed())
                .isTrue();
    }

    @Test
    void aResultDoesNotFollowAHostnameToAnotherLease() {
        track(1);
        run(1);

        assertThat(cache.latest(new Probe("h0", SERVICE))).isPresent();
        assertThat(cache.latest(new Probe("h0", new Ref(Service.KIND, "b", "web"))))
                .isEmpty();
    }

    @Test
    void aHostnameThatIsNoLongerTrackedIsNotProbed() {
        track(1);
        track("h0");

        run(1);

        assertThat(sent).isEmpty();
    }

    @Test
    void aHostnameWhoseRoutesLeadToTwoServicesIsProbedOnce() {
        track("h0", new Ref(Service.KIND, "a", "old"), SERVICE);

        run(1);

        assertThat(sent).containsExactly("h0");
        assertThat(cache.latest(new Probe("h0", SERVICE))).isPresent();
    }
}
