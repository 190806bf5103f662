package hostnameoperator.cluster;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hostnameoperator.api.ConditionResult;
import hostnameoperator.resource.Kind;
import hostnameoperator.resource.Meta;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What differs between an Ingress and an HTTPRoute. */
public interface RouteAdapter {
    Map<Kind, RouteAdapter> BY_KIND =
            Map.of(Kind.INGRESS, new IngressAdapter(), Kind.HTTP_ROUTE, new HttpRouteAdapter());

    static RouteAdapter of(Kind kind) {
        return requireNonNull(BY_KIND.get(kind));
    }

    /** Sets the parent, the hostname and the backend. All other fields stay. */
    void shape(ObjectNode route, RouteSpec spec);

    /** Each host that the route answers for. An empty string stands for any host. */
    List<String> hostnames(JsonNode route);

    Optional<ParentRef> parentRef(JsonNode route);

    /** Whether a proxy has accepted this route, in this generation or an earlier one. */
    boolean everAdmitted(JsonNode route);

    /**
     * What the route's status says about its current generation. If {@code controller} is known, only its reports
     * count.
     */
    ConditionResult admission(JsonNode route, Meta meta, Optional<String> controller);
}
