package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.resource.Document;
import hostnameoperator.resource.Meta;

/** An object of the cluster whose JSON has been parsed. */
public interface Parsed {
    Document document();

    /** The whole object. It must not be changed. */
    ObjectNode json();

    default Meta meta() {
        return document().meta();
    }
}
