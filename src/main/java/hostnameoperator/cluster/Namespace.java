package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.akash.LeaseId;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A namespace.
 *
 * @param labels empty for a lease's namespace. There are many of those, and planning does not need their labels.
 * @param tooManyLabels whether the labels were left out because there are more than {@link #MAX_LABELS}
 */
public record Namespace(Meta meta, Map<String, String> labels, boolean tooManyLabels) implements Resource {
    public static final int MAX_LABELS = 128;

    public Namespace(Meta meta, Map<String, String> labels) {
        this(meta, labels, false);
    }

    public static Namespace decode(Meta meta, ObjectNode object) {
        JsonNode labels = object.at("/metadata/labels");
        if (!labels.has(LeaseId.DSEQ_LABEL) && labels.size() > MAX_LABELS) {
            return new Namespace(meta, Map.of(), true);
        }
        return new Namespace(
                meta,
                labels.has(LeaseId.DSEQ_LABEL)
                        ? Map.of()
                        : labels.propertyStream()
                                .collect(Collectors.toUnmodifiableMap(
                                        Map.Entry::getKey,
                                        label -> label.getValue().asText())));
    }
}
