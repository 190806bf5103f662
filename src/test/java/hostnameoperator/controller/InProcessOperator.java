package hostnameoperator.controller;

import hostnameoperator.cli.InProcessCommand;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.leader.LeaderElector;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.controller.queue.WriteThrottle;
import hostnameoperator.controller.status.EventRecorder;
import hostnameoperator.controller.status.OperatorStatusWriter;
import hostnameoperator.controller.status.Overview;
import hostnameoperator.controller.status.PolicyStatusWriter;
import hostnameoperator.controller.status.StatusCache;
import hostnameoperator.controller.status.StatusPublisher;
import hostnameoperator.controller.status.SyncState;
import hostnameoperator.kube.EventWriter;
import hostnameoperator.kube.ResourceWriter;
import hostnameoperator.kube.auth.ClusterAccessException;
import hostnameoperator.kube.auth.Credentials;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.rbac.CapabilityProbe;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.runtime.DeletionDelays;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Ticker;
import hostnameoperator.runtime.Timings;
import hostnameoperator.sandbox.Io;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * The operator inside the test's JVM, without Liberty and so without HTTP. It calls the constructors that CDI calls.
 * Several can run at the same time.
 */
public final class InProcessOperator implements AutoCloseable {
    /**
     * Shorter intervals. The Lease and the delays before a delete keep their real length, so that a busy machine does
     * not let them run out by accident. FleetIT relies on the retry intervals being a fifth of the real ones.
     */
    public static final Timings FAST = new Timings(
            new Timings.Loop(
                    Duration.ofSeconds(1),
                    Duration.ofMillis(100),
                    Timings.DEFAULT.loop().stuckAfter(),
                    Timings.DEFAULT.loop().eventRepeat()),
            new Timings.Election(
                    Duration.ofSeconds(15),
                    Duration.ofSeconds(10),
                    Duration.ofMillis(500),
                    Duration.ofSeconds(1),
                    Duration.ofSeconds(8)),
            new Timings.Informer(
                    Duration.ofSeconds(30),
                    Duration.ofSeconds(35),
                    Duration.ofMillis(500),
                    Duration.ofSeconds(1),
                    Duration.ofSeconds(3),
                    Duration.ofMinutes(1),
                    Duration.ofMillis(500)),
            dividedBy(Timings.DEFAULT.retry(), 5),
            new Timings.Dns(
                    new Timings.Range(Duration.ofSeconds(1), Duration.ofSeconds(2)),
                    dividedBy(Timings.DEFAULT.dns().recheck(), 10),
                    Duration.ofSeconds(2)),
            Timings.DEFAULT.web(),
            DeletionDelays.DEFAULT);

    /** Held, because the logging system forgets a logger that nothing refers to. */
    private static final Logger PRODUCT_LOG = Logger.getLogger("hostnameoperator");

    /** client-java logs each new list and each stop as an error. The packaged operator turns that off too. */
    private static final Logger INFORMER_LOG = Logger.getLogger("io.kubernetes.client.informer");

    /** True on this instance's threads, and on each thread that they start. */
    private final InheritableThreadLocal<Boolean> ownThread = new InheritableThreadLocal<>();

    private final StringBuffer log = new StringBuffer();
    private final Handler logHandler = new LogCapture();
    private final ScheduledThreadPoolExecutor executor;
    private final Settings settings;
    private final Timings timings;
    private final Clock clock;
    private final MonotonicClock monotonic;

    private final WriteThrottle writeThrottle;
    private final NeedMonitor needs;
    private final ServingMonitor serving;
    private final RestClient client;
    private final LeaderElector elector;
    private final CapabilityProbe probe;
    private final CertificateOrders orders;
    private final Controller controller;
    private final Overview overview;

    // For tests that call the reconciler themselves.
    final RecordedMetrics metrics = new RecordedMetrics();
    final LiveCluster cache;
    final EventMapper mapper;
    final OwnWrites ownWrites;
    final WorkerPool workers;
    final HostnameReconciler reconciler;

    /** Starts an operator, and does not wait for its caches. A flag is {@code --name=value} or {@code --name value}. */
    public static InProcessOperator start(List<String> flags, Timings timings, Clock clock) {
        return start(InProcessCommand.settings(flags), timings, clock);
    }

    public static InProcessOperator start(Settings settings, Timings timings, Clock clock) {
        var operator = new InProcessOperator(settings, timings, clock);
        operator.runOnOwnThread(() -> operator.controller.start(InProcessOperator::daemon));
        return operator;
    }

    /** Wires the beans, and starts nothing. */
    InProcessOperator(List<String> flags, Timings timings, Clock clock) {
        this(InProcessCommand.settings(flags), timings, clock);
    }

    private InProcessOperator(Settings settings, Timings timings, Clock clock) {
        this.settings = settings;
        this.timings = timings;
        this.clock = clock;
        monotonic = clock instanceof MonotonicClock manual ? manual : MonotonicClock.SYSTEM;
        Credentials credentials = Io.get(() -> Credentials.find(settings.kubeconfig(), settings.context(), Map.of()));
        client = Io.get(() -> Producers.client(credentials, settings, metrics));
        executor = newExecutor();
        ClusterStore store = Producers.store(client, settings, monotonic, timings);
        probe = new CapabilityProbe(client, store);
        var held = new HeldDeletions();
        var policyDeletions = Producers.policyDeletions(client, store, probe, monotonic);
        var orderQueue = Producers.orderQueue(store);
        cache = Producers.cluster(store, probe, held, policyDeletions, orderQueue);
        elector = newElector();
        var writer = new ResourceWriter(client, elector, store, probe);
        ownWrites = new OwnWrites(monotonic, timings);
        mapper = new EventMapper(cache);
        workers = new WorkerPool(executor, mapper, mapper, metrics, monotonic, timings);
        writeThrottle = new WriteThrottle(workers, monotonic, timings);
        var dns = Producers.dns(settings, executor, workers, timings);
        var events = new EventRecorder(
                new EventWriter(client, elector, probe, clock), cache, settings.instance(), monotonic, timings);
        var statuses = new StatusCache(events, metrics, monotonic, clock);
        var operatorStatus =
                new OperatorStatusWriter(cache, statuses, writer, elector, settings, monotonic, clock, timings);
        var policyStatus = new PolicyStatusWriter(cache, statuses, writer, elector, monotonic, clock, timings);
        var syncState = new SyncState(store, monotonic, clock, timings);
        overview = new Overview(syncState, statuses, operatorStatus, workers, elector, cache, settings);
        serving = new ServingMonitor(cache, mapper, workers, syncState, Producers.probing(settings, credentials));
        needs = new NeedMonitor(client, dns, serving, executor, monotonic, timings);
        var activity = new RouteActivity(monotonic);
        var deletions = new DeletionMonitor(
                client, cache, held, dns, statuses, operatorStatus, workers, monotonic, settings, timings);
        orders = new CertificateOrders(store, orderQueue, workers, elector);
        reconciler = newReconciler(writer, ownWrites, statuses, activity, deletions, events);
        var monitor = new CapabilityMonitor(cache, probe, syncState, executor, settings);
        var handler = new ClusterEventHandler(
                cache, mapper, ownWrites, workers, syncState, activity, monitor, operatorStatus);
        var publisher = new StatusPublisher(statuses, operatorStatus, policyStatus, events, workers);
        controller = new Controller(
                cache,
                handler,
                monitor,
                deletions,
                new PolicyDeletionMonitor(cache, policyDeletions, workers),
                orders,
                new TakeOverMonitor(client, elector, settings),
                elector,
                workers,
                reconciler,
                writeThrottle,
                needs,
                serving,
                publisher,
                executor,
                settings,
                timings);
        captureLog();
    }

    private ScheduledThreadPoolExecutor newExecutor() {
        var pool = new ScheduledThreadPoolExecutor(settings.work().workers() + 4, this::newOwnThread);
        pool.setRemoveOnCancelPolicy(true);
        return pool;
    }

    private HostnameReconciler newReconciler(
            ResourceWriter writer,
            OwnWrites ownWrites,
            StatusCache statuses,
            RouteActivity activity,
            DeletionMonitor deletions,
            EventRecorder events) {
        var hostList = new LiveProviderHostList(cache.store(), workers, executor, monotonic, timings);
        return new HostnameReconciler(
                new HostnameStates(settings, monotonic, clock, timings),
                new Planning(cache, needs, serving, activity, settings, timings, monotonic, clock),
                new ApiRequests(writer, cache, ownWrites, writeThrottle, hostList, events, elector, monotonic, clock),
                writeThrottle,
                orders,
                new Publishing(deletions, needs, statuses, metrics, monotonic),
                elector,
                monotonic);
    }

    private void captureLog() {
        logHandler.setLevel(settings.log().level());
        PRODUCT_LOG.setLevel(Level.FINE);
        PRODUCT_LOG.setUseParentHandlers(false);
        PRODUCT_LOG.addHandler(logHandler);
        INFORMER_LOG.setLevel(Level.OFF);
    }

    /** A copy of {@link Timings}, or of one of its parts, in which every duration is shorter by the given factor. */
    public static <R extends Record> R dividedBy(R timings, int factor) {
        try {
            List<Object> values = new ArrayList<>();
            for (var component : timings.getClass().getRecordComponents()) {
                Object value = component.getAccessor().invoke(timings);
                values.add(value instanceof Duration time ? time.dividedBy(factor) : dividedBy((Record) value, factor));
            }
            @SuppressWarnings("unchecked") // It is made by the constructor of the same class.
            R copy = (R) timings.getClass().getConstructors()[0].newInstance(values.toArray());
            return copy;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Fills the caches once, in place of starting the informers. */
    void loadCaches() throws ClusterAccessException, RequestFailedException {
        cache.store().load();
        probe.probeReading();
    }

    public Overview overview() {
        return overview;
    }

    /** This instance's log so far, with one line for each record: the level and then the message. */
    public String log() {
        return log.toString();
    }

    /** Stops as at SIGTERM: running reconciles finish, and the Lease is released. */
    public void stop() {
        runOnOwnThread(() -> {
            try {
                controller.stop();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        executor.shutdownNow();
        PRODUCT_LOG.removeHandler(logHandler);
    }

    /** Stops as at SIGKILL: requests are cancelled, nothing more is written, and the Lease is left to expire. */
    public void kill() {
        elector.release(false);
        client.cancelAll();
        stop();
    }

    @Override
    public void close() {
        stop();
    }

    private void runOnOwnThread(Runnable task) {
        CompletableFuture.runAsync(task, command -> newOwnThread(command).start())
                .join();
    }

    private Thread newOwnThread(Runnable task) {
        Runnable marked = () -> {
            ownThread.set(true);
            task.run();
        };
        var thread = new Thread(null, marked, "in-process-operator", 0, false);
        thread.setDaemon(true);
        return thread;
    }

    private static Thread daemon(Runnable task) {
        var thread = new Thread(task);
        thread.setDaemon(true);
        return thread;
    }

    private final class LogCapture extends Handler {
        @Override
        public void publish(LogRecord record) {
            if (ownThread.get() != null && isLoggable(record)) {
                var trace = new StringWriter();
                if (record.getThrown() != null) {
                    record.getThrown().printStackTrace(new PrintWriter(trace));
                }
                String level = Settings.Log.name(record.getLevel()).toUpperCase(Locale.ROOT);
                log.append("%-5s %s%n%s".formatted(level, record.getMessage(), trace));
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }

    private LeaderElector newElector() {
        return new LeaderElector(Producers.lock(client, settings, clock), settings.instance(), Ticker.SYSTEM, timings);
    }
}
