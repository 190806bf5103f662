package hostnameoperator.kube;

import java.io.InterruptedIOException;
import java.util.concurrent.TimeUnit;

/** Holds requests to a steady rate, while letting a burst through. */
public final class Throttle {
    private final long interval;
    private final long allowance;

    /** When the requests let through so far would have ended, had they been evenly spaced. */
    private long spacedUntil = System.nanoTime();

    public Throttle(int perSecond, int burst) {
        this.interval = TimeUnit.SECONDS.toNanos(1) / perSecond;
        this.allowance = interval * burst;
    }

    void await() throws InterruptedIOException {
        try {
            TimeUnit.NANOSECONDS.sleep(reserve(System.nanoTime()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    /** Takes a turn, and returns the nanoseconds to wait for it. */
    synchronized long reserve(long now) {
        spacedUntil = (spacedUntil - now > 0 ? spacedUntil : now) + interval;
        return Math.max(0, spacedUntil - now - allowance);
    }
}
