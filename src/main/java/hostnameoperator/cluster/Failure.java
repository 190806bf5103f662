package hostnameoperator.cluster;

import java.time.Duration;

/**
 * Why a request to the API server did not succeed.
 *
 * @param message the API server's own words, where it answered
 * @param retryAfter how long it asked us to wait, or zero
 */
public record Failure(Type type, String message, Duration retryAfter) {
    public enum Type {
        /** A timeout, 429 or 5xx. */
        TRANSIENT,
        /** The cache was out of date: the object has changed, already exists, or is gone. */
        STALE,
        NAMESPACE_MISSING,
        /** A webhook found the host in another Ingress. */
        DUPLICATE_HOST,
        /** The object's own fields are wrong. */
        INVALID,
        FORBIDDEN,
        /** The write was accepted, and someone keeps undoing it. */
        REVERTED,
        /** A mutating webhook or admission policy would remove the allow-list from a route. */
        ALTERED,
        /** Any other refusal. */
        REFUSED
    }

    public Failure(Type type, String message) {
        this(type, message, Duration.ZERO);
    }

    /** Only the API server can tell, because a name may start with a digit from Kubernetes 1.36 on. */
    public static boolean refusesServiceName(String message) {
        return message.contains("backend.service.name: Invalid value");
    }

    /** Whether a quick retry may work. That includes a duplicate host, because a webhook sees a delete late. */
    public boolean isTransient() {
        return type == Type.TRANSIENT || type == Type.STALE || type == Type.DUPLICATE_HOST;
    }

    /** Whether the cause is in this one object, so that writes to other objects may still succeed. */
    public boolean isObjectSpecific() {
        return type != Type.TRANSIENT && type != Type.FORBIDDEN && type != Type.REFUSED;
    }
}
