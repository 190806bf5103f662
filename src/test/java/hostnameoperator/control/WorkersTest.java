package hostnameoperator.control;

import static hostnameoperator.sandbox.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private static final Meters NO_METERS = (Meters) java.lang.reflect.Proxy.newProxyInstance(
            Meters.class.getClassLoader(), new Class<?>[] {Meters.class}, (proxy, method, args) -> null);

    private final ScheduledExecutorService executor = Executors.newScheduledThreadPool(4);
    private final List<String> started = new CopyOnWriteArrayList<>();

    @AfterEach
    void stop() {
        executor.shutdownNow();
    }

    @Test
    void aBusyHostnameIsTakenOnceMoreAfterwardsAndHoldsUpNoOther() throws InterruptedException {
        var release = new CompletableFuture<Void>();
        var workers = new Workers(executor, NO_METERS, (hostname, queuedAt) -> {
            started.add(hostname);
            if (hostname.equals("slow")) {
                release.join();
            }
            return Optional.empty();
        });
        workers.start(4);

        Stream.of("slow", "slow", "slow", "quick").forEach(workers::add);
        eventually(() -> assertThat(started).containsExactlyInAnyOrder("slow", "quick"));
        release.complete(null);
        eventually(() -> assertThat(started).hasSize(3));
        workers.drain(Duration.ofMinutes(1));

        assertThat(started).containsExactlyInAnyOrder("slow", "quick", "slow");
    }

    @Test
    void aHostnameComesBackWhenItIsDue() {
        var workers = new Workers(
                executor,
                NO_METERS,
                (hostname, queuedAt) ->
                        started.add(hostname) && started.size() < 3 ? Optional.of(Instant.now()) : Optional.empty());
        workers.start(1);

        workers.add("again");

        eventually(() -> assertThat(started).hasSize(3));
    }
}
