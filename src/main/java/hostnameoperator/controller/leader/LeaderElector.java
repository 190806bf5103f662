package hostnameoperator.controller.leader;

import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Leadership;
import hostnameoperator.config.Settings;
import hostnameoperator.kube.ResourceLock;
import hostnameoperator.kube.client.LeaderFence;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.net.Hostnames;
import hostnameoperator.runtime.Component;
import hostnameoperator.runtime.Ticker;
import hostnameoperator.runtime.Timings;
import hostnameoperator.text.Text;
import jakarta.inject.Inject;
import java.util.UUID;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Acquires and renews the Lease, and competes for it again after losing it. Only this process's monotonic clock is
 * trusted. Another holder's lease is counted from when we saw its last renewal, and our own from before we sent ours.
 */
@Component
public final class LeaderElector implements LeaderFence {
    private static final Logger LOG = Logger.getLogger(LeaderElector.class.getName());
    private static final char ID_SEPARATOR = '_';

    private final ResourceLock lock;
    private final Settings.Elect mode;
    private final String identity;
    private final Ticker ticker;
    private final Timings.Election timings;

    private volatile ResourceLock.State observed = ResourceLock.State.NONE;
    private volatile long renewDeadline;
    private volatile long otherHolderExpiry;

    /** This instance writes without the Lease, because election is turned off or is not permitted. */
    private volatile boolean withoutElection;

    /** Null until {@link #start}. */
    private @Nullable Runnable onRoleChange;

    private long nextAttempt;
    private boolean justRenewed;
    private boolean electionHeld;
    private boolean released;
    private boolean warned;
    private boolean lastForbidden;
    private String lastError = "";
    private Leadership reported = new Leadership(Leadership.Role.STANDBY, "", "");

    @Inject
    public LeaderElector(ResourceLock lock, Settings.Instance instance, Ticker ticker, Timings timings) {
        this.lock = lock;
        this.mode = instance.elect();
        // Two processes can have the same name, such as a container and its restart.
        this.identity = instance.name() + ID_SEPARATOR + UUID.randomUUID();
        this.ticker = ticker;
        this.timings = timings.election();
        this.withoutElection = mode == Settings.Elect.FALSE;
        long now = ticker.nanoTime();
        this.renewDeadline = now;
        this.otherHolderExpiry = now;
        this.nextAttempt = now;
    }

    @Override
    public boolean mayWrite() {
        return withoutElection || !reached(renewDeadline);
    }

    public Leadership leadership() {
        if (withoutElection) {
            return new Leadership(
                    Leadership.Role.ALONE,
                    instanceName(identity),
                    mode == Settings.Elect.AUTO ? "the operator may not use the " + lock : "");
        }
        if (mayWrite()) {
            return new Leadership(Leadership.Role.LEADER, instanceName(identity), "");
        }
        String holder = observed.holder();
        boolean unknown = holder.equals(identity) || reached(otherHolderExpiry);
        return new Leadership(Leadership.Role.STANDBY, unknown ? "" : instanceName(holder), "");
    }

    /**
     * Starts to compete for the Lease. Until then the elector only reads it, because a leader with empty caches could
     * do nothing.
     *
     * @param onRoleChange called whenever this instance starts or stops writing
     */
    public synchronized void start(Runnable onRoleChange) {
        this.onRoleChange = onRoleChange;
        tryAcquireOrRenew();
    }

    /** Called once in each retry period. */
    public synchronized void tryAcquireOrRenew() {
        if (released) {
            return;
        }
        reportChange();
        long started = ticker.nanoTime();
        if (mode == Settings.Elect.FALSE || !reached(nextAttempt)) {
            return;
        }
        try {
            if (!justRenewed) {
                observe(lock.read());
            }
            justRenewed = false;
            if (candidate() && (observed.holder().equals(identity) || reached(otherHolderExpiry))) {
                observed = lock.write(observed, identity, timings.leaseDuration());
                // The deadline may have passed during the request, and workers may have skipped their writes.
                reportChange();
                renewDeadline = started + timings.renewDeadline().toNanos();
                justRenewed = true;
                requireElection();
            }
            lastError = "";
            warned = false;
            lastForbidden = false;
        } catch (RequestFailedException e) {
            justRenewed = false;
            handleFailure(e.failure());
        }
        reportChange();
    }

    /**
     * Stops competing, permanently. Only the first call has an effect.
     *
     * @param idle whether no write is in flight. Only then is the Lease released, so that a standby need not wait.
     */
    public synchronized void release(boolean idle) {
        if (released) {
            return;
        }
        released = true;
        withoutElection = false;
        renewDeadline = ticker.nanoTime();
        if (!idle || !electionHeld) {
            return;
        }
        try {
            ResourceLock.State current = justRenewed ? observed : lock.read();
            if (current.holder().equals(identity)) {
                observed = lock.write(current, "", timings.leaseDuration());
                LOG.info("Released the " + lock + ".");
            }
        } catch (RequestFailedException e) {
            LOG.warning("Cannot release the " + lock + ", so a standby must wait for it to expire: " + e.getMessage());
        }
    }

    private void observe(ResourceLock.State current) {
        boolean heldByOther = !current.holder().isEmpty() && !current.holder().equals(identity);
        if (heldByOther) {
            renewDeadline = ticker.nanoTime();
            requireElection();
        }
        // If the Lease is deleted, its holder may go on writing until it would have expired.
        if (!current.equals(observed) && !current.equals(ResourceLock.State.NONE)) {
            otherHolderExpiry =
                    ticker.nanoTime() + (heldByOther ? current.leaseDuration().toNanos() : 0);
        }
        observed = current;
    }

    /** Once any instance has held the Lease, writing without it could result in two writers. */
    private void requireElection() {
        electionHeld = true;
        withoutElection = false;
    }

    private void handleFailure(Failure failure) {
        if (failure.type() == Failure.Type.FORBIDDEN && mode == Settings.Elect.AUTO && !electionHeld) {
            // A starting API server forbids everything for a moment. That is over once the caches have synced.
            // One 403 may also come from a proxy, while another instance holds the Lease.
            withoutElection |= candidate() && lastForbidden;
            nextAttempt = ticker.nanoTime()
                    + (withoutElection ? timings.permissionRecheck().toNanos() : 0);
        } else if (!failure.isTransient() && !warned) {
            warned = true;
            LOG.warning("Cannot use the " + lock + ", and nothing is written without it: " + failure.message());
        }
        lastError = failure.message();
        lastForbidden = failure.type() == Failure.Type.FORBIDDEN;
    }

    private void reportChange() {
        Leadership before = reported;
        Leadership now = leadership();
        if (onRoleChange == null || now.equals(before)) {
            return;
        }
        reported = now;
        if (now.role() == Leadership.Role.ALONE) {
            now.featureOff().ifPresent(LOG::info);
        } else if (now.writes()) {
            LOG.info("Leading: this instance holds the " + lock + ".");
        } else if (!now.leader().isEmpty()) {
            LOG.info("Standing by: the leader is " + now.leader() + ".");
        } else if (before.writes()) {
            LOG.warning("Standing by: the " + lock + " was not renewed in time" + (lastError.isEmpty() ? "" : ": ")
                    + lastError + ".");
        }
        if (now.writes() != before.writes()) {
            onRoleChange.run();
        }
    }

    private boolean candidate() {
        return onRoleChange != null;
    }

    private boolean reached(long nanoTime) {
        return ticker.nanoTime() - nanoTime >= 0;
    }

    private static String instanceName(String holder) {
        int separator = holder.lastIndexOf(ID_SEPARATOR);
        return Text.line(separator > 0 ? holder.substring(0, separator) : holder, Hostnames.MAX_LENGTH);
    }
}
