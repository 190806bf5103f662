package hostnameoperator.kube.store;

import com.fasterxml.jackson.databind.JsonNode;
import hostnameoperator.cluster.CrdFields;
import hostnameoperator.kube.client.OwnCrds;
import hostnameoperator.kube.client.RequestFailedException;
import hostnameoperator.kube.client.RestClient;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import hostnameoperator.resource.Resource;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Keeps a spec from counting as an instruction while an older CRD hides some of its fields. The copy that was read
 * before stays in use. Without one, the spec counts as invalid, which changes no route and lifts no restriction.
 */
final class PrunedSpecs<T extends Resource> {
    private final Kind kind;
    private final OwnCrds crds;
    private final List<String> fields;
    private final BiFunction<T, String, T> invalid;

    private volatile boolean anyHidden;
    private volatile boolean schemaRead;

    PrunedSpecs(RestClient client, Kind kind, BiFunction<T, String, T> invalid) {
        this.invalid = invalid;
        this.kind = kind;
        this.crds = new OwnCrds(client, List.of(kind));
        this.fields = CrdFields.isOurs(kind) ? CrdFields.of(kind) : List.of();
    }

    /** Whether an object had hidden fields, in the last list or since. */
    boolean anyHidden() {
        return anyHidden;
    }

    /** The API server ends its watches when a CRD changes, so one reading of the schema holds until the next one. */
    void onWatch() {
        schemaRead = false;
    }

    void onList() {
        schemaRead = false;
        anyHidden = false;
    }

    T decode(Meta meta, JsonNode object, Function<Meta, T> decoder, Function<Ref, Optional<T>> cached) {
        List<String> hidden = hiddenIn(meta, object, cached);
        if (hidden.isEmpty()) {
            return decoder.apply(meta);
        }
        anyHidden = true;
        var partial = new Meta(
                meta.ref(),
                meta.uid(),
                meta.resourceVersion(),
                CrdFields.PARTIAL_GENERATION,
                meta.created(),
                meta.deleting());
        return cached.apply(meta.ref())
                .filter(earlier -> earlier.meta().equals(meta))
                .orElseGet(() -> invalid.apply(decoder.apply(partial), String.join(", ", hidden)));
    }

    /**
     * A field that was applied as null also has a manager and no value, so it takes more to show that one is hidden.
     * The OpenAPI document alone is not enough. It follows a change of the CRD late, and an open watch later still.
     */
    private List<String> hiddenIn(Meta meta, JsonNode object, Function<Ref, Optional<T>> cached) {
        List<String> suspects = OwnCrds.hiddenIn(object, fields);
        if (suspects.isEmpty()) {
            return suspects;
        }
        try {
            List<String> missing = (schemaRead ? crds.lastRead() : crds.read()).getOrDefault(kind, List.of());
            schemaRead = true;
            if (suspects.stream().anyMatch(missing::contains)) {
                return suspects.stream().filter(missing::contains).toList();
            }
            Optional<T> sameSpec = cached.apply(meta.ref())
                    .filter(copy ->
                            copy.meta().uid().equals(meta.uid()) && copy.meta().generation() == meta.generation());
            JsonNode live = crds.readObject(meta.ref());
            // A spec that a plan assumes is ahead of the live one, and may well drop a field of that.
            boolean stored = live.at("/metadata/generation").asLong() >= meta.generation();
            return suspects.stream()
                    .filter(path -> (stored && OwnCrds.shows(live, path))
                            || sameSpec.filter(copy -> CrdFields.isSet(copy, path))
                                    .isPresent())
                    .toList();
        } catch (RequestFailedException e) {
            return suspects;
        }
    }
}
