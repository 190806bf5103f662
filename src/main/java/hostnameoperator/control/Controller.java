package hostnameoperator.control;

import hostnameoperator.config.Settings;
import hostnameoperator.kube.Cluster;
import hostnameoperator.kube.ClusterListener;
import hostnameoperator.kube.RequestFailed;
import hostnameoperator.model.Access;
import hostnameoperator.model.Document;
import hostnameoperator.model.Kind;
import hostnameoperator.model.Resource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ties the watches to the workers, and runs the periodic tasks. */
final class Controller implements ClusterListener {
    private static final Logger LOG = Logger.getLogger(Controller.class.getName());
    private static final Duration REPORT_EVERY = Duration.ofMillis(500);
    private static final Duration PROBE_EVERY = Duration.ofSeconds(10);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(10);

    private final Cluster cluster;
    private final Settings settings;
    private final ScheduledExecutorService executor;
    private final Triggers triggers;
    private final OperatorReporter operators;
    private final Announcer announcer;
    private final Board board;
    private final Workers workers;
    private final Reconciler reconciler;
    private final List<ScheduledFuture<?>> periodic = new CopyOnWriteArrayList<>();

    private volatile boolean synced;
    private volatile Instant lastProbed = Instant.now();
    private volatile Instant quietSince = Instant.now();

    Controller(Cluster cluster, Settings settings, ScheduledExecutorService executor, Meters meters) {
        this.cluster = cluster;
        this.settings = settings;
        this.executor = executor;
        this.triggers = new Triggers(cluster.caches());
        this.operators = new OperatorReporter(cluster, settings);
        this.announcer = new Announcer(cluster, settings.instance());
        this.board = new Board(operators::markDue, announcer::offer, meters);
        this.workers = new Workers(executor, meters, this::reconcile);
        this.reconciler = new Reconciler(
                cluster, settings, board, new Pass.Pulse(() -> quietSince, workers::noteProgress), meters);
    }

    private Optional<Instant> reconcile(String hostname, Instant queuedAt) {
        try {
            return reconciler.reconcile(hostname, queuedAt);
        } finally {
            board.visited(hostname);
        }
    }

    void start() {
        cluster.watch(this);
        every(PROBE_EVERY, this::probe);
        every(PROBE_EVERY, () -> cluster.expireOwnWrites(this));
    }

    void stop() throws InterruptedException {
        periodic.forEach(task -> task.cancel(false));
        workers.drain(DRAIN_LIMIT);
        cluster.stop();
    }

    @Override
    public void changed(Resource resource, @Nullable Resource before) {
        if (resource instanceof Document now
                && before instanceof Document then
                && Kind.ROUTES.contains(now.meta().kind())
                && now.statusHash() != then.statusHash()) {
            quietSince = Instant.now();
        }
        // Until then each event would only name what the first pass takes anyway.
        if (synced) {
            triggers.hostnames(resource, before).forEach(workers::add);
        }
        if (Set.of(Kind.OPERATOR, Kind.GATEWAY, Kind.INGRESS_CLASS)
                .contains(resource.meta().kind())) {
            operators.markDue();
        }
    }

    @Override
    public void accessChanged() {
        executor.execute(this::probe);
    }

    private synchronized void probe() {
        if (!cluster.settled()) {
            return;
        }
        Access before = cluster.caches().access();
        try {
            cluster.probe();
            lastProbed = Instant.now();
        } catch (RequestFailed e) {
            LOG.log(synced ? Level.FINE : Level.WARNING, "Cannot check the operator's rights yet: " + e.getMessage());
            return;
        }
        Access after = cluster.caches().access();
        after.featuresOff().stream()
                .filter(off -> !before.featuresOff().contains(off))
                .forEach(LOG::info);
        Stream.of(Kind.values())
                .filter(kind -> after.canWrite(kind) && !before.canWrite(kind))
                .forEach(kind -> LOG.info(kind.resource() + " can now be used."));
        if (!synced) {
            begin();
        } else if (!after.equals(before)) {
            recheck();
        }
    }

    private void begin() {
        synced = true;
        quietSince = Instant.now();
        board.await(cluster.caches().hostnames());
        recheck();
        workers.start(settings.work().workers());
        every(settings.work().pruneInterval(), this::recheck);
        every(REPORT_EVERY, () -> operators.report(board));
        every(REPORT_EVERY, announcer::flush);
        LOG.info("Ready: the caches have synced.");
    }

    private void recheck() {
        cluster.caches().hostnames().forEach(workers::add);
        operators.markDue();
    }

    private void every(Duration period, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                // The executor would never run the task again.
                LOG.log(Level.SEVERE, "A periodic task broke, and runs again. Please report this.", e);
            }
        };
        periodic.add(
                executor.scheduleWithFixedDelay(guarded, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS));
    }

    boolean synced() {
        return synced;
    }

    /** When the API server last answered a probe. */
    Instant lastProbed() {
        return lastProbed;
    }

    Overview overview() {
        return new Readings(this, cluster, workers, board, operators, settings.routing());
    }
}
