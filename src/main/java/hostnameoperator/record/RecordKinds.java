package hostnameoperator.record;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnameRecord;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Store;
import hostnameoperator.cluster.Watch;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import hostnameoperator.tls.Pace;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The kind that remembers who has had a hostname. */
public final class RecordKinds {

    private static final Watch<HostnameRecord> RECORD = Watch.of(
                    Kind.RECORD,
                    RecordKinds::decode,
                    change -> Set.of(change.meta().name()))
            .indexedBy(record ->
                    Stream.concat(latestHolder(record), Pace.indexKeys(record)).toList());

    public static final List<Watch<?>> ALL = List.of(RECORD);

    private RecordKinds() {}

    /** How many records name this owner as their latest former holder. */
    public static int recordsOf(Store store, String owner) {
        return store.indexed(RECORD, owner).size();
    }

    private static Stream<String> latestHolder(HostnameRecord record) {
        return record.spec().holders().stream().limit(1).map(HostnameRecord.Holder::owner);
    }

    /** The CRD requires and bounds every field, so only a record that has got past it counts as empty. */
    private static HostnameRecord decode(Meta meta, ObjectNode object) {
        return new HostnameRecord(
                meta,
                Decoders.typed(object.path("spec"), HostnameRecord.Spec.class)
                        .filter(spec -> spec.holders().stream()
                                .map(HostnameRecord.Holder::until)
                                .allMatch(Objects::nonNull))
                        .orElse(HostnameRecord.Spec.EMPTY));
    }
}
