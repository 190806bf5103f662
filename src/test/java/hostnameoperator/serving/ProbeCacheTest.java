package hostnameoperator.serving;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.core.Needs;
import hostnameoperator.runtime.ManualClock;
import hostnameoperator.runtime.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProbeCacheTest {
    private static final ProxyAddress PROXY = new ProxyAddress("proxy.invalid", 80);

    private final ManualClock clock = new ManualClock();
    private final List<String> sent = new ArrayList<>();
    private final List<Instant> times = new ArrayList<>();
    private final List<String> changed = new ArrayList<>();
    private final Set<String> down = new HashSet<>();
    private final ProbeCache cache = new ProbeCache(
            probe -> {
                sent.add(probe.hostname());
                times.add(clock.now());
                return CompletableFuture.completedFuture(
                        down.contains(probe.hostname())
                                ? ProbeResult.of(ProbeResult.Type.FAILED, 502)
                                : ProbeResult.of(ProbeResult.Type.ANSWERED, 200));
            },
            changed::addAll,
            clock);

    private void run(int seconds) {
        Duration tick = cache.tickInterval(Timings.DEFAULT.loop());
        for (Instant end = clock.now().plusSeconds(seconds); clock.now().isBefore(end); clock.advance(tick)) {
            cache.tick(clock.now());
        }
    }

    private void track(String hostname, int version) {
        var probe = new Probe(hostname, PROXY, version);
        cache.track(hostname, "tenant", new Needs(Map.of(probe, cache.latest(probe)), Set.of()), clock.now());
    }

    private void track(int hostnames) {
        IntStream.range(0, hostnames).forEach(i -> track("h" + i, 1));
    }

    @Test
    void aThousandHostnamesTakeOneMinuteAtTwentyASecond() {
        track(1000);

        run(120);
        sent.clear();
        run(60);

        assertThat(sent).hasSize(1000).doesNotHaveDuplicates();
        for (int i = 20; i < times.size(); i++) {
            assertThat(times.get(i)).isAfterOrEqualTo(times.get(i - 20).plusSeconds(1));
        }
    }

    @Test
    void aFirstAnswerIsConfirmedSoonAndThenOnceAMinuteAndReportedOnce() {
        track(1);

        run(5);
        assertThat(sent).hasSize(2);
        run(58);
        track(1);
        assertThat(sent).hasSize(2);
        run(2);

        assertThat(sent).hasSize(3);
        assertThat(changed).containsExactly("h0");
    }

    @Test
    void theSecondProbeOfAFailingHostnameGoesBeforeABacklog() {
        down.add("down");
        track("down", 1);
        cache.tick(clock.now());
        track(1000);
        assertThat(cache.latest(new Probe("down", PROXY, 1)).orElseThrow().undecided())
                .isTrue();

        run(3);

        assertThat(cache.latest(new Probe("down", PROXY, 1)))
                .contains(new ProbeResult(ProbeResult.Type.FAILED, 502, true));
    }

    @Test
    void aSiteThatStaysDownIsProbedOnceAMinuteInTheEnd() {
        down.add("h0");
        track(1);
        run(10);
        assertThat(sent).hasSize(5);

        run(600);
        sent.clear();
        run(600);

        assertThat(sent).hasSize(10);
    }

    @Test
    void aChangeOnTheWayIsProbedAtOnceAndBeforeTheRound() {
        track(1000);
        run(121);
        sent.clear();

        track("h900", 2);
        assertThat(cache.latest(new Probe("h900", PROXY, 2))).isEmpty();
        cache.tick(clock.now());

        assertThat(sent).first().isEqualTo("h900");
    }

    @Test
    void aChangeDoesNotWaitForTheFirstRoundEither() {
        track(1000);
        run(1);
        sent.clear();

        track("h900", 2);
        cache.tick(clock.now());

        assertThat(sent).first().isEqualTo("h900");
    }

    @Test
    void aHostnameThatIsNoLongerTrackedIsNotProbed() {
        track(1);
        cache.track("h0", "tenant", Needs.NONE, clock.now());

        run(1);

        assertThat(sent).isEmpty();
    }
}
