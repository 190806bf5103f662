package hostnameoperator.kube;

import hostnameoperator.model.Resource;
import org.jspecify.annotations.Nullable;

/** Hears of changes to the caches, on the informers' threads. It must not block. */
public interface ClusterListener {
    /**
     * An object came, changed or went.
     *
     * @param before its previous state, if it changed
     */
    void changed(Resource resource, @Nullable Resource before);

    /** A kind has been listed for the first time, or can now be read, or no longer. */
    void accessChanged();
}
