package hostnameoperator.kube.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.cluster.Capabilities.Unavailability;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Json;
import hostnameoperator.cluster.Watch;
import hostnameoperator.kube.client.ListOptions;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import hostnameoperator.runtime.MonotonicClock;
import hostnameoperator.runtime.Timings;
import io.kubernetes.client.util.Watchable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import okhttp3.Call;
import org.jspecify.annotations.Nullable;

/** Reads the objects of one kind from the API server, and decodes each into a small record. */
final class ResourceSource<T extends Resource> implements ListWatchClient<T> {
    private final RestClient client;
    private final Kind kind;
    private final String namespace;
    private final BiFunction<Meta, ObjectNode, T> decoder;
    private final Timings.Informer timings;
    private final WatchHealth health;
    private final UnavailabilityCheck check;
    private final PrunedSpecs<T> pruned;

    private volatile Function<Ref, Optional<T>> cached = ref -> Optional.empty();
    private volatile @Nullable Call watching;

    /** An empty {@code namespace} means all namespaces. */
    ResourceSource(
            RestClient client, Watch<T> watch, String namespace, MonotonicClock clock, Timings.Informer timings) {
        this.client = client;
        this.kind = watch.kind();
        this.namespace = namespace;
        this.decoder = watch.decoder();
        this.timings = timings;
        this.health = new WatchHealth(clock);
        this.check = new UnavailabilityCheck(client, kind, namespace);
        this.pruned = new PrunedSpecs<>(client, kind, watch.ifHidden());
    }

    /**
     * Gives it the copies that were read before, for {@link #decodeOnce}, and in case the CRD starts to hide fields.
     */
    void fallBackOn(Function<Ref, Optional<T>> copies) {
        cached = copies;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public InformerEntry.All<T> list() throws RequestFailedException {
        return list(ListOptions.ALL);
    }

    InformerEntry.All<T> list(ListOptions options) throws RequestFailedException {
        pruned.onList();
        List<InformerEntry<T>> entries = new ArrayList<>();
        String resourceVersion =
                client.list(kind, options.orIn(namespace), object -> entries.add(new InformerEntry<>(decode(object))));
        check.forget();
        return new InformerEntry.All<>(kind, entries, resourceVersion);
    }

    @Override
    public String latestVersion() throws RequestFailedException {
        return client.latestVersion(kind, namespace);
    }

    @Override
    public Watchable<InformerEntry<T>> watch(String resourceVersion) throws RequestFailedException {
        RestClient.Watch watch =
                client.watch(kind, namespace, resourceVersion, timings.watchTimeout(), timings.watchReadTimeout());
        watching = watch.call();
        pruned.onWatch();
        return new WatchEvents<>(watch.response(), this::decodeOnce, health);
    }

    @Override
    public void cancelWatch() {
        Optional.ofNullable(watching).ifPresent(Call::cancel);
    }

    @Override
    public boolean hidesFields() {
        return pruned.anyHidden();
    }

    @Override
    public UnavailabilityCheck.Result verify(Unavailability claimed) {
        return check.verify(claimed);
    }

    /** Like {@link #verify}, but does not rely on an earlier result. */
    UnavailabilityCheck.Result verifyAgain(Unavailability claimed) {
        check.forget();
        return check.verify(claimed);
    }

    /** Empty if the object does not exist. */
    Optional<T> get(Ref ref) throws RequestFailedException {
        return client.find(client.url(ref)).map(this::decode);
    }

    /** Each of our writes comes twice, as a response and as an event. */
    T decodeOnce(JsonNode object) {
        Meta meta = Decoders.meta(kind, object);
        return cached.apply(meta.ref())
                .filter(known -> known.meta().equals(meta))
                .orElseGet(() -> decode(meta, object));
    }

    T decode(JsonNode object) {
        return decode(Decoders.meta(kind, object), object);
    }

    private T decode(Meta meta, JsonNode object) {
        ObjectNode fields = object instanceof ObjectNode given ? given : Json.object();
        return pruned.decode(meta, fields, shown -> decoder.apply(shown, fields), cached);
    }

    WatchHealth health() {
        return health;
    }
}
