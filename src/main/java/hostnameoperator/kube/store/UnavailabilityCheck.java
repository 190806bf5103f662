package hostnameoperator.kube.store;

import hostnameoperator.cluster.Capabilities.Unavailability;
import hostnameoperator.kube.client.AccessReviews;
import hostnameoperator.kube.client.Discovery;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Permission;
import org.jspecify.annotations.Nullable;

/**
 * Checks a 403 for one kind with an access review, and a 404 with discovery. A proxy or a starting API server can give
 * either status for a kind that exists and that we may read.
 */
final class UnavailabilityCheck {
    enum Result {
        CONFIRMED,
        /** The check contradicts the status, or it failed. */
        UNCONFIRMED,
        /** The check is forbidden too. */
        REFUSED
    }

    private final RestClient client;
    private final Kind kind;
    private final String namespace;

    /** Remembered, so that each retry of the list does not cost a second request. */
    private volatile @Nullable Unavailability confirmed;

    UnavailabilityCheck(RestClient client, Kind kind, String namespace) {
        this.client = client;
        this.kind = kind;
        this.namespace = namespace;
    }

    Result verify(Unavailability claimed) {
        try {
            if (claimed != confirmed && isAvailable(claimed)) {
                return Result.UNCONFIRMED;
            }
            confirmed = claimed;
            return Result.CONFIRMED;
        } catch (RequestFailedException e) {
            return e.forbidden() ? Result.REFUSED : Result.UNCONFIRMED;
        }
    }

    void forget() {
        confirmed = null;
    }

    private boolean isAvailable(Unavailability claimed) throws RequestFailedException {
        return claimed == Unavailability.NOT_INSTALLED
                ? new Discovery(client).serves(kind, kind.plural())
                : allows("list") && allows("watch");
    }

    private boolean allows(String verb) throws RequestFailedException {
        return new AccessReviews(client).allows(Permission.on(kind, "", verb), namespace, "");
    }
}
