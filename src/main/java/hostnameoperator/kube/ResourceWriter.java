package hostnameoperator.kube;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.BindingLabels;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.Failure;
import hostnameoperator.cluster.Json;
import hostnameoperator.kube.client.LeaderFence;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.kube.rbac.CapabilityProbe;
import hostnameoperator.kube.store.ClusterStore;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.runtime.Component;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Writes objects to the cluster. Each write is conditional on the version that was read, and its result is cached.
 */
@Component
public final class ResourceWriter {
    private final RestClient client;
    private final ClusterStore store;
    private final CapabilityProbe probe;

    @Inject
    public ResourceWriter(RestClient client, LeaderFence fence, ClusterStore store, CapabilityProbe probe) {
        this.client = client.fenced(fence);
        this.store = store;
        this.probe = probe;
    }

    public Meta create(Ref ref, String json) throws RequestFailedException {
        return record(ref, send("POST", ref, client.url(ref.kind(), ref.namespace()), json));
    }

    /** {@code json} contains the resourceVersion that it is based on. */
    public Meta update(Ref ref, String json) throws RequestFailedException {
        return record(ref, send("PUT", ref, client.url(ref), json));
    }

    /** Reads which other field manager has last set one of these fields. Empty if that cannot be told. */
    public Optional<String> otherManagerOf(Ref ref, List<String> paths) {
        try {
            return client.find(client.url(ref)).flatMap(object -> ManagedFields.otherManagerOf(object, paths));
        } catch (RequestFailedException e) {
            return Optional.empty();
        }
    }

    /** The object as the API server would store it, after admission. Nothing is stored. */
    public String dryRun(Ref ref, String json, boolean create) throws RequestFailedException {
        HttpUrl.Builder url = create ? client.url(ref.kind(), ref.namespace()) : client.url(ref);
        return send(create ? "POST" : "PUT", ref, url.addQueryParameter("dryRun", "All"), json)
                .toString();
    }

    /** Creates or replaces a HostnameRecord. One that would be empty is deleted. */
    public void writeRecord(Ref ref, @Nullable Meta before, HostnameRecord.Spec spec) throws RequestFailedException {
        ObjectNode record = newObject(ref).set("spec", Json.MAPPER.valueToTree(spec));
        record.withObject("/spec").removeNulls();
        if (before == null) {
            create(ref, record.toString());
        } else if (spec.equals(HostnameRecord.Spec.EMPTY)) {
            delete(before);
        } else {
            record.withObject("/metadata").put("resourceVersion", before.resourceVersion());
            update(ref, record.toString());
        }
    }

    public void delete(Meta meta) throws RequestFailedException {
        ObjectNode options = Json.object().put("propagationPolicy", "Background");
        options.putObject("preconditions").put("uid", meta.uid()).put("resourceVersion", meta.resourceVersion());
        JsonNode response = send("DELETE", meta.ref(), client.url(meta.ref()), options.toString());
        if (response.at("/metadata/finalizers").isEmpty()) {
            store.recordDelete(meta);
        } else {
            record(meta.ref(), response);
        }
    }

    /** Creates a ProviderHost's binding, or updates the fields of it that we own. */
    public Meta applyBinding(Ref ref, Meta owner, HostnameBinding.Spec spec, @Nullable HostnameBinding before)
            throws RequestFailedException {
        ObjectNode binding = newObject(ref);
        binding.set("spec", Json.MAPPER.valueToTree(spec));
        ObjectNode metadata = binding.withObject("/metadata");
        Map<String, String> labels = BindingLabels.of(spec);
        BindingLabels.KEYS.forEach(key -> metadata.withObject("/labels").put(key, labels.get(key)));
        if (before == null || !before.meta().deleting()) {
            // No blockOwnerDeletion: it would make a foreground delete of the ProviderHost wait for us.
            metadata.putArray("ownerReferences")
                    .addObject()
                    .put("apiVersion", owner.kind().apiVersion())
                    .put("kind", owner.kind().toString())
                    .put("name", owner.name())
                    .put("uid", owner.uid())
                    .put("controller", true);
            putOtherFinalizers(metadata, before).add(HostnameBinding.FINALIZER);
        }
        if (before == null) {
            binding.withObject("/spec").removeNulls();
            metadata.withObject("/labels").removeNulls();
            return create(ref, binding.toString());
        }
        probe.requireLossless(before.meta());
        return patch(before.meta(), client.url(ref), binding);
    }

    /** Removes our finalizer, and deletes the binding unless it is already being deleted. */
    public void release(HostnameBinding binding) throws RequestFailedException {
        Meta meta = binding.meta();
        ObjectNode patch = Json.object();
        boolean noFinalizersLeft =
                putOtherFinalizers(patch.putObject("metadata"), binding).isEmpty();
        Meta patched = patch(meta, client.url(meta.ref()), patch);
        if (!meta.deleting()) {
            delete(patched);
        } else if (noFinalizersLeft) {
            store.recordDelete(meta);
        }
    }

    public Meta patchStatus(Meta subject, Record status) throws RequestFailedException {
        probe.requireLossless(subject);
        return patch(
                subject,
                client.url(subject.ref()).addPathSegment("status"),
                Json.object().set("status", Json.MAPPER.valueToTree(status)));
    }

    public void createDefaultOperator() throws RequestFailedException {
        Ref ref = new Ref(Kind.OPERATOR, store.namespaceOf(Kind.OPERATOR.scope()), HostnameOperator.DEFAULT);
        create(ref, newObject(ref).set("spec", Json.object()).toString());
    }

    private static ObjectNode newObject(Ref ref) {
        ObjectNode object = Json.object()
                .put("apiVersion", ref.kind().apiVersion())
                .put("kind", ref.kind().toString());
        object.putObject("metadata").put("name", ref.name());
        return object;
    }

    private static ArrayNode putOtherFinalizers(ObjectNode metadata, @Nullable HostnameBinding binding)
            throws RequestFailedException {
        if (binding != null && binding.finalizers().size() > HostnameBinding.MAX_FINALIZERS) {
            throw new RequestFailedException(
                    0,
                    new Failure(
                            Failure.Type.REFUSED,
                            "it has more than " + HostnameBinding.MAX_FINALIZERS + " finalizers. Remove some of them"));
        }
        ArrayNode finalizers = metadata.putArray("finalizers");
        if (binding != null) {
            binding.finalizers().stream()
                    .filter(name -> !name.equals(HostnameBinding.FINALIZER))
                    .forEach(finalizers::add);
        }
        return finalizers;
    }

    private Meta patch(Meta seen, HttpUrl.Builder url, ObjectNode patch) throws RequestFailedException {
        patch.withObject("/metadata").put("resourceVersion", seen.resourceVersion());
        return record(seen.ref(), send("PATCH", seen.ref(), url, patch.toString()));
    }

    private Meta record(Ref ref, JsonNode response) {
        return store.recordWrite(ref.kind(), response);
    }

    private JsonNode send(String method, Ref ref, HttpUrl.Builder url, String json) throws RequestFailedException {
        try {
            return client.send(method, url, json);
        } catch (RequestFailedException e) {
            if (e.failure().type() == Failure.Type.FORBIDDEN) {
                probe.invalidate(ref.kind().plural());
            }
            throw e;
        }
    }
}
