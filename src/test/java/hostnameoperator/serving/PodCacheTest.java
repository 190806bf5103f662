package hostnameoperator.serving;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.core.Needs;
import hostnameoperator.runtime.ManualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PodCacheTest {
    private static final PodQuery QUERY = new PodQuery("lease", Map.of("a", "b"), 1);
    private static final PodList NO_PODS = new PodList(List.of(), null);

    private final ManualClock clock = new ManualClock();
    private final List<String> queued = new ArrayList<>();
    private PodList answer = NO_PODS;
    private int reads;
    private final PodCache cache = new PodCache(
            query -> {
                reads++;
                return answer;
            },
            Runnable::run,
            queued::addAll,
            clock);

    private void track(String hostname, Optional<PodList> seen) {
        cache.track(hostname, "tenant", new Needs(Map.of(QUERY, seen), Set.of()), clock.now());
    }

    private void run(int seconds) {
        for (int i = 0; i < seconds; i++) {
            cache.tick(clock.now());
            clock.advance(Duration.ofSeconds(1));
        }
    }

    @Test
    void theHostnamesOfOneServiceShareARead() {
        track("a", Optional.empty());
        track("b", Optional.empty());

        run(1);

        assertThat(reads).isOne();
        assertThat(queued).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aHostnameThatWasPlannedJustBeforeTheAnswerIsQueuedAgain() {
        track("a", Optional.empty());
        run(1);

        track("late", Optional.empty());
        track("current", Optional.of(NO_PODS));

        assertThat(queued).containsExactly("a", "late");
    }

    @Test
    void readsSlowDownToOneAMinuteAndEndWithTheNeed() {
        track("a", Optional.empty());
        run(600);
        reads = 0;
        run(600);
        assertThat(reads).isEqualTo(10);

        cache.track("a", "tenant", Needs.NONE, clock.now());
        run(600);

        assertThat(reads).isEqualTo(10);
        assertThat(cache.latest(QUERY)).isEmpty();
    }

    @Test
    void aFailedReadKeepsTheLastAnswer() {
        track("a", Optional.empty());
        run(1);
        answer = new PodList(List.of(), Capabilities.Unavailability.FAILING);

        run(10);

        assertThat(reads).isGreaterThan(1);
        assertThat(cache.latest(QUERY)).contains(NO_PODS);
    }
}
