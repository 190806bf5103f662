package hostnameoperator.serving;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.net.ProbeResult;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProbeCacheTest {
    private static final Ref SERVICE = new Ref(Kind.SERVICE, "a", "web");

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
            changed::add,
            clock);

    private void run(int seconds) {
        for (int i = 0; i < seconds * 100; i++) {
            cache.tick();
            clock.advance(Duration.ofMillis(10));
        }
    }

    private void track(int hostnames) {
        IntStream.range(0, hostnames).forEach(i -> cache.track("h" + i, Optional.of(SERVICE)));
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
        cache.track("down", Optional.of(SERVICE));
        cache.tick();
        track(200);
        assertThat(cache.latest("down", SERVICE).orElseThrow().failed()).isFalse();

        run(3);

        assertThat(cache.latest("down", SERVICE).orElseThrow().failed()).isTrue();
    }

    @Test
    void aResultDoesNotFollowAHostnameToAnotherLease() {
        track(1);
        run(1);

        assertThat(cache.latest("h0", SERVICE)).isPresent();
        assertThat(cache.latest("h0", new Ref(Kind.SERVICE, "b", "web"))).isEmpty();
    }

    @Test
    void aHostnameThatIsNoLongerTrackedIsNotProbed() {
        track(1);
        cache.track("h0", Optional.empty());

        run(1);

        assertThat(sent).isEmpty();
    }
}
