package hostnameoperator.operator;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.HostnameOperator;
import hostnameoperator.cluster.Decoders;
import hostnameoperator.cluster.Json;
import hostnameoperator.resource.Meta;

/** Decodes a HostnameOperator. */
public final class OperatorDecoder {
    /** In characters of JSON. It is above the 256 KiB that the annotations of a route can have. */
    private static final int MAX_OPERATOR_SPEC_SIZE = 300 * 1024;

    private static final int MAX_OPERATOR_DOMAINS = 64;

    private OperatorDecoder() {}

    public static HostnameOperator decode(Meta meta, ObjectNode object) {
        var status = Decoders.status(object.path("status"), HostnameOperator.Status.class)
                .orElse(null);
        var domainsOnly = HostnameOperator.Spec.of(object.at("/spec/domains")
                .valueStream()
                .limit(MAX_OPERATOR_DOMAINS)
                .map(Decoders::name)
                .toList());
        if (object.path("spec").toString().length() > MAX_OPERATOR_SPEC_SIZE) {
            return new HostnameOperator(
                    meta,
                    domainsOnly,
                    "it is larger than the limit of " + MAX_OPERATOR_SPEC_SIZE / 1024 + " KiB",
                    status);
        }
        try {
            var spec = object.hasNonNull("spec")
                    ? Json.MAPPER.treeToValue(object.get("spec"), HostnameOperator.Spec.class)
                    : domainsOnly;
            return new HostnameOperator(meta, spec, null, status);
        } catch (JsonProcessingException e) {
            return new HostnameOperator(meta, domainsOnly, e.getOriginalMessage(), status);
        }
    }
}
