package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Resource;

/** Tells which controller serves the Ingresses of this class. */
public record IngressClass(Meta meta, String controller) implements Resource {
    public static IngressClass decode(Meta meta, ObjectNode object) {
        return new IngressClass(meta, Decoders.name(object.at("/spec/controller")));
    }
}
