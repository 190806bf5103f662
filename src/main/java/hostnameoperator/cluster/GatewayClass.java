package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;

/**
 * Tells which controller serves the Gateways of this class.
 *
 * @param supportsCors whether its status lists the feature {@code HTTPRouteCORS}
 */
public record GatewayClass(Meta meta, String controllerName, boolean supportsCors) implements Resource {
    public static GatewayClass decode(Meta meta, ObjectNode object) {
        return new GatewayClass(
                meta,
                Decoders.name(object.at("/spec/controllerName")),
                object.at("/status/supportedFeatures").findValuesAsText("name").contains("HTTPRouteCORS"));
    }
}
