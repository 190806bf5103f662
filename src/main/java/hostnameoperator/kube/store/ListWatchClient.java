package hostnameoperator.kube.store;

import hostnameoperator.cluster.Capabilities;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Resource;
import io.kubernetes.client.util.Watchable;
import java.util.Optional;

/** The requests that {@link PagingListerWatcher} makes for one kind. */
interface ListWatchClient<T extends Resource> {
    Kind kind();

    /** Lists every object, in pages. */
    InformerEntry.All<T> list() throws RequestFailedException;

    /** The API server's current resource version. */
    String latestVersion() throws RequestFailedException;

    Watchable<InformerEntry<T>> watch(String resourceVersion) throws RequestFailedException;

    /** Makes the open watch fail, so that the informer lists again. Any thread may call it. */
    void cancelWatch();

    /** Whether the CRD hides fields of a listed object. No event tells when it shows them again. */
    boolean hidesFields();

    UnavailabilityCheck.Result verify(Capabilities.Unavailability claimed);

    /** Whether a failed read claims that an optional kind is not installed or is forbidden. See {@link #verify}. */
    default Optional<Capabilities.Unavailability> unavailability(RequestFailedException error) {
        if (kind().required() || !(error.notFound() || error.forbidden())) {
            return Optional.empty();
        }
        return Optional.of(
                error.notFound() ? Capabilities.Unavailability.NOT_INSTALLED : Capabilities.Unavailability.FORBIDDEN);
    }

    default String explain(RequestFailedException error) {
        if (unavailability(error).isPresent()) {
            return "Cannot read %s: the answer is %d, but %s does not confirm it. Check any proxy before the API server"
                    .formatted(kind().resource(), error.code(), error.notFound() ? "discovery" : "an access review");
        }
        return "Cannot read " + kind().resource() + ": "
                + (error.notFound() ? "its CRD is not installed" : error.getMessage());
    }
}
