package hostnameoperator.controller;

import hostnameoperator.config.Settings;
import hostnameoperator.controller.leader.LeaderElector;
import hostnameoperator.controller.queue.WorkerPool;
import hostnameoperator.controller.queue.WriteThrottle;
import hostnameoperator.controller.status.StatusPublisher;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.Timings;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.logging.Logger;

/** Starts the informers and, once their caches have synced, the workers. It also schedules the periodic tasks. */
@Component
final class Controller {
    private static final Logger LOG = Logger.getLogger(Controller.class.getName());

    private final LiveCluster cache;
    private final ClusterEventHandler eventHandler;
    private final CapabilityMonitor capabilities;
    private final DeletionMonitor deletions;
    private final PolicyDeletionMonitor policyDeletions;
    private final CertificateOrders orders;
    private final TakeOverMonitor takeOver;
    private final LeaderElector elector;
    private final WorkerPool workers;
    private final HostnameReconciler reconciler;
    private final WriteThrottle writeThrottle;
    private final NeedMonitor needs;
    private final ServingMonitor serving;
    private final StatusPublisher publisher;
    private final Settings.Work settings;
    private final Timings timings;
    private final PeriodicTasks tasks;

    /** Not a managed thread: a renewal must never wait for one, and must go on while Liberty stops its executors. */
    private final ScheduledExecutorService electionThread = Executors.newSingleThreadScheduledExecutor();

    @Inject
    Controller(
            LiveCluster cache,
            ClusterEventHandler eventHandler,
            CapabilityMonitor capabilities,
            DeletionMonitor deletions,
            PolicyDeletionMonitor policyDeletions,
            CertificateOrders orders,
            TakeOverMonitor takeOver,
            LeaderElector elector,
            WorkerPool workers,
            HostnameReconciler reconciler,
            WriteThrottle writeThrottle,
            NeedMonitor needs,
            ServingMonitor serving,
            StatusPublisher publisher,
            ScheduledExecutorService executor,
            Settings settings,
            Timings timings) {
        this.cache = cache;
        this.eventHandler = eventHandler;
        this.capabilities = capabilities;
        this.deletions = deletions;
        this.policyDeletions = policyDeletions;
        this.orders = orders;
        this.takeOver = takeOver;
        this.elector = elector;
        this.workers = workers;
        this.reconciler = reconciler;
        this.writeThrottle = writeThrottle;
        this.needs = needs;
        this.serving = serving;
        this.publisher = publisher;
        this.tasks = new PeriodicTasks(executor);
        this.settings = settings.work();
        this.timings = timings;
    }

    void start(ThreadFactory informerThreads) {
        capabilities.listen(this::startWorkers, eventHandler::resync);
        cache.store().start(eventHandler, serving, informerThreads);
        tasks.every(timings.loop().tickInterval(), serving::tick);
        new PeriodicTasks(electionThread)
                .schedule(Duration.ZERO, timings.election().retryPeriod(), elector::tryAcquireOrRenew);
        tasks.every(timings.loop().probeInterval(), capabilities::probe);
        tasks.every(timings.loop().probeInterval(), () -> cache.store().expireMutations(eventHandler, serving));
    }

    /** Runs once, when the caches have synced and the capabilities are known. */
    private void startWorkers() {
        elector.start(() -> {
            reconciler.forgetFailures();
            eventHandler.resync();
        });
        Set<String> hostnames = cache.hostnames();
        publisher.awaitFirstReconcileOf(hostnames);
        deletions.start();
        eventHandler.start();
        workers.start(settings.workers(), reconciler);
        tasks.every(settings.pruneInterval(), eventHandler::resync);
        tasks.every(timings.loop().tickInterval(), writeThrottle::tick);
        needs.start(tasks);
        tasks.every(timings.loop().tickInterval(), publisher::publish);
        tasks.every(timings.loop().tickInterval(), deletions::update);
        tasks.every(timings.loop().tickInterval(), policyDeletions::update);
        tasks.every(timings.loop().tickInterval(), orders::tick);
        tasks.schedule(timings.election().retryPeriod(), timings.loop().probeInterval(), takeOver::update);
        tasks.once(() -> becomeReady(hostnames));
    }

    /** The first reconciles may wait for writes, for any length of time. So readiness needs only a plan for each. */
    private void becomeReady(Set<String> hostnames) {
        // The workers go in ascending order. Starting at the other end, few hostnames are planned twice.
        for (String hostname : new TreeSet<>(hostnames).descendingSet()) {
            try {
                reconciler.preview(hostname);
            } catch (RuntimeException | StackOverflowError e) {
                // Its reconcile fails in the same way, and logs that as an error.
                LOG.fine("Planning " + hostname + " failed: " + e);
            }
        }
        publisher.markListed();
        LOG.info("Ready: the caches have synced.");
    }

    /** Lets running reconciles finish, and then releases the Lease. A second call waits for the first. */
    synchronized void stop() throws InterruptedException {
        if (!electionThread.isShutdown()) {
            tasks.cancelAll();
            elector.release(workers.drain(timings.election().drainTimeout()));
            electionThread.shutdown();
            needs.stop();
            cache.store().stop();
        }
    }
}
