package hostnameoperator.controller.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.controller.queue.PriorityWorkQueue.Item;
import hostnameoperator.runtime.ManualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PriorityWorkQueueTest {
    private final ManualClock clock = new ManualClock();
    private FakeLeases leases = new FakeLeases(2000);
    private PriorityWorkQueue queue = new PriorityWorkQueue(leases);

    private void useLeasesOf(int hostnames) {
        leases = new FakeLeases(hostnames);
        queue = new PriorityWorkQueue(leases);
    }

    private void add(String lease, int hostnames, Priority priority) {
        IntStream.range(0, hostnames).forEach(i -> queue.add(i + "." + lease, lease, priority, clock.now()));
    }

    private Optional<Item> begin() {
        Optional<Item> next = queue.peek(any -> true, true);
        next.ifPresent(item -> queue.begin(item, clock.now()));
        return next;
    }

    /** Processes hostnames one at a time, until none may go on or the limit is reached. */
    private List<String> process(int limit) {
        List<String> processed = new ArrayList<>();
        while (processed.size() < limit && queue.peek(any -> true, true).isPresent()) {
            Item item = begin().orElseThrow();
            queue.done(item, clock.now());
            processed.add(item.hostname());
        }
        return processed;
    }

    private List<String> processAll() {
        return process(Integer.MAX_VALUE);
    }

    private void pass(Duration time) {
        clock.advance(time);
        queue.tick(clock.now());
    }

    @ParameterizedTest
    @EnumSource(Priority.Tier.class)
    void noWorkOfAnotherLeaseWaitsBehindAnEditOfTwoThousandHostnames(Priority.Tier tier) {
        add("big", 2000, Priority.URGENT);
        process(10);

        add("small", 1, new Priority(tier, 0));

        assertThat(process(2)).contains("0.small");
    }

    @ParameterizedTest
    @EnumSource(Priority.Tier.class)
    void leasesTakeTurnsWithinATier(Priority.Tier tier) {
        Stream.of("a", "b", "c").forEach(lease -> add(lease, 2, new Priority(tier, 0)));

        assertThat(processAll()).containsExactly("0.a", "0.b", "0.c", "1.a", "1.b", "1.c");
    }

    @Test
    void aLargeEditIsNotStarvedByABacklogOfOtherWork() {
        add("backlog", 100, Priority.RESYNC);
        add("big", 100, Priority.URGENT);

        assertThat(process(20)).filteredOn(hostname -> hostname.endsWith("big")).hasSize(10);
    }

    @Test
    void aLeaseWhoseRequestsHangTakesOnlyFourWorkers() {
        add("hanging", 10, Priority.URGENT);

        assertThat(IntStream.range(0, 10).filter(i -> begin().isPresent())).hasSize(4);
        add("other", 1, Priority.STATUS);
        assertThat(processAll()).containsExactly("0.other");
    }

    @Test
    void aNewHostnamesStatusDoesNotWaitForABacklog() {
        add("old", 100, new Priority(Priority.Tier.UNROUTED, 0));
        add("new", 1, Priority.URGENT);
        begin();
        begin();

        assertThat(queue.hasWorkBeforeStatusOf("0.new")).isFalse();
        assertThat(queue.hasWorkBeforeStatusOf("0.old")).isTrue();
    }

    @Test
    void aLargeEditDefersItsOwnStatusesAndNotThoseOfOthers() {
        add("big", 100, Priority.URGENT);
        add("small", 1, Priority.URGENT);
        begin();
        begin();

        assertThat(queue.routesWaiting()).isFalse();
        assertThat(queue.hasWorkBeforeStatusOf("0.small")).isFalse();
        assertThat(queue.hasWorkBeforeStatusOf("0.big")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 300, 2000})
    void aFirstDeploymentAndTwoEditsRightAfterItAreNotThrottled(int hostnames) {
        useLeasesOf(hostnames);
        for (int change = 0; change < 3; change++) {
            add("new", hostnames, Priority.URGENT);
            assertThat(processAll()).hasSize(hostnames);
        }
    }

    @Test
    void aLeaseThatKeepsChangingIsThrottledAndEachHostnameGetsALastTurn() {
        useLeasesOf(50);
        int turns = 0;
        for (int flip = 0; flip < 240; flip++) {
            pass(Duration.ofMillis(50));
            add("noisy", 50, Priority.URGENT);
            turns += processAll().size();
        }
        assertThat(turns).isBetween(485, 490);

        add("noisy", 50, Priority.URGENT);
        add("quiet", 1, Priority.URGENT);
        assertThat(processAll()).containsExactly("0.quiet");
        assertThat(queue.routesWaiting()).isFalse();

        pass(Duration.ofSeconds(3));
        assertThat(processAll()).hasSize(50).doesNotHaveDuplicates();
        assertThat(queue.waiting()).isZero();
    }

    @Test
    void changesThatArriveDuringAReconcileCountToo() {
        useLeasesOf(2);
        add("noisy", 2, Priority.URGENT);
        Item running = begin().orElseThrow();

        IntStream.range(0, 105).forEach(i -> queue.countChange(running.hostname(), clock.now()));

        assertThat(processAll()).isEmpty();
    }

    @Test
    void aHostnameThatLeavesAThrottledLeaseGoesAtOnceAndSoDoesAResync() {
        useLeasesOf(0);
        add("noisy", 101, Priority.URGENT);
        assertThat(processAll()).hasSize(100);

        queue.add("100.noisy", "other", Priority.STATUS, clock.now());
        add("noisy", 1, Priority.RESYNC);

        assertThat(processAll()).containsExactly("100.noisy", "0.noisy");
    }
}
