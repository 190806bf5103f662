package hostnameoperator.serving;

/**
 * What the latest probes of a hostname got.
 *
 * @param status the HTTP status of the latest, or 0 if it got no answer
 * @param connected whether the latest reached the proxy
 * @param failures how many have failed in a row, up to {@link #FAILURE_THRESHOLD}
 */
public record ProbeResult(int status, boolean connected, int failures) {
    public static final int FAILURE_THRESHOLD = 2;

    /** The result of one probe. Any answer but 502, 503 and 504 may be the site's own, so it counts as a success. */
    public static ProbeResult of(int status, boolean connected) {
        return new ProbeResult(status, connected, status == 0 || (status >= 502 && status <= 504) ? 1 : 0);
    }

    ProbeResult followedBy(ProbeResult next) {
        return next.succeeded()
                ? next
                : new ProbeResult(next.status, next.connected, Math.min(failures + 1, FAILURE_THRESHOLD));
    }

    public boolean succeeded() {
        return failures == 0;
    }

    /** Whether enough have failed in a row to say that the site is down. */
    public boolean failed() {
        return failures >= FAILURE_THRESHOLD;
    }
}
