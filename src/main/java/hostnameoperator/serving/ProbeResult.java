package hostnameoperator.serving;

/**
 * What the latest probes of a hostname got.
 *
 * @param status the HTTP status of the latest, or 0 if it got no answer. For {@link Type#NO_CONTROL}, the control's.
 * @param repeated whether the one before was of the same type. One failure alone decides nothing.
 */
public record ProbeResult(Type type, int status, boolean repeated) {
    public enum Type {
        /** Any answer but 502, 503 and 504 may be the site's own. */
        ANSWERED,
        /** A name that nobody has gets the same answer, so it may be the proxy's. */
        LIKE_CONTROL,
        FAILED,
        /** The proxy fails for a name that nobody has too, so the probe says nothing about the site. */
        NO_CONTROL
    }

    public static ProbeResult of(Type type, int status) {
        return new ProbeResult(type, status, false);
    }

    ProbeResult followedBy(ProbeResult next) {
        return new ProbeResult(next.type, next.status, next.type == type && next.isFailure());
    }

    /** Whether it is the first failure, which one more probe confirms or not. */
    boolean undecided() {
        return isFailure() && !repeated;
    }

    private boolean isFailure() {
        return type == Type.FAILED || type == Type.NO_CONTROL;
    }
}
