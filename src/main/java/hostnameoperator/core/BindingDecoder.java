package hostnameoperator.core;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.BindingLabels;
import hostnameoperator.api.HostnameBinding;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.runtime.Memo;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Decodes a HostnameBinding. */
public final class BindingDecoder {
    private static final int MAX_BOUND_ROUTES = 64;

    private BindingDecoder() {}

    public static HostnameBinding decode(Meta meta, ObjectNode object) {
        // Only a hand-made list is longer. The next plan replaces it with the routes that exist.
        if (object.at("/spec/routes") instanceof ArrayNode routes && routes.size() > MAX_BOUND_ROUTES) {
            object.withObject("/spec")
                    .putArray("routes")
                    .addAll(routes.valueStream().limit(MAX_BOUND_ROUTES).toList());
        }
        HostnameBinding.Spec spec = Decoders.typed(object.path("spec"), HostnameBinding.Spec.class)
                .orElse(new HostnameBinding.Spec(meta.name(), null, null, null, null, List.of(), null));
        Map<String, String> labels = BindingLabels.of(spec);
        return new HostnameBinding(
                meta,
                object.at("/metadata/ownerReferences")
                        .valueStream()
                        .filter(owner -> owner.path("kind").asText().equals(Kind.PROVIDER_HOST.toString()))
                        .map(owner -> Decoders.name(owner.path("uid")).intern())
                        .findFirst()
                        .orElse(""),
                Memo.shared(Decoders.strings(object.at("/metadata/finalizers")).stream()
                        .limit(HostnameBinding.MAX_FINALIZERS + 1L)
                        .toList()),
                BindingLabels.KEYS.stream()
                        .allMatch(key -> Objects.equals(
                                labels.get(key),
                                object.at("/metadata/labels").path(key).textValue())),
                spec,
                Decoders.hostnameStatus(object));
    }
}
