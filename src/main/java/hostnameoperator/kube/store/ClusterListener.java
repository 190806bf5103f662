package hostnameoperator.kube.store;

import hostnameoperator.resource.Resource;
import org.jspecify.annotations.Nullable;

/** Receives changes to the caches. It is called on the informers' threads, and must not block. */
public interface ClusterListener {
    /** An object was added or updated. {@code before} is null if it was added. */
    void onChange(Resource resource, @Nullable Resource before);

    void onDelete(Resource resource);

    /** A write or a live read of this object no longer overrides the cache, which may hold a different version. */
    void onMutationExpired(Resource resource);

    /** A kind has been listed for the first time, or has become available or unavailable. */
    void onAvailabilityChange();
}
