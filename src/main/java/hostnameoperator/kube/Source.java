package hostnameoperator.kube;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.model.Access;
import hostnameoperator.model.Kind;
import hostnameoperator.model.Meta;
import hostnameoperator.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Where the objects of one kind come from, and how they are decoded.
 *
 * @param namespace empty for all
 */
record Source<T extends Resource>(Api api, Kind kind, String namespace, BiFunction<Meta, ObjectNode, T> decoder) {
    T decode(JsonNode object) {
        return decoder.apply(Decoders.meta(kind, object), object instanceof ObjectNode fields ? fields : Json.object());
    }

    Entry.All<T> list() throws RequestFailed {
        List<Entry<T>> entries = new ArrayList<>();
        String resourceVersion = api.list(kind, namespace, object -> entries.add(new Entry<>(decode(object))));
        return new Entry.All<>(kind, entries, resourceVersion);
    }

    /** What a failure to read says about this kind, unless it is one that the operator cannot do without. */
    Optional<Access.Lack> lack(RequestFailed failure) {
        if (kind.required() || !(failure.notFound() || failure.forbidden())) {
            return Optional.empty();
        }
        return Optional.of(failure.notFound() ? Access.Lack.NOT_INSTALLED : Access.Lack.FORBIDDEN);
    }

    String explain(RequestFailed failure) {
        return "Cannot read " + kind.resource() + ": "
                + (failure.notFound() ? "its CRD is not installed" : failure.getMessage());
    }
}
