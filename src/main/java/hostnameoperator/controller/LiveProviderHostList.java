package hostnameoperator.controller;

import hostnameoperator.cluster.Failure;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.resource.Kind;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The list of ProviderHosts that precedes the deletion of a route. Only a list finds a ProviderHost that the watch has
 * missed and that is not named after its hostname. It can take long, so all deletes share one, and it holds no worker.
 */
@Component
final class LiveProviderHostList {
    /** Workers wait for a list until this long after its start, which is usually enough. */
    private static final Duration BRIEF_WAIT = Duration.ofMillis(500);

    private final ClusterStore store;
    private final WorkerPool workers;
    private final Executor executor;
    private final MonotonicClock clock;
    private final Timings.Informer timings;

    /** The hostnames that wait for the list in flight, and those that waited for the last one. */
    private Set<String> waiting = new HashSet<>();

    private Set<String> answered = new HashSet<>();

    /** It completes with the list, or after the brief wait. */
    private @Nullable CompletableFuture<?> inFlight;

    private @Nullable Result last;

    /** {@code failure} is null if the cache now has every ProviderHost of the list. */
    record Result(Instant at, @Nullable RequestFailedException failure) {
        void requireSuccess() throws RequestFailedException {
            if (failure != null) {
                throw failure;
            }
        }
    }

    @Inject
    LiveProviderHostList(
            ClusterStore store,
            WorkerPool workers,
            ScheduledExecutorService executor,
            MonotonicClock clock,
            Timings timings) {
        this.store = store;
        this.workers = workers;
        this.executor = executor;
        this.clock = clock;
        this.timings = timings.informer();
    }

    /** The result of a recent list. If there is none, the hostname is queued again when there is. */
    Optional<Result> poll(String hostname) {
        pendingList(hostname).ifPresent(CompletableFuture::join);
        return take(hostname);
    }

    private synchronized Optional<CompletableFuture<?>> pendingList(String hostname) {
        if (isRecentFor(hostname)) {
            return Optional.empty();
        }
        waiting.add(hostname);
        if (inFlight == null) {
            // Only a copy may time out. A future that is complete before its task has started never runs the task.
            inFlight = CompletableFuture.runAsync(this::list, executor)
                    .copy()
                    .completeOnTimeout(null, BRIEF_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        }
        return Optional.of(inFlight);
    }

    private synchronized Optional<Result> take(String hostname) {
        answered.remove(hostname);
        return waiting.contains(hostname) ? Optional.empty() : Optional.ofNullable(last);
    }

    /** A hostname that has waited may use its result for longer, because it must get through the queue first. */
    private boolean isRecentFor(String hostname) {
        Duration ttl = answered.contains(hostname) ? timings.mutationTtl().dividedBy(2) : timings.liveListTtl();
        return last != null && !clock.now().isAfter(last.at.plus(ttl));
    }

    private void list() {
        RequestFailedException failure =
                new RequestFailedException(0, new Failure(Failure.Type.TRANSIENT, "listing ProviderHosts failed"));
        try {
            store.refreshAll(Kind.PROVIDER_HOST);
            failure = null;
        } catch (RequestFailedException e) {
            failure = e;
        } finally {
            workers.addAll(finish(new Result(clock.now(), failure)));
        }
    }

    private synchronized Set<String> finish(Result result) {
        last = result;
        inFlight = null;
        answered = waiting;
        waiting = new HashSet<>();
        return Set.copyOf(answered);
    }
}
