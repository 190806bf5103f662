package hostnameoperator.control;

import hostnameoperator.config.Settings;
import hostnameoperator.kube.Cluster;
import hostnameoperator.model.Defaults;
import hostnameoperator.plan.Attempt;
import hostnameoperator.plan.Memory;
import hostnameoperator.plan.Plan;
import hostnameoperator.plan.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Brings one hostname in line, and decides when it is due again. */
final class Reconciler {
    private final Cluster cluster;
    private final Defaults flags;
    private final Backoff backoff;
    private final Board board;
    private final Meters meters;
    private final Pass.Pulse pulse;
    private final Map<String, Memory> memories = new ConcurrentHashMap<>();
    private final Map<String, Retry> retries = new ConcurrentHashMap<>();

    /**
     * A failed try. It stands until its time is up, so our own records never cause another. New inputs start the count
     * over.
     */
    private record Retry(Attempt attempt, List<Object> inputs, Instant failedAt, Instant due) {}

    Reconciler(Cluster cluster, Settings settings, Board board, Pass.Pulse pulse, Meters meters) {
        this.meters = meters;
        this.cluster = cluster;
        this.flags = settings.routing();
        this.backoff = new Backoff(settings.work().retryDelay(), settings.work().pruneInterval());
        this.board = board;
        this.pulse = pulse;
    }

    Optional<Instant> reconcile(String hostname, Instant queuedAt) {
        Instant began = Instant.now();
        var snapshot = new Snapshot(hostname, cluster.caches(), flags);
        Optional<Retry> last =
                Optional.ofNullable(retries.remove(hostname)).filter(retry -> retry.inputs.equals(snapshot.inputs()));
        Optional<Retry> standing = last.filter(retry -> Instant.now().isBefore(retry.due));
        Attempt attempt = standing.map(Retry::attempt)
                .or(() -> last.map(retry -> new Attempt(retry.attempt.number() + 1, Map.of())))
                .orElse(Attempt.FIRST);

        Pass.Outcome outcome = new Pass(hostname, snapshot, attempt, cluster, flags, pulse)
                .run(memories.getOrDefault(hostname, Memory.NONE));

        Plan plan = outcome.plan();
        memories.compute(hostname, (key, old) -> plan.memory().equals(Memory.NONE) ? null : plan.memory());
        Optional<Retry> next = standing.filter(retry -> retry.attempt.equals(outcome.attempt()))
                .or(() -> Optional.of(retry(outcome)))
                .filter(retry -> plan.failing() || !retry.attempt.failures().isEmpty());
        next.ifPresent(retry -> retries.put(hostname, retry));
        Optional<Instant> due = Stream.concat(next.map(Retry::due).stream(), plan.nextCheck().stream())
                .min(Instant::compareTo);
        var tries = next.map(retry -> new Overview.Tries(retry.attempt.number(), retry.failedAt, retry.due))
                .orElseGet(() -> new Overview.Tries(1, Instant.now(), null));
        board.post(
                hostname,
                new Board.Visit(plan.reports(), snapshot.storedStatuses(), outcome.wroteRoute(), queuedAt, tries));

        boolean failedAnew = next.isPresent() && !next.equals(standing);
        if (failedAnew) {
            meters.retryScheduled();
        }
        Meters.Result result = due.isPresent() ? Meters.Result.REQUEUE_AFTER : Meters.Result.SUCCESS;
        meters.reconciled(
                failedAnew && !outcome.attempt().failures().isEmpty() ? Meters.Result.ERROR : result,
                Duration.between(began, Instant.now()));
        return due;
    }

    private Retry retry(Pass.Outcome outcome) {
        Instant now = Instant.now();
        Duration wait =
                backoff.after(outcome.attempt(), ThreadLocalRandom.current().nextDouble());
        return new Retry(outcome.attempt(), outcome.basis().inputs(), now, now.plus(wait));
    }
}
