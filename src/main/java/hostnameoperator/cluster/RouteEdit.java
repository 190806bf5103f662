package hostnameoperator.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A change to the JSON of a route. Applying it twice must give the same result as applying it once. */
@FunctionalInterface
public interface RouteEdit {
    void applyTo(ObjectNode route);
}
