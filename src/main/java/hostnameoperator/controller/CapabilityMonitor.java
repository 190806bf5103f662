package hostnameoperator.controller;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.config.Settings;
import hostnameoperator.controller.status.SyncState;
import hostnameoperator.core.RoutingFlags;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.rbac.CapabilityProbe;
import hostnameoperator.kube.store.LiveCluster;
import hostnameoperator.runtime.Component;
import hostnameoperator.status.DisabledFeatures;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Keeps the {@link Capabilities} up to date as CRDs and RBAC permissions change, and logs each change. */
@Component
final class CapabilityMonitor {
    private static final Logger LOG = Logger.getLogger(CapabilityMonitor.class.getName());

    private final LiveCluster cache;
    private final CapabilityProbe probe;
    private final SyncState syncState;
    private final Executor executor;
    private final RoutingFlags flags;
    private final AtomicBoolean requested = new AtomicBoolean();

    private Runnable onFirstResult = () -> {};
    private Runnable onChange = () -> {};

    @Inject
    CapabilityMonitor(
            LiveCluster cache,
            CapabilityProbe probe,
            SyncState syncState,
            ScheduledExecutorService executor,
            Settings settings) {
        this.flags = settings.routing();
        this.cache = cache;
        this.probe = probe;
        this.syncState = syncState;
        this.executor = executor;
    }

    /** The first result comes after every informer has synced. */
    synchronized void listen(Runnable onFirstResult, Runnable onChange) {
        this.onFirstResult = onFirstResult;
        this.onChange = onChange;
    }

    /** Does not block. Requests that arrive together share one probe. */
    void probeSoon() {
        if (!requested.getAndSet(true)) {
            executor.execute(this::probe);
        }
    }

    synchronized void probe() {
        requested.set(false);
        if (!syncState.synced() && cache.store().hasSynced()) {
            cache.store().recheckUnavailableKinds();
        }
        if (!cache.store().hasSynced()) {
            return;
        }
        Capabilities before = cache.capabilities();
        List<String> disabledBefore = DisabledFeatures.of(cache, flags);
        Capabilities after;
        try {
            after = probe.probe();
        } catch (RequestFailedException e) {
            LOG.log(
                    syncState.synced() ? Level.FINE : Level.WARNING,
                    "Cannot check the operator's RBAC permissions yet: " + e.getMessage());
            return;
        }

        syncState.recordProbe();
        logChanges(before, after, disabledBefore);
        if (!syncState.synced()) {
            onFirstResult.run();
        } else if (!after.equals(before)) {
            onChange.run();
        }
    }

    private void logChanges(Capabilities before, Capabilities after, List<String> disabledBefore) {
        DisabledFeatures.of(cache, flags).stream()
                .filter(off -> !disabledBefore.contains(off))
                .forEach(LOG::info);
        cache.kinds().stream()
                .filter(kind -> after.canWrite(kind) && !before.canWrite(kind))
                .forEach(kind -> LOG.info(kind.resource() + " can now be used."));
        if (after.missingFields().isEmpty() && !before.missingFields().isEmpty()) {
            LOG.info("No installed CRD is from an earlier version any more.");
        }
    }
}
