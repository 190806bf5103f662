package hostnameoperator.controller.queue;

import static hostnameoperator.sandbox.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.runtime.MonotonicClock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DelayingQueueTest {
    private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1);
    private final List<String> due = new CopyOnWriteArrayList<>();
    private final DelayingQueue queue = new DelayingQueue(executor, MonotonicClock.SYSTEM, due::addAll);
    private final Instant now = MonotonicClock.SYSTEM.now();

    @AfterEach
    void stop() {
        executor.shutdownNow();
    }

    @Test
    void eachHostnameIsDueOnceAtItsLatestTime() {
        synchronized (queue) {
            queue.set("advanced", Optional.of(now.plusSeconds(3600)));
            queue.set("removed", Optional.of(now));
            queue.set("postponed", Optional.of(now));
            queue.set("last", Optional.of(now.plusMillis(200)));
            queue.set("advanced", Optional.of(now.plusMillis(50)));
            queue.set("removed", Optional.empty());
            queue.set("postponed", Optional.of(now.plusSeconds(3600)));
        }

        eventually(() -> assertThat(due).containsExactly("advanced", "last"));
    }

    @Test
    void noTimerRunsDuringAHandOverAndOneStartsEvenIfThatFails() {
        List<Integer> timers = new CopyOnWriteArrayList<>();
        var failing = new DelayingQueue(executor, MonotonicClock.SYSTEM, hostnames -> {
            timers.add(executor.getQueue().size());
            throw new IllegalStateException("thrown by the test");
        });
        synchronized (failing) {
            failing.set("first", Optional.of(now));
            failing.set("later", Optional.of(now.plusSeconds(3600)));
        }

        eventually(() -> assertThat(timers).hasSize(1));
        assertThat(timers).containsExactly(0);
        eventually(() -> assertThat(executor.getQueue()).hasSize(1));
    }

    @Test
    void manyHostnamesShareOneTimer() {
        for (int i = 0; i < 100; i++) {
            queue.set("host" + i, Optional.of(now.plusSeconds(3600 + i)));
        }

        assertThat(executor.getQueue()).hasSize(1);
    }
}
